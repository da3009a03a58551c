{{ config(materialized="table") }}

with
    factors as (
        select
            * exclude (level_key, left_out, is_counted),
            {{ jackknife_variance("case when is_counted then left_out end") }} as variance,
            count(left_out) filter (is_counted) as n_levels
        from {{ ref("deletions") }}
        group by all
    ),

    figures as (
        select
            * exclude (is_person, variance, n_levels),
            max(variance) filter (not is_person) as scenario_variance,
            max(n_levels) filter (not is_person) as n_groups,
            max(variance) filter (is_person) as person_variance,
            max(n_levels) filter (is_person) as n_people
        from factors
        group by all
    ),

    ranges as (
        select
            figures.*,
            case when metric = 'mae' then tasks.unit else 1 end as unit,
            case when metric = 'spearman' then -1 else 0 end as floor,
            -- Only scores that are off the scale can be further from a rating than it is wide.
            case
                when metric != 'mae'
                then 1
                when abs(value) <= (scale_max - scale_min) / tasks.unit
                then (scale_max - scale_min) / tasks.unit
            end as ceiling,
            case when is_difference then floor - ceiling else floor end as lowest,
            case when is_difference then ceiling - floor else ceiling end as highest
        from figures
        inner join {{ ref("scored_tasks") }} as tasks using (dataset, task)
    ),

    intervals as (
        select
            *,
            {{
                jackknife_interval(
                    "value",
                    "scenario_variance",
                    "n_groups",
                    "person_variance",
                    "n_people",
                    "lowest",
                    "highest",
                )
            }}
        from ranges
    )

select
    dataset,
    task,
    run,
    subset,
    metric,
    round(value, 12) * unit + 0 as value,
    round(ci_low, 12) * unit + 0 as ci_low,
    round(ci_high, 12) * unit + 0 as ci_high,
    n,
    n_unscored,
    round(tied_share, 12) as tied_share
from intervals
order by dataset, task, run, subset, metric
