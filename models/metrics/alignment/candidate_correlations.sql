{{ config(materialized="table", schema="scratch") }}

with
    ranks as (
        select
            panel_key,
            candidate_id,
            {{ doubled_midrank("human_support", "panel_key, candidate_id") }} as x,
            {{ doubled_midrank("model_support", "panel_key, candidate_id") }} as y
        from {{ ref("paired_tallies") }}
        where human_support is not null and model_support is not null
    )

select panel_key, candidate_id, {{ correlation("x", "y") }} as rho, count(*) as n
from ranks
group by all
having n > 1
