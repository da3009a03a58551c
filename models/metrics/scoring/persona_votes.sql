{{ config(materialized="ephemeral") }}

with
    votes as (
        select
            dataset,
            task,
            model,
            question_key,
            candidate_key,
            count(*) as n,
            count(*) filter (is_chosen) as n_chosen,
            count(*) filter (is_positive) as n_positive,
            {{ exact_sum(in_units("rating")) }} as total_rating
        from {{ ref("valid_judgments") }}
        inner join {{ ref("scored_tasks") }} using (dataset, task)
        -- A user's run stays out, so that it never moves the publisher's figures.
        where participant_kind = 'llm' and run is null and (judges_every_candidate or is_chosen)
        group by all
    ),

    by_run as (
        select * exclude (model), {{ persona_vote_name("model") }} as run
        from votes
        union all by name
        select
            dataset,
            task,
            'persona_vote:all' as run,
            question_key,
            candidate_key,
            sum(n) as n,
            sum(n_chosen) as n_chosen,
            sum(n_positive) as n_positive,
            {{ exact_sum("total_rating") }} as total_rating
        from votes
        group by all
    )

select
    dataset,
    task,
    run,
    question_key,
    candidate_key,
    case
        when has_first_choice
        then n_chosen
        when is_scored_as_set
        then n_positive / n
        when has_rating
        then {{ mean_in_units("total_rating", "n") }}
    end as score
from by_run
inner join {{ ref("scored_tasks") }} using (dataset, task)
