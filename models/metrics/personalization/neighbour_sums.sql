{{ config(materialized="table", schema="scratch") }}

with
    runs as (select distinct run_key, predictor, weights from {{ ref("neighbour_scores") }}),

    answers as (
        select answer_key, hash(dataset, task) as task_key, participant_key, scenario_key
        from {{ ref("scored_answers") }}
    ),

    sums as (
        select
            task_key,
            run_key,
            metric,
            participant_key,
            scenario_key,
            -- Whole numbers add up alike in any order, and faster than decimals.
            sum((total * 1e14)::bigint) as total,
            sum(weight) as weight
        from ({{ marks(ref("neighbour_scores"), ref("scored_answers")) }})
        inner join answers using (answer_key)
        group by task_key, run_key, metric, grouping sets (participant_key, scenario_key)
    )

select
    dataset,
    task,
    predictor,
    weights,
    metric,
    participant_key,
    scenario_key,
    sum(total) as total,
    sum(weight) * 1e14::hugeint as weight
from sums
inner join runs using (run_key)
inner join {{ ref("tasks") }} on task_key = hash(dataset, task)
where scenario_key is null or weights != 'shuffled'
group by dataset, task, predictor, weights, metric, participant_key, scenario_key
