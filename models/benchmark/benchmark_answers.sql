{{ config(materialized="table") }}

-- A key is a hash of ids, so an order by key is a random order that is the same in every lab.
with
    listed as (
        select *
        from {{ ref("benchmark_tasks") }}
        semi join (select * from {{ ref("datasets") }} where not is_synthetic) using (dataset)
    ),

    with_one_first_choice as (
        select response_key
        from {{ ref("judgments") }}
        semi join listed using (dataset)
        where is_preferred
        group by all
        having count(*) = 1
    ),

    valid as (
        select
            dataset,
            task,
            response_key,
            participant_key,
            is_identified,
            scenario_key,
            split as scenario_split,
            {{ group_key_of() }} as group_key
        from {{ ref("responses") }}
        inner join {{ ref("participants") }} using (dataset, participant_key)
        inner join {{ ref("scenarios") }} using (dataset, scenario_key)
        inner join {{ ref("tasks") }} using (dataset, task)
        inner join {{ ref("task_formats") }} using (format)
        semi join listed using (dataset)
        where
            is_valid
            and is_scored
            and participant_kind = 'human'
            and (not is_scored_by_first_choice or response_key in (from with_one_first_choice))
    ),

    askable as (
        select *
        from valid
        inner join listed using (dataset, task)
        where split is null or split = scenario_split
    ),

    sampled_scenarios as (
        select
            dataset,
            task,
            scenario_key,
            row_number() over (partition by dataset, task order by scenario_key) as place
        from askable
        where track = 'people'
        group by dataset, task, scenario_key, n_questions
        having count(*) > 1
        qualify place <= n_questions
    ),

    -- Everyone gives one answer before anyone gives a second, and keeps half for examples.
    turns as (
        select *, row_number() over (one_person order by response_key) as turn
        from askable
        where track = 'person' and is_identified
        window one_person as (partition by dataset, task, participant_key)
        qualify split is not null or 2 * turn <= count(*) over one_person
    ),

    held_out as (
        select
            *,
            row_number() over (partition by dataset, task order by turn, participant_key) as place
        from turns
        qualify place <= n_questions
    ),

    showable as (
        select dataset, task, response_key, participant_key, scenario_key, group_key
        from listed
        inner join valid using (dataset, task)
        anti join held_out using (response_key)
        where track = 'person' and (split is null or split is distinct from scenario_split)
    ),

    asked_groups as (
        select distinct dataset, task, participant_key as person_key, group_key from held_out
    ),

    own as (
        select *, row_number() over (partition by task, person_key order by response_key) as place
        from (select * exclude (participant_key), participant_key as person_key from showable)
        semi join asked_groups using (task, person_key)
        anti join asked_groups using (task, person_key, group_key)
        qualify place <= 8
    ),

    in_common as (
        select task, person_key, participant_key, count(*) as n_in_common
        from own
        inner join showable using (task, scenario_key)
        group by all
    ),

    too_close as (
        select task, person_key, participant_key, count(*) as n_too_close
        from asked_groups
        inner join showable using (task, group_key)
        group by all
    ),

    -- Of those with enough to show, the one who answered most of the same scenarios.
    strangers as (
        select
            task,
            person_key,
            n_own,
            arg_min(
                participant_key,
                (
                    - least(n_showable - coalesce(n_too_close, 0), n_own),
                    - coalesce(n_in_common, 0),
                    xor(person_key, participant_key)
                )
            ) as participant_key
        from (select dataset, task, person_key, count(*) as n_own from own group by all)
        inner join
            (
                select dataset, task, participant_key, count(*) as n_showable
                from showable
                group by all
            ) using (dataset, task)
        left join in_common using (task, person_key, participant_key)
        left join too_close using (task, person_key, participant_key)
        where participant_key != person_key
        group by task, person_key, n_own
    ),

    others as (
        select
            dataset,
            task,
            person_key,
            scenario_key,
            response_key,
            row_number() over (
                partition by task, person_key order by own_place nulls last, response_key
            ) as place
        from strangers
        inner join showable using (task, participant_key)
        anti join asked_groups using (task, person_key, group_key)
        left join
            (select task, person_key, scenario_key, place as own_place from own) using (
                task, person_key, scenario_key
            )
        qualify place <= n_own
    )

select
    dataset, task, 'people' as role, place, null::bigint as person_key, scenario_key, response_key
from sampled_scenarios
inner join valid using (dataset, task, scenario_key)
union all
select dataset, task, 'held_out', place, participant_key, scenario_key, response_key
from held_out
union all
select dataset, task, 'own', place, person_key, scenario_key, response_key
from own
union all
select dataset, task, 'others', place, person_key, scenario_key, response_key
from others
