-- People's valid answers: a row for each response and candidate, or for a response's score.
with
    asked as (
        select
            response_key, participant_key, participant_id, is_identified, scenario_key, measured.*
        from responses
        inner join participants using (dataset, participant_key)
        inner join measured using (task)
        where dataset = $dataset and is_valid and participant_kind = 'human'
    ),

    judged as (
        select asked.*, candidate_key, rating, rank, is_preferred, outcome
        from asked
        inner join judgments using (response_key)
        where judges_every_candidate and measure != 'score'
        union all by name
        -- Whoever ranks could have listed any candidate.
        select asked.*, candidate_key, rating, rank, is_preferred, outcome
        from asked
        inner join candidates using (scenario_key, task)
        left join judgments using (response_key, candidate_key)
        where not judges_every_candidate
        union all by name
        select asked.*, score
        from asked
        left join (from scale_scores where dataset = $dataset) using (response_key)
        where measure = 'score'
    )

select
    judged.task,
    measure,
    participant_key,
    participant_id,
    is_identified,
    response_key,
    judged.scenario_key,
    scenario_id as scenario,
    scenario_group,
    candidate_id as candidate,
    category,
    outcome,
    rank,
    case
        measure
        when 'score'
        then score
        when 'mean_rating'
        then rating
        when 'mean_rank'
        then rank
        when 'preferred_share'
        then coalesce(is_preferred, false)::double
        when 'positive_share'
        then (outcome in ('fit', 'selected'))::double
    end as answer
from judged
left join candidates using (candidate_key)
inner join scenarios on judged.scenario_key = scenarios.scenario_key
