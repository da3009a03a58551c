{{ config(materialized="ephemeral") }}

{% set terms = {"x": "x", "y": "y", "xx": "x * x", "yy": "y * y", "xy": "x * y"} %}

-- Runs times answers is the largest join of a build, so each sum carries no more than it must.
with
    marks as (
        select marks.* replace (total::decimal(38, 16) as total), is_personal
        from {{ ref("run_marks") }} as marks
        inner join {{ ref("scored_runs") }} using (run_key)
        where metric != 'mae'
    ),

    shares as (
        select
            run_key,
            metric,
            level_key,
            sum(case when n = 1 then total else n * total end) as total,
            sum(n * weight) as w,
            sum(n) as n_answers,
            sum(n * (not is_scored)::integer) as n_unscored,
            sum(n * is_tied::integer) as n_tied
        from marks
        inner join {{ ref("jackknife_levels") }} using (is_personal, answer_key)
        group by run_key, metric, level_key
    ),

    ratings_by_group as (
        select
            run_key,
            level_key,
            sum(n * total) as total,
            sum(n * weight) as w,
            {% for name, term in terms.items() %} sum(n * {{ term }}) as {{ name }}, {% endfor %}
            sum(n * (not is_scored)::integer) as n_unscored
        from {{ ref("ranked_marks") }}
        group by run_key, level_key
    ),

    ratings_by_person as (
        select
            run_key,
            people.level_key,
            sum(total) as total,
            sum(weight) as w,
            {% for name, term in terms.items() %} sum({{ term }}) as {{ name }}, {% endfor %}
        from {{ ref("ranked_marks") }}
        inner join {{ ref("jackknife_levels") }} as people using (member_key)
        where is_person
        group by run_key, people.level_key
    )

select *
from shares
union all by name
select *, 'mae' as metric, w as n_answers
from ratings_by_group
union all by name
select *, 'mae' as metric
from ratings_by_person
