{{ config(materialized="table", schema="scratch") }}

{% set terms = ["w", "x", "y", "xx", "yy", "xy"] %}

with
    names as (select distinct level_key, subset, is_person from {{ ref("jackknife_levels") }}),

    levels as (
        select *
        from {{ ref("level_sums") }}
        inner join names using (level_key)
        semi join {{ ref("run_subsets") }} using (run_key, subset)
    ),

    wholes as (
        select
            subset,
            run_key,
            metric,
            sum(total) as whole_total,
            {% for name in terms %} sum({{ name }}::hugeint) as whole_{{ name }}, {% endfor %}
            whole_total::double / nullif(whole_w, 0) as ratio,
            {{ correlation_of_sums("whole") }} as rho,
            sum(n_answers)::bigint as n,
            sum(n_unscored)::bigint as n_unscored,
            sum(n_tied) / sum(n_answers) as tied_share
        from levels
        where not is_person
        group by subset, run_key, metric
    ),

    rests as (
        select
            wholes.*,
            is_person,
            level_key,
            -- A rating without a score is left out, and so is a level that has only those.
            w > 0 or metric != 'mae' as is_counted,
            (whole_total - total)::double / nullif(whole_w - w, 0) as ratio_left_out,
            {% for name in terms %}
                whole_{{ name }} - coalesce({{ name }}::hugeint, 0) as rest_{{ name }},
            {% endfor %}
        from levels
        inner join wholes using (run_key, metric, subset)
    ),

    figures as (
        select
            run_key,
            subset,
            is_person,
            level_key,
            is_counted,
            n,
            n_unscored,
            tied_share,
            metric,
            ratio as value,
            ratio_left_out as left_out
        from rests
        union all
        select
            run_key,
            subset,
            is_person,
            level_key,
            is_counted,
            n,
            n_unscored,
            tied_share,
            'spearman' as metric,
            rho as value,
            {{ correlation_of_sums("rest") }} as left_out
        from rests
        where metric = 'mae'
    )

-- `robopref score --against` adds the differences of two runs to these rows.
select dataset, task, run, figures.* exclude (run_key), false as is_difference
from figures
inner join {{ ref("scored_runs") }} using (run_key)
