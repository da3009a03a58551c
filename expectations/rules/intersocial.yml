- check: judgments_minus_landed_rows
  kind: rule
  difference: |
    select (select count(*) from judgments) - (select count(*) from intersocial_human)
        - (select count(*) from intersocial_ai)

- check: groups_in_two_folds
  kind: rule
  faults: |
    select scenario_group from scenarios where scenario_group is not null
    group by scenario_group having count(distinct fold) > 1
  skip_unless: exists (from scenarios where scenario_group is not null)

- check: responses_not_judging_all_candidates
  kind: rule
  faults: |
    with
        offered as (select scenario_key, count(*) as n_offered from candidates group by all),
        judged as (select response_key, count(*) as n_judged from judgments group by all)
    select format('{} {} judges {} of {}', participant_id, scenario_id, coalesce(n_judged, 0), n_offered)
    from responses
    left join judged using (response_key)
    join offered using (scenario_key)
    join participants using (participant_key)
    join scenarios using (scenario_key)
    where n_judged is distinct from n_offered

- check: ai_files_differ
  kind: rule
  skip_unless: 2 = (select count(*) from source_files where path like '%ai_candidate_judgments%')

- check: mask_differs_from_judgments
  kind: inferred
  faults: |
    select participant_id || ' ' || scenario_id
    from judgments
    join responses using (response_key)
    join participants using (participant_key)
    join scenarios using (scenario_key)
    where participant_kind = 'human'
    group by participant_id, scenario_id, is_valid
    having is_valid != (count_if(is_preferred) = 1 and not bool_or(is_preferred and outcome = 'unfit'))

# Such a row is loaded as unclear.
- check: rows_with_two_verdicts
  kind: inferred
  faults: |
    with
        marks as (select side, role, list(code) as codes from intersocial_codes where meaning = 'true' group by all),
        judged as (
            select 'human' as side, fit, unfit, unclear, source_file, source_line from intersocial_human
            union all
            select 'ai', fit, unfit, unclear, source_file, source_line from intersocial_ai
        )
    select source_file || ', line ' || source_line
    from (from judged where fit is not null or unfit is not null)
    join marks using (side)
    where list_contains(codes, case role when 'fit' then fit when 'unfit' then unfit when 'unclear' then unclear end)
    group by source_file, source_line having count(*) > 1

# A file that was saved again differs, so the counts decide.
- check: checksums_differ
  kind: inferred
  skip_unless: exists (from source_files where path = 'SHA256SUMS.json')
