{{ config(materialized="table", schema="scratch") }}

{% set spearman = rating_formulas()["spearman"] %}

with
    ranked as (
        select
            *,
            {{ doubled_midrank("case when has_order then round(predicted, 9) end", "run_key, subset") }}
            as score_rank,
            {{ doubled_midrank("round(mean, 9)", "run_key, subset") }} as target_rank
        from {{ ref("predicted_means") }}
    ),

    by_group as (
        select
            run_key,
            subset,
            group_key,
            count(distinct scenario_key) as n_scenarios,
            count(distinct scenario_key) filter (not is_scored) as n_unscored,
            {{ quick_sum("error") }} as error,
            {{ quick_sum("variance") }} as variance,
            count(*) as n,
            {% for name, term in spearman.sums.items() %}
                sum({{ term }}) as {{ name }},
            {% endfor %}
        from ranked
        group by all
    ),

    -- Of two answers, the one that is left has no variance, so the option goes.
    means_without_person as (
        select
            mean_key,
            identified_key,
            (total - answer) / (n - 1) as others_mean,
            case
                when n > 2
                then {{ variance_of("total - answer", "squares - answer * answer", "n - 1") }}
            end as others_variance,
            n - 1 as n_others
        from {{ ref("single_answers") }}
        inner join {{ ref("option_means") }} using (mean_key)
        where identified_key is not null
    ),

    losses as (
        select
            run_key,
            subset,
            identified_key,
            error - coalesce(
                (predicted - others_mean) * (predicted - others_mean)
                + predicted_variance
                - others_variance / n_others,
                0
            ) as error,
            variance - coalesce(others_variance, 0) as variance
        from means_without_person
        inner join {{ ref("predicted_means") }} using (mean_key)
    ),

    levels as (
        select run_key, subset, false as is_person, group_key as level_key, error, variance
        from by_group
        union all
        select
            run_key,
            subset,
            true,
            hash(identified_key),
            {{ quick_sum("error") }},
            {{ quick_sum("variance") }}
        from losses
        group by run_key, subset, identified_key
    ),

    totals as (
        select
            run_key,
            subset,
            sum(n_scenarios)::bigint as n_scenarios,
            sum(n_unscored)::bigint as n_unscored,
            {{ quick_sum("error") }} as error,
            {{ quick_sum("variance") }} as variance,
            {% for name in ["n"] + spearman.sums.keys() | list %}
                sum({{ name }}) as {{ name }},
            {% endfor %}
        from by_group
        group by all
    ),

    errors as (
        select run_key, subset, n_scenarios, n_unscored, error, variance
        from totals
        union all by name
        select
            run_key,
            subset,
            is_person,
            level_key,
            totals.error - levels.error as error,
            totals.variance - levels.variance as variance
        from levels
        inner join totals using (run_key, subset)
    ),

    -- Ranks stay as they are, so leaving out a person would change nothing.
    rank_sums as (
        select * exclude (error, variance)
        from totals
        union all by name
        select
            run_key,
            subset,
            false as is_person,
            group_key as level_key,
            {% for name in ["n"] + spearman.sums.keys() | list %}
                totals.{{ name }} - by_group.{{ name }} as {{ name }},
            {% endfor %}
        from by_group
        inner join totals using (run_key, subset)
    )

-- This is the reciprocal, whose errors are close to normal. `estimates` turns it over. A variance
-- below the limit is what rounding leaves of none.
select
    run_key,
    subset,
    'people_equivalent' as metric,
    is_person,
    level_key,
    case when variance > 1e-12 then error / variance end as value,
    n_scenarios as n,
    n_unscored
from errors

union all

select
    run_key,
    subset,
    'spearman_of_means' as metric,
    is_person,
    level_key,
    {{ spearman.value }} as value,
    n_scenarios as n,
    n_unscored
from rank_sums
