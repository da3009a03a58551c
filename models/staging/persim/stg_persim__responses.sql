with
    answers as (
        select
            *,
            unnest(['rooms', 'cooccurrence', 'rigidity']) as task,
            unnest([rooms, cooccurrence, rigidity_json]) as answer
        from {{ source("persim", "placements") }}
    ),
    lists as (
        select distinct dataset, participant_id, object, task, true as has_items
        from {{ source("persim", "entries") }}
    )
select
    dataset,
    participant_id,
    object as scenario_id,
    task,
    if(task = 'rigidity' or has_items, 'answered', 'empty') as status,
    case
        when not passed_attention_check
        then 'failed_attention_check'
        when status = 'empty'
        then 'empty_response'
    end as exclusion_reason,
    exclusion_reason is null as is_valid,
    answer as source_value,
    position as source_position
from answers
left join lists using (dataset, participant_id, object, task)
left join {{ ref("stg_persim__participants") }} using (dataset, participant_id)
