{{ config(materialized="table", schema="scratch") }}

with
    results as (
        select results.* replace (total::decimal(38, 16) as total), is_personal
        from {{ ref("answer_results") }} as results
        inner join {{ ref("scored_runs") }} using (run_key)
    ),

    -- This join is runs times answers, so it carries no more than it must.
    sums as (
        select
            run_key,
            metric,
            level_key,
            sum(case when n = 1 then total else n * total end) as total,
            sum(n * weight) as weight,
            sum(n) as n_answers,
            sum(n * (not is_scored)::integer) as n_unscored,
            sum(n * is_tied::integer) as n_tied
        from results
        inner join {{ ref("jackknife_levels") }} using (is_personal, answer_key)
        group by run_key, metric, level_key
    ),

    names as (select distinct level_key, subset, is_person from {{ ref("jackknife_levels") }}),

    levels as (
        select *
        from sums
        inner join names using (level_key)
        semi join {{ ref("run_subsets") }} using (run_key, subset)
    ),

    totals as (
        select
            run_key,
            subset,
            metric,
            sum(total) as whole_total,
            sum(weight) as whole_weight,
            sum(n_answers)::bigint as n,
            sum(n_unscored)::bigint as n_unscored,
            sum(n_tied) / sum(n_answers) as tied_share
        from levels
        where not is_person
        group by run_key, subset, metric
    )

select * exclude (whole_total, whole_weight), whole_total::double / nullif(whole_weight, 0) as value
from totals

union all by name

select
    run_key,
    subset,
    metric,
    is_person,
    level_key,
    (whole_total - total)::double / nullif(whole_weight - weight, 0) as value
from levels
inner join totals using (run_key, metric, subset)
