- check: judgments_minus_landed_rows
  kind: rule
  difference: select (select count(*) from judgments) - (select count(*) from study_judgments)

# A candidate without a row counts as not offered to that participant, never as a no.
- check: responses_not_judging_all_candidates
  kind: inferred
  faults: |
    with offered as (select scenario_key, task, count(*) as n_offered from candidates group by all)
    select concat_ws(' ', participant_id, scenario_id, task)
    from judgments
    join responses using (response_key)
    join offered using (scenario_key, task)
    join tasks using (task)
    join internal.task_formats using (format)
    join participants using (participant_key)
    join scenarios using (scenario_key)
    where judges_every_candidate
    group by participant_id, scenario_id, task, n_offered having count(*) != n_offered

# These are kept, and are not valid.
- check: choices_without_one_selected
  kind: inferred
  faults: |
    select concat_ws(' ', participant_id, scenario_id, task)
    from responses join participants using (participant_key) join scenarios using (scenario_key)
    where exclusion_reason = 'no_unique_preferred'

- check: tasks_without_judgments
  kind: inferred
  faults: select task from tasks anti join responses using (task)

# These are kept and counted, as a spreadsheet's "Total" row would be.
- check: listed_without_judgments
  kind: inferred
  faults: |
    select 'participant ' || participant_id from participants anti join responses using (participant_key)
    -- A survey's flow counts those who answered nothing.
    anti join (from study_participants where in_survey) using (participant_id)
    union all
    select 'scenario ' || scenario_id from scenarios anti join responses using (scenario_key)
