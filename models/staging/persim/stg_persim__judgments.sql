with
    named as (
        select
            *,
            case
                when task = 'cooccurrence' then {{ persim_item("entry") }} else entry
            end as candidate_id
        from {{ source("persim", "entries") }}
    )
-- Two entries of one list may be one candidate, which takes the better rank.
select
    dataset,
    participant_id,
    object as scenario_id,
    task,
    candidate_id,
    'ranked' as outcome,
    min(place) = 1 as is_preferred,
    min(place)::integer as rank,
    arg_min(source_value, place) as source_value,
    source_file,
    source_row
from named
group by dataset, participant_id, object, task, candidate_id, source_file, source_row
union all by name
select
    dataset,
    participant_id,
    object as scenario_id,
    'rigidity' as task,
    'self' as candidate_id,
    'rated' as outcome,
    {{ to_number("rigidity") }} as rating,
    rigidity as source_value,
    source_file,
    source_row
from {{ source("persim", "placements") }}
