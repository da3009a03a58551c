-- People's valid answers as sums: one row per row of the result, side, person and scenario group.
with
    asked as (
        select response_key, participant_key, is_identified, scenario_key, measured.*
        from responses
        inner join participants using (dataset, participant_key)
        inner join measured using (task)
        where dataset = $dataset and is_valid and participant_kind = 'human'
    ),

    judged as (
        select asked.*, candidate_key, rating, is_preferred, outcome
        from asked
        inner join judgments using (response_key)
        where judges_every_candidate
        union all
        -- Whoever ranks could have listed any candidate.
        select asked.*, candidate_key, rating, is_preferred, outcome
        from asked
        inner join candidates using (scenario_key, task)
        left join judgments using (response_key, candidate_key)
        where not judges_every_candidate
    ),

    answers as (
        select
            judged.task,
            case when $per_scenario then scenario_id end as row_scenario,
            case
                when $per_candidate or (measure != 'mean_rating' and $by != 'candidate')
                then candidate_id
            end as row_candidate,
            case
                $by
                when 'candidate'
                then candidate_id
                when 'scenario_group'
                then scenario_group
                else attributes.value
            end as side,
            judged.participant_key as person,
            is_identified,
            case
                when $by = 'scenario_group'
                then 0
                when scenario_group is null
                then scenarios.scenario_key
                else - (hash(scenario_group) >> 1)::bigint
            end as cluster,
            case
                measure
                when 'mean_rating'
                then rating
                when 'preferred_share'
                then coalesce(is_preferred, false)::double
                when 'positive_share'
                then (outcome in ('fit', 'selected'))::double
            end as answer
        from judged
        inner join candidates using (candidate_key)
        inner join scenarios on judged.scenario_key = scenarios.scenario_key
        left join
            participant_attributes as attributes
            on judged.participant_key = attributes.participant_key
            and attributes.attribute = $by
    ),

    -- Sums are taken from the lowest answer, so that a scale far from zero loses no digits.
    origins as (select task, min(answer) as origin from answers group by all)

select
    task,
    row_scenario,
    row_candidate,
    side,
    person,
    is_identified,
    cluster,
    origin,
    sum(answer - origin) as total,
    count(*) as weight
from answers
inner join origins using (task)
where side is not null
group by all
