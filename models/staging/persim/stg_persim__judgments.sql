with
    lists as (
        select *, 'rooms' as task, rooms::json::varchar[] as items
        from {{ source("persim", "placements") }}
        union all
        select *, 'cooccurrence', cooccurrence::json::varchar[]
        from {{ source("persim", "placements") }}
    ),
    entries as (
        select *, unnest(items) as entry, generate_subscripts(items, 1) as place from lists
    ),
    named as (
        select
            *,
            case
                when task = 'rooms'
                then {{ tidy("entry") }}
                -- A bare prefix has nothing left to name it, so it stays.
                else
                    lower(
                        coalesce(
                            {{ tidy("regexp_replace(" ~ tidy("entry") ~ ", '^(cs|other)__', '')") }},
                            {{ tidy("entry") }}
                        )
                    )
            end as candidate_id
        from entries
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
    arg_min(entry, place) as source_value,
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
