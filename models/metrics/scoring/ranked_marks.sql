{{ config(materialized="table", schema="scratch") }}

with
    marks as (
        select
            run_key,
            subset,
            member_key,
            level_key,
            n,
            total,
            weight,
            is_scored,
            -- Leaving a person out moves the median away from them, which is no rank correlation.
            case when run = 'constant' and not has_scores then 0 else score end as score,
            case when score is not null then rating end as rating
        from {{ ref("run_marks") }}
        inner join {{ ref("scored_runs") }} using (run_key)
        inner join {{ ref("jackknife_levels") }} using (is_personal, answer_key)
        where metric = 'mae' and not is_person
    ),

    pairs as (
        select run_key, subset, score, rating, sum(n) as n
        from marks
        where rating is not null
        group by all
    ),

    -- Twice the rank that equal values share, less its mean, is a whole number.
    ranks as (
        select
            run_key,
            subset,
            score,
            rating,
            sum(n) over (figure order by score) - sum(n) over (figure order by score desc) as x,
            sum(n) over (figure order by rating) - sum(n) over (figure order by rating desc) as y
        from pairs
        window figure as (partition by run_key, subset)
    )

select
    marks.* exclude (subset, score, rating, total),
    total::decimal(38, 16) as total,
    x::double as x,
    y::double as y
from marks
left join ranks using (run_key, subset, score, rating)
