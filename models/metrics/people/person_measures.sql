{{ config(materialized="ephemeral") }}

with
    people as (
        select *
        from {{ ref("panels") }}
        inner join {{ ref("task_formats") }} using (format)
        where
            participant_kind = 'human'
            and dataset in (select dataset from {{ ref("participant_traits") }})
    ),

    answers as (
        select
            dataset,
            task,
            participant_key,
            has_positive,
            avg(n_positive_options) as options_selected,
            count(*) filter (has_abstained) / count(*) as abstention_rate
        from {{ ref("response_summaries") }}
        inner join people using (panel_key)
        where is_valid
        group by all
    ),

    with_abstain as (
        select distinct dataset, task from {{ ref("candidates") }} where candidate_kind = 'abstain'
    )

-- Only the order of the values matters, so ratings stay on [0, 1].
select
    dataset, task, participant_key, 'mean_' || task as measure, {{ exact_mean("scaled") }} as value
from {{ ref("ratings") }}
inner join people using (panel_key)
group by all

union all

select dataset, task, participant_key, 'options_selected' as measure, options_selected as value
from answers
where has_positive

union all

select dataset, task, participant_key, 'abstention_rate' as measure, abstention_rate as value
from answers
inner join with_abstain using (dataset, task)

union all

select dataset, task, participant_key, 'consensus_agreement' as measure, agreement as value
from {{ ref("rater_agreement") }}
inner join people using (dataset, task, participant_kind)
inner join {{ ref("participants") }} using (dataset, participant_id)
where not is_scored_by_precision
