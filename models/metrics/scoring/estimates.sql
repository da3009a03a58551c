{{ config(materialized="ephemeral") }}

{% set spread = ["scenario_variance", "n_groups", "person_variance", "n_people"] %}

with
    sides as (
        select
            pair_key,
            metric,
            unnest(
                case
                    when metric in {{ metrics_of_scored_ratings() }}
                    then [ours_side, theirs_side]
                    else [ours_key, theirs_key]
                end
            ) as run_key,
            unnest([1, -1]) as sign
        from {{ ref("scored_pairs") }}
        cross join {{ ref("known_metrics") }}
    ),

    differences as (
        select
            pair_key as run_key,
            subset,
            metric,
            is_person,
            level_key,
            case when count(value) = 2 then sum(sign * value) end as value,
            min(n) as n,
            max(n_unscored) as n_unscored
        from {{ ref("deletions") }}
        inner join sides using (run_key, metric)
        group by pair_key, subset, metric, is_person, level_key
        having count(*) = 2
    ),

    every as not materialized(
        select *
        from {{ ref("deletions") }}
        union all by name
        select *
        from differences
    ),

    left_out as (select * from every where level_key is not null and value is not null),

    spreads as ({{ jackknife_spreads("left_out", "run_key, subset, metric") }}),

    runs as (
        select dataset, task, run, run_key, model, run_kind
        from {{ ref("scored_runs") }}
        union all
        select dataset, task, run, pair_key as run_key, null as model, 'difference' as run_kind
        from {{ ref("scored_pairs") }}
    ),

    figures as (
        select
            *,
            case when is_on_scale then unit else 1 end as step,
            case when is_on_scale then (scale_max - scale_min) / unit else 1 end as width,
            lowest * width as floor,
            -- Only scores that are off the scale can be further from a rating than it is wide.
            case when not is_on_scale or abs(value) <= width then highest * width end as ceiling,
            case when run_kind = 'difference' then floor - ceiling else floor end as low_limit,
            case when run_kind = 'difference' then ceiling - floor else ceiling end as high_limit
        from (select * from every where level_key is null)
        left join spreads using (run_key, subset, metric)
        inner join runs using (run_key)
        inner join {{ ref("scored_tasks") }} using (dataset, task)
        inner join {{ metrics_with_formulas() }} using (metric)
    ),

    margins as (
        select
            *,
            value as tested,
            {{ jackknife_error(*spread) }} as standard_error,
            {{ jackknife_margin(*spread) }} as margin
        from figures
    ),

    -- The data can show no error smaller than its own standard error.
    equivalents as (
        select
            * replace (
                1
                / nullif({{ clipped("value", "greatest(standard_error, 0)", "null") }}, 0) as value
            ),
            1 / nullif({{ clipped("value", "0", "null") }} + margin, 0) as ci_low,
            case when value > margin then 1 / (value - margin) end as ci_high
        from margins
        where metric = 'people_equivalent' and run_kind != 'difference'
    ),

    -- Either side may have no upper end, so this has no interval. The reciprocals are tested.
    gaps as (
        select
            pair_key as run_key,
            subset,
            metric,
            case when count(value) = 2 then sum(sign * value) end as value
        from equivalents
        inner join sides using (run_key, metric)
        group by pair_key, subset, metric
    ),

    intervals as (
        select
            *,
            {{ clipped("value - margin", "low_limit", "high_limit") }} as ci_low,
            {{ clipped("value + margin", "low_limit", "high_limit") }} as ci_high
        from margins
        where metric != 'people_equivalent'
        union all by name
        select *
        from equivalents
        union all by name
        select *
        from (select * exclude (value) from margins)
        inner join gaps using (run_key, subset, metric)
    )

select
    dataset,
    task,
    run,
    subset,
    metric,
    round(value, 12) * step + 0 as value,
    round(ci_low, 12) * step + 0 as ci_low,
    round(ci_high, 12) * step + 0 as ci_high,
    n,
    n_unscored,
    round(tied_share, 12) as tied_share,
    model,
    run_kind,
    lower_is_better,
    is_synthetic,
    -- What a paired difference's p-value is made of.
    round(tested, 12) * step as tested,
    round(standard_error, 12) * step as standard_error,
    {{ jackknife_freedom(*spread) }} as freedom,
    least(nullif(n_groups, 1), nullif(n_people, 1)) as n_levels
from intervals
inner join (select dataset, is_synthetic from {{ ref("datasets") }}) using (dataset)
