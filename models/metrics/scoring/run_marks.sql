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
        where has_scores and not is_pick_of_all
    ),

    -- Only the first three matter to a first choice, and the last are as good as unscored.
    -- Leaving the rest out keeps a long list, or hundreds of models, from multiplying the answers.
    front_runners as (
        select run_key, participant_key, scores.question_key, candidate_key, tie_order, score
        from {{ ref("run_scores") }} as scores
        semi join (select * from marked where is_pick_of_all) using (question_key)
        left join {{ ref("scored_candidates") }} using (candidate_key)
        where score is not null
        window question as (partition by run_key, participant_key, scores.question_key)
        qualify
            rank() over (question order by score desc) <= 3
            and not (
                score = min(score) over question
                and score < max(score) over question
                and count(*) over question = count(candidate_key) over question
                and count(*) over question = n_candidates
            )
    ),

    on_front_runners as (
        select
            attempts.run_key,
            attempts.answer_key,
            scores.candidate_key,
            scores.tie_order,
            target,
            verdict,
            score
        from attempts
        left join
            front_runners as scores
            on attempts.run_key = scores.run_key
            and attempts.question_key = scores.question_key
            and attempts.participant_key is not distinct from scores.participant_key
        left join
            {{ ref("scored_judgments") }} as judged
            on attempts.answer_key = judged.answer_key
            and scores.candidate_key = judged.candidate_key
        where has_scores and is_pick_of_all
    ),

    scores as (
        select *
        from on_judged
        union all by name
        select *
        from on_front_runners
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
