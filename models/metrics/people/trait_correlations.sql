{{ config(materialized="table", schema="scratch") }}

with
    ranks as (
        select
            dataset,
            task,
            trait,
            measure,
            {{ doubled_midrank("traits.value", "dataset, task, trait, measure") }} as x,
            {{ doubled_midrank("measures.value", "dataset, task, trait, measure") }} as y
        from {{ ref("person_measures") }} as measures
        inner join {{ ref("participant_traits") }} as traits using (dataset, participant_key)
        inner join {{ ref("participants") }} using (dataset, participant_key)
        where is_identified and measures.value is not null
    )

select dataset, task, trait, measure, {{ correlation("x", "y") }} as rho, count(*) as n
from ranks
group by all
