{{ config(materialized="table", schema="scratch") }}

with
    shipped as (
        select dataset, task, run, question_key, candidate_key, {{ in_units("score") }} as score
        from {{ ref("predictions") }}
        inner join {{ ref("scored_candidates") }} using (dataset, candidate_key)
        inner join {{ ref("scored_tasks") }} using (dataset, task)
    ),

    scores as (
        select *, true as is_for_all
        from shipped
        union all by name
        select *, true as is_for_all
        from {{ ref("persona_votes") }}
        union all by name
        select *, false as is_for_all
        from {{ ref("reply_votes") }}
        union all by name
        select *
        from {{ ref("training_frequency") }}
    )

select *, {{ run_key_of("run") }} as run_key
from scores
