{{ config(schema="scratch") }}

-- These two predict an answer from everyone else's, so they score answers rather than candidates.
with
    judged as (
        select answers.*, candidate_key, tie_order, target, verdict
        from {{ ref("scored_answers") }} as answers
        inner join {{ ref("scored_judgments") }} using (answer_key)
        where not is_scored_by_precision
    ),

    everyone as (
        select
            question_key,
            candidate_key,
            tie_order,
            {{ exact_sum("target") }} as total,
            count(*) as n
        from judged
        group by all
    ),

    consensus as (
        select
            dataset,
            task,
            answer_key,
            candidate_key,
            judged.tie_order,
            target,
            verdict,
            {{ mean_in_units("total - target", "n - 1") }} as score
        from judged
        inner join everyone using (candidate_key)
        where answer_key = alike_key and judges_every_candidate
    ),

    -- Without any one vote, the first three of a long list are among its first four.
    front_runners as (
        select *
        from everyone
        semi join (select * from judged where not judges_every_candidate) using (question_key)
        qualify rank() over (partition by question_key order by total desc) <= 4
    ),

    consensus_on_lists as (
        select
            dataset,
            task,
            answer_key,
            front_runners.candidate_key,
            front_runners.tie_order,
            (front_runners.candidate_key = judged.candidate_key)::integer as is_own,
            nullif(total - is_own, 0) as score
        from judged
        inner join front_runners using (question_key)
        where answer_key = alike_key
    ),

    ratings as (
        select
            dataset,
            task,
            answer_key,
            participant_key,
            candidate_key,
            target,
            row_number() over (partition by dataset, task order by target, answer_key) as place,
            place - row_number() over (
                partition by dataset, task, participant_key order by target, answer_key
            ) as n_others_below,
            count(*) over (partition by dataset, task)
            - count(*) over (partition by dataset, task, participant_key) as n_others
        from judged
        where has_rating
    ),

    -- The k-th of the others' ratings is k places in, plus the person's own that come before it.
    middles as (
        select dataset, task, participant_key, k + count(*) filter (n_others_below < k) as place
        from
            (
                select *, divide(n_others + side, 2) as k
                from ratings, (values (1), (2)) as sides(side)
            )
        where n_others > 0
        group by dataset, task, participant_key, side, k
    ),

    medians as (
        select dataset, task, middles.participant_key, avg(target) as score
        from middles
        inner join ratings using (dataset, task, place)
        group by all
    )

select * exclude (dataset, task), {{ run_key_of("'consensus'") }} as run_key
from consensus
union all by name
select
    * exclude (dataset, task, is_own), is_own as target, {{ run_key_of("'consensus'") }} as run_key
from consensus_on_lists
union all by name
select answer_key, candidate_key, target, score, {{ run_key_of("'constant'") }} as run_key
from ratings
inner join medians using (dataset, task, participant_key)
