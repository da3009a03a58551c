{{ config(materialized="table", schema="scratch") }}

with
    -- A run that treats everyone alike is marked on one answer of each kind.
    marked as (
        select *, true as is_personal
        from {{ ref("scored_answers") }}
        union all
        select * replace (null as participant_key), false as is_personal
        from {{ ref("scored_answers") }}
        where answer_key = alike_key
    ),

    attempts as (
        select run_key, run, has_scores, marked.*
        from {{ ref("scored_runs") }}
        inner join marked using (dataset, task, is_personal)
    ),

    on_judged as (
        select attempts.run_key, answer_key, judged.candidate_key, tie_order, target, verdict, score
        from attempts
        inner join {{ ref("scored_judgments") }} as judged using (answer_key)
        left join
            {{ ref("run_scores") }} as scores
            on attempts.run_key = scores.run_key
            and judged.candidate_key = scores.candidate_key
            and attempts.participant_key is not distinct from scores.participant_key
        where has_scores and judges_every_candidate
    ),

    -- Past the first three, the order of a long list changes no metric.
    front_runners as (
        select run_key, participant_key, question_key, candidate_key, score
        from {{ ref("run_scores") }}
        semi join (select * from attempts where not judges_every_candidate) using (run_key)
        where score is not null
        qualify
            rank() over (partition by run_key, participant_key, question_key order by score desc)
            <= 3
    ),

    on_lists as (
        select
            attempts.run_key,
            answer_key,
            scores.candidate_key,
            candidates.tie_order,
            (scores.candidate_key = chosen.candidate_key)::integer as target,
            score
        from attempts
        inner join {{ ref("scored_judgments") }} as chosen using (answer_key)
        left join
            front_runners as scores
            on attempts.run_key = scores.run_key
            and attempts.question_key = scores.question_key
            and attempts.participant_key is not distinct from scores.participant_key
        left join
            {{ ref("scored_candidates") }} as candidates
            on scores.candidate_key = candidates.candidate_key
        where has_scores and not judges_every_candidate
    ),

    scores as (
        select *
        from on_judged
        union all by name
        select *
        from on_lists
        union all by name
        select *
        from {{ ref("reference_scores") }}
        semi join {{ ref("scored_runs") }} using (run_key)
    ),

    -- The expectation over all orders of the candidates, which no single order gives.
    chance as (
        select
            run_key,
            answer_key,
            n_offered as n,
            case when is_scored_by_first_choice then {{ top_credit(1, 0, "n") }} end as top1,
            case when is_scored_by_first_choice then {{ top_credit(3, 0, "n") }} end as top3,
            case when is_scored_by_first_choice and has_negative then fit_offered end as accept,
            case when is_scored_by_first_choice and has_negative then unfit_offered end as reject,
            case
                when is_scored_by_precision and n = 1
                then 1
                when is_scored_by_precision
                then
                    (n_correct - 1) / (n - 1)
                    + list_sum([1 / i for i in range(1, n + 1)]) * (n - n_correct) / (n * (n - 1))
            end as "map"
        from attempts
        where run = 'uniform' and not has_scores
    )

select *
from ({{ marks("scores", ref("scored_answers")) }})
union all by name
select run_key, answer_key, metric, total, 1 as weight, true as is_scored
from chance unpivot (total for metric in (top1, top3, accept, reject, "map"))
