{{ config(materialized="table", schema="scratch") }}

with
    answers as (select * from {{ ref("scored_answers") }}),

    shared as (
        select dataset, task
        from answers
        where not is_scored_by_precision
        group by dataset, task, question_key
        having count(*) > 1
    ),

    baselines as (
        select distinct dataset, task, 'consensus' as run, false as is_personal
        from shared
        union all
        select distinct dataset, task, 'uniform' as run, false as is_personal
        from answers
        where is_scored_by_first_choice or is_scored_by_precision
        union all
        select dataset, task, 'constant' as run, true as is_personal
        from answers
        where has_rating
        group by dataset, task
        having min(participant_key) < max(participant_key)
    )

select
    dataset,
    task,
    run,
    run_key,
    own_subset,
    is_for_all,
    count(participant_key) > 0 as is_personal,
    true as has_scores
from {{ ref("run_scores") }}
group by all

union all by name

select *, {{ run_key_of("run") }} as run_key, true as is_for_all, false as has_scores
from baselines
