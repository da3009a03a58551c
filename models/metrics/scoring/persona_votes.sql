{{ config(materialized="ephemeral") }}

with
    -- A user's run stays out, so that it never moves the publisher's figures.
    models as (
        select panel_key, model
        from {{ ref("panels") }}
        anti join
            (select * from {{ ref("participants") }} where run is not null) using (dataset, model)
        where participant_kind = 'llm'
    ),

    -- From the ratings themselves: a total of rounded means would break ties in `all`.
    totals as (
        select model, candidate_key, {{ exact_sum(in_units("rating")) }} as total_rating
        from {{ ref("judgments") }}
        inner join {{ ref("responses") }} using (dataset, response_key)
        inner join {{ ref("participants") }} using (dataset, participant_key)
        inner join {{ ref("scored_tasks") }} using (dataset, task)
        where rating is not null and is_valid and participant_kind = 'llm'
        group by all
    ),

    votes as (
        select
            dataset,
            task,
            model,
            question_key,
            candidate_key,
            n_responses as n,
            n_votes as n_chosen,
            n_positive,
            total_rating
        from {{ ref("candidate_tallies") }}
        inner join models using (panel_key)
        inner join {{ ref("scored_candidates") }} using (candidate_key)
        left join totals using (model, candidate_key)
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
