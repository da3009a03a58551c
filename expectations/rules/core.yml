# Rules for every dataset. Unlike a dataset's own, they also see the rows that runs have added.

- check: judgments_off_their_format
  kind: rule
  faults: |
    select distinct concat_ws(' ', task, outcome, 'rank ' || rank, 'rating ' || rating)
    from (select distinct candidate_key, outcome, is_preferred, rank, rating from judgments)
    join candidates using (candidate_key)
    join tasks using (task)
    left join internal.task_formats using (format)
    where not coalesce(
        case
            when outcome in ('fit', 'unfit') then has_negative
            when outcome = 'unclear' then answer_shape = 'verdicts'
            when outcome = 'implausible' then answer_shape = 'graded_lists'
            when outcome = 'ranked' then answer_shape = 'ordered_list'
            when outcome = 'rated' then has_rating and rating between scale_min and scale_max
            when outcome in ('selected', 'not_selected')
                then answer_shape in ('one_option', 'option_set')
                and (not has_first_choice or is_preferred = (outcome = 'selected'))
            when outcome in ('no_preference', 'no_answer') then answer_shape = 'option_set'
        end
        and (is_preferred is not null) = has_first_choice
        and (rating is not null) = has_rating
        and if(has_rank and outcome != 'implausible', rank >= 1, rank is null)
        and (not has_rank or is_preferred = (outcome in ('fit', 'ranked') and rank = 1)),
        false
    )

- check: judgments_of_another_scenario
  kind: rule
  faults: |
    select source_file || ', record ' || source_row
    from judgments
    join responses using (response_key)
    join candidates using (candidate_key)
    where responses.scenario_key != candidates.scenario_key or responses.task != candidates.task

- check: responses_off_their_status
  kind: rule
  faults: |
    select concat_ws(' ', response_key, status, exclusion_reason)
    from responses
    where status not in ('answered', 'abstained', 'empty')
        or is_valid != (exclusion_reason is null)
        or (status = 'empty' and is_valid)
    union all
    select response_key || ' has no judgments'
    from responses anti join judgments using (response_key)
    -- A model may rank only items that nobody named, which are not candidates.
    where status != 'empty'
        and participant_key not in (select participant_key from participants where run is not null)

- check: participants_off_their_kind
  kind: rule
  faults: |
    select participant_id from participants
    where participant_kind != if(model is null, 'human', 'llm')

- check: traits_off_their_scale
  kind: rule
  faults: |
    select trait || ' ' || value from participant_traits
    where value not between scale_min and scale_max or value_01 not between 0 and 1

- check: candidates_out_of_order
  kind: rule
  faults: |
    select scenario_id || ' ' || task
    from candidates join scenarios using (scenario_key)
    group by scenario_id, task
    having min(position) != 1 or max(position) != count(*) or count(distinct position) != count(*)
        or not bool_and(candidate_kind in ('option', 'custom', 'abstain', 'self'))

# Names are kept as written, so "Stove" and "stove.", or 1 and 1.0, are counted apart.
- check: names_spelled_two_ways
  kind: inferred
  faults: |
    with names (what, name) as (
        unpivot (select participant_id, model, persona from participants) on columns(*)
        union
        unpivot (select scenario_id, fold, scenario_group, split from scenarios) on columns(*)
        union
        select 'candidate_id of ' || task, candidate_id from (select distinct task, candidate_id from candidates)
        union
        select distinct 'category', category from candidates where category is not null
        union
        select 'factor ' || factor, value from (select distinct factor, value from response_factors)
    ),
    full_width as (
        select string_agg(chr(c::int + 65248), '' order by c) as wide,
            string_agg(chr(c::int), '' order by c) as narrow
        from range(33, 127) as ascii (c)
    ),
    folded as (
        -- translate() is slow, and few names need it.
        select *, if(regexp_matches(name, '[！-～]'), translate(name, wide, narrow), name) as narrowed,
            regexp_replace(lower(nfc_normalize(narrowed)), '[\s\pZ]|[.。]$', '', 'g') as spelling
        from names, full_width
    )
    select what || ' ' || string_agg('"' || name || '"', ' and ' order by name)
    from folded
    group by what, regexp_replace(spelling, '^(-?[0-9]+)[.,]0+$', '\1')
    having count(*) > 1
    union all
    -- A survey's own ids do not reach the tables.
    select text from findings where topic = 'names_spelled_two_ways'
