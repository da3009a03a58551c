{{ config(materialized="table", schema="scratch") }}

-- Everything is numbered in the order of its ids, which fixes the shuffles and the sample.
with
    people as (
        select participant_key, row_number() over (order by dataset, participant_id) as person
        from {{ ref("participants") }}
        where participant_kind = 'human' and is_identified
    ),

    numbered_scenarios as (
        select
            scenario_key,
            row_number() over (order by dataset, scenario_id) as scenario,
            dense_rank() over (
                order by dataset, coalesce('group ' || scenario_group, 'scenario ' || scenario_id)
            ) as scenario_group
        from {{ ref("scenarios") }}
    ),

    slots as (
        select
            candidate_key,
            row_number() over (partition by scenario_key, task order by candidate_id) - 1 as slot
        from {{ ref("scored_candidates") }}
        semi join {{ ref("scored_judgments") }} using (candidate_key)
    )

select
    dataset,
    task,
    answer_key,
    participant_key,
    candidate_key,
    person::integer as person,
    scenario::integer as scenario,
    scenario_group::integer as scenario_group,
    slot::integer as slot,
    tie_order,
    target,
    verdict
from {{ ref("scored_answers") }}
inner join {{ ref("scored_judgments") }} using (answer_key)
inner join people using (participant_key)
inner join numbered_scenarios using (scenario_key)
inner join slots using (candidate_key)
