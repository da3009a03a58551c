- check: judgments_minus_landed_rows
  kind: rule
  difference: select (select count(*) from judgments) - (select count(*) from study_judgments)

# A candidate without a row counts as not offered to that participant, never as a no.
- check: responses_not_judging_all_candidates
  kind: inferred
  faults: |
    with offered as (select scenario_key, task, count(*) as n_offered from candidates group by all)
    select concat_ws(' ', participant_id, scenario_id, task)
    from (select response_key, count(*) as n_judged from judgments group by all)
    join responses using (response_key)
    join offered using (scenario_key, task)
    join tasks using (task)
    join internal.task_formats using (format)
    join participants using (participant_key)
    join scenarios using (scenario_key)
    where judges_every_candidate and n_judged != n_offered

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
    anti join (
      select coalesce(kept_id, participant_id) as participant_id
      from study_participants left join study_replaced_ids on replacement = participant_id
      where in_survey
    ) using (participant_id)
    union all
    select 'scenario ' || scenario_id from scenarios anti join responses using (scenario_key)

- check: factors_minus_landed_rows
  kind: rule
  difference: |
    select (select count(*) from response_factors semi join responses using (response_key))
        - (select count(*) from study_factors)

- check: scores_off_their_scale
  kind: rule
  faults: |
    select concat_ws(' ', task, response_key, score)
    from scale_scores join tasks using (task)
    where score not between score_min - 1e-9 and score_max + 1e-9
        or scale_scores.n_items > tasks.n_items
    union all
    select concat_ws(' ', task, response_key, 'has no row')
    from responses join tasks using (task) anti join scale_scores using (response_key)
    where is_scale and is_valid

# Over people's complete responses, whose score gives the total of the items. A few people give
# negative correlations by chance, so the whole 99% interval, by Fisher's z, must lie below 0.
- check: item_runs_backwards
  kind: inferred
  faults: |
    with
        totals as (
            select response_key,
                n_items * (score - score_min) / (score_max - score_min) * (scale_max - scale_min) as total
            from scale_scores
            join tasks using (task, n_items)
            where participant_kind = 'human'
        ),
        items as (
            select candidate_key, task, candidate_id, is_reversed, scale_min, scale_max,
                dense_rank() over (order by task, candidate_id) as item
            from candidates join tasks using (task) where is_scale
        ),
        heights as (
            select item, total, if(is_reversed, scale_max - rating, rating - scale_min) as height
            from judgments join items using (candidate_key) join totals using (response_key)
        ),
        backwards as (
            select item, corr(height, total - height) as r from heights
            group by item
            having count(*) > 3 and stddev_pop(total - height) > 1e-9
                and r < -tanh(2.5758 / sqrt(greatest(count(*) - 3, 1)))
        )
    select distinct format(
        '{} item {}{} correlates {:.2f} with the rest of its scale, so check `reverse`',
        task, candidate_id, if(is_reversed, ', reversed,', ''), r
    )
    from backwards join items using (item)
