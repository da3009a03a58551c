-- How far a run's answers follow the order of the options, from `run_judgments`, `run_responses`
-- and `first_options`, on the questions of `wanted_responses`.
with
    formats as (select * from tasks join ({task_formats}) using (format) where dataset = $dataset),

    wanted as (
        select distinct task, scenario_id, participant_id
        from responses
        join scenarios using (scenario_key)
        join participants using (participant_key)
        where
            responses.dataset = $dataset
            and ($is_whole or response_key in (select response_key from wanted_responses))
    ),

    -- A set has no first choice, so all that it selects counts. So do all of the top ratings.
    first_choices as (
        select judged.*, prompt_condition, has_first_choice
        from run_judgments as judged
        join (select * from run_responses where is_valid) using (respondent, scenario_id, task)
        join formats using (task)
        qualify
            case
                when has_first_choice
                then is_preferred
                when has_rating
                then rating = max(rating) over (partition by respondent, scenario_id, task)
                else outcome = 'selected'
            end
    ),

    replies as (
        select
            respondent,
            task,
            scenario_id,
            persona,
            participant_id,
            prompt_condition,
            has_first_choice,
            n_options,
            list(candidate_id order by candidate_id) as named,
            bool_or(candidate_id = first_option) as names_first
        from first_choices
        join first_options using (respondent, task, scenario_id)
        where
            (task, scenario_id, participant_id) in (select * from wanted)
            or participant_id is null
            and (task, scenario_id) in (select task, scenario_id from wanted)
        group by all
    ),

    compared as (
        select
            *,
            count(*) over request - 1 as n_others,
            count(*) over request - count(*) over same_answer as n_different
        from replies
        window
            request as (partition by task, scenario_id, persona, participant_id, prompt_condition),
            same_answer as (
                partition by task, scenario_id, persona, participant_id, prompt_condition, named
            )
    ),

    -- Each pair is met from both of its replies, hence the halves.
    results as (
        select
            task,
            coalesce('group ' || scenario_group, 'scenario ' || scenario_id) as scenario_level,
            participant_id as person_level,
            unnest(
                [
                    struct_pack(
                        metric := 'flip_rate',
                        is_chance := false,
                        total := n_different / 2,
                        weight := n_others / 2
                    ),
                    (
                        'flip_rate',
                        true,
                        n_others / 2 * (1 - 1 / n_options),
                        case when has_first_choice then n_others / 2 else 0 end
                    ),
                    ('first_option_share', false, names_first::integer, 1),
                    ('first_option_share', true, len(named) / n_options, 1)
                ],
                recursive := true
            )
        from compared
        join (select * from scenarios where dataset = $dataset) using (scenario_id)
    ),

    sums as (
        select
            task,
            metric,
            is_chance,
            scenario_level,
            person_level,
            sum(total::decimal(38, 16))::double as total,
            sum(weight) as weight
        from results
        where weight > 0
        group by task, metric, is_chance, grouping sets ((), (scenario_level), (person_level))
        having grouping(person_level) = 1 or person_level is not null
    ),

    totals as (
        select task, metric, is_chance, total as all_total, weight as all_weight
        from sums
        where scenario_level is null and person_level is null
    ),

    deletions as (
        select
            *,
            person_level is not null as is_person,
            (all_total - total) / nullif(all_weight - weight, 0) as value
        from sums
        join totals using (task, metric, is_chance)
        where scenario_level is not null or is_person
    )

select
    task,
    metric,
    is_chance,
    round(all_total / all_weight, 12) as value,
    {interval},
    all_weight::bigint as n
from totals
join ({spreads}) using (task, metric, is_chance)
order by task, is_chance, metric desc
