{{ config(materialized="ephemeral") }}

with
    choices as (
        select response_key, min(candidate_key) as choice_key
        from {{ ref("judgments") }}
        where is_preferred
        group by all
        having count(*) = 1
    ),

    valid as (
        select response_key, participant_key, participant_kind, model, run, person_key, choice_key
        from {{ ref("responses") }}
        inner join {{ ref("participants") }} using (participant_key)
        left join choices using (response_key)
        where is_valid
    )

select
    valid.*,
    candidates.*,
    outcome,
    rank,
    rating,
    coalesce(candidate_key = choice_key, false) as is_chosen,
    outcome in ('fit', 'selected') as is_positive
from {{ ref("judgments") }}
inner join valid using (response_key)
inner join {{ ref("scored_candidates") }} as candidates using (candidate_key)
