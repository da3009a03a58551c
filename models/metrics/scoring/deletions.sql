{{ config(materialized="ephemeral") }}

{% set terms = {"w": "weight", "x": "x", "y": "y", "xx": "x * x", "yy": "y * y", "xy": "x * y"} %}

with
    by_group as (
        select
            figure_key,
            level_key,
            run_key,
            metric,
            sum(n * total) as total,
            {% for name, term in terms.items() %} sum(n * {{ term }}) as {{ name }}, {% endfor %}
            sum(n) as n_answers,
            sum(n * (not is_scored)::integer) as n_unscored,
            sum(n * is_tied::integer) as n_tied
        from {{ ref("subset_marks") }}
        group by figure_key, level_key, run_key, metric
    ),

    -- Runs times answers is the largest join of a build, so it carries no more than it must.
    by_person as (
        select
            figure_key,
            people.level_key,
            sum(total) as total,
            {% for name, term in terms.items() %} sum({{ term }}) as {{ name }}, {% endfor %}
        from {{ ref("subset_marks") }}
        inner join {{ ref("jackknife_levels") }} as people using (member_key)
        where is_person
        group by figure_key, people.level_key
    ),

    levels as (
        select *
        from
            (
                select *
                from by_group
                union all by name
                select *
                from by_person
            )
        inner join
            (
                select distinct level_key, subset, is_person from {{ ref("jackknife_levels") }}
            ) using (level_key)
    ),

    wholes as (
        select
            figure_key,
            subset,
            run_key,
            metric,
            sum(total) as whole_total,
            {% for name in terms %} sum({{ name }}::hugeint) as whole_{{ name }}, {% endfor %}
            whole_total::double / nullif(whole_w, 0) as ratio,
            {{ correlation_of_sums("whole") }} as rho,
            (case when metric = 'mae' then whole_w else sum(n_answers) end)::bigint as n,
            sum(n_unscored)::bigint as n_unscored,
            sum(n_tied) / sum(n_answers) as tied_share
        from levels
        where not is_person
        group by figure_key, subset, run_key, metric
    ),

    rests as (
        select
            wholes.*,
            is_person,
            level_key,
            -- A rating without a score is left out, and so is a level that has only those.
            w > 0 or wholes.metric != 'mae' as is_counted,
            (whole_total - total)::double / nullif(whole_w - w, 0) as ratio_left_out,
            {% for name in terms %}
                whole_{{ name }} - coalesce({{ name }}::hugeint, 0) as rest_{{ name }},
            {% endfor %}
        from levels
        inner join wholes using (figure_key, subset)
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
