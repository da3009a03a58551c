{{ config(materialized="ephemeral") }}

{% set spread = ["scenario_variance", "n_groups", "person_variance", "n_people"] %}
{% set answer %}
    case
        when has_rating
        then rating
        when is_scored_by_first_choice
        then is_preferred::integer
        else (outcome in ('fit', 'selected'))::integer
    end
{% endset %}

with
    formats as (
        select *, scale_min as low, scale_max as high
        from {{ ref("tasks") }}
        inner join {{ ref("task_formats") }} using (format)
    ),

    judged as (
        select chosen.*, candidate_key, candidate_id, {{ answer }} as target
        from {{ ref("benchmark_answers") }} as chosen
        inner join formats using (dataset, task)
        inner join {{ ref("judgments") }} using (dataset, response_key)
        inner join
            (select candidate_key, candidate_id from {{ ref("candidates") }}) using (candidate_key)
        where role != 'people'
    ),

    -- A random rating is one of the scale's whole points, where those are all that people give.
    scales as (
        select dataset, task, bool_and(rating % 1 = 0)::integer as step
        from {{ ref("judgments") }}
        inner join {{ ref("responses") }} using (dataset, response_key)
        semi join
            (select * from {{ ref("participants") }} where participant_kind = 'human') using (
                participant_key
            )
        semi join judged using (dataset, task)
        where is_valid and rating is not null
        group by all
    ),

    held_out as (select * from judged where role = 'held_out'),

    replies as (
        select
            task,
            person_key,
            scenario_key,
            candidate_key,
            regexp_replace(run, ':[a-z]+$', '') as run,
            regexp_extract(run, '[a-z]+$') as examples,
            coalesce(exclusion_reason in ('absent', 'failed'), false) as never_arrived,
            case when exclusion_reason is null then {{ answer }} end as prediction
        from {{ ref("benchmark_replies") }}
        inner join formats using (dataset, task)
    ),

    -- A reply that never arrived would flatter the other two, so then none of the three counts.
    asked as (
        select run, task, person_key, scenario_key, bool_or(never_arrived) as is_incomplete
        from replies
        group by all
        having count(distinct examples) = 3
    ),

    habits as (
        select
            dataset,
            task,
            role as examples,
            person_key,
            candidate_id,
            {{ exact_sum("target") }} as total,
            count(*) as n
        from judged
        where role in ('own', 'others')
        group by all
    ),

    usual as (
        select dataset, task, candidate_id, sum(total) as usual_total, sum(n) as usual_n
        from habits
        where examples = 'own'
        group by all
    ),

    -- With no model and no examples, the prediction is what everyone else's examples show.
    histories as (
        select
            response_key,
            candidate_key,
            examples,
            round(
                case
                    when examples = 'none'
                    then (usual_total - coalesce(total, 0)) / nullif(usual_n - coalesce(n, 0), 0)
                    else total / n
                end,
                10
            ) as mean
        from held_out
        cross join
            (values ('own', 'own'), ('others', 'others'), ('none', 'own')) as arms(
                examples, habit_of
            )
        left join
            (select * exclude (examples), examples as habit_of from habits) using (
                dataset, task, habit_of, person_key, candidate_id
            )
        left join usual using (dataset, task, candidate_id)
    ),

    predictions as (
        select
            held_out.*,
            run,
            'own' as run_kind,
            examples,
            case when not is_incomplete then prediction end as prediction
        from held_out
        inner join asked using (task, person_key, scenario_key)
        cross join (values ('own'), ('others'), ('none')) as arms(examples)
        left join replies using (run, examples, task, person_key, scenario_key, candidate_key)
        union all
        select
            held_out.*,
            'own_history' as run,
            'baseline' as run_kind,
            examples,
            case
                when has_rating
                then mean
                when is_scored_by_first_choice
                then
                    (
                        coalesce(mean, 0)
                        = max(coalesce(mean, 0)) over (partition by response_key, examples)
                    )::integer
                else (coalesce(mean, 0) >= 0.5)::integer
            end as prediction
        from held_out
        inner join histories using (response_key, candidate_key)
        inner join formats using (dataset, task)
    ),

    errors as (
        select
            dataset,
            task,
            run,
            run_kind,
            examples,
            response_key,
            person_key,
            scenario_key,
            count(prediction) = 0 as is_unscored,
            case
                when is_scored_by_first_choice
                then
                    1
                    - coalesce(sum(prediction * target) / nullif(sum(prediction), 0), 1 / count(*))
                when has_rating
                then avg(coalesce(pow(prediction - target, 2), {{ rating_formulas().rmse.chance }}))
                else avg(coalesce(abs(prediction - target), 0.5))
            end::decimal(38, 10) as error
        from predictions
        inner join formats using (dataset, task)
        left join scales using (dataset, task)
        group by
            dataset,
            task,
            run,
            run_kind,
            examples,
            response_key,
            person_key,
            scenario_key,
            is_scored_by_first_choice,
            has_rating
    ),

    -- A level is what the jackknife leaves out at once: a person, or a group of scenarios.
    levels as (
        select
            dataset,
            task,
            run,
            run_kind,
            is_person,
            case when is_person then person_key::hugeint else group_key::hugeint end as level_key,
            sum(error) filter (examples = 'own') as with_own,
            sum(error) filter (examples = 'others') as with_others,
            sum(error) filter (examples = 'none') as with_none,
            count(distinct response_key) as n,
            count(distinct response_key) filter (is_unscored) as n_unscored
        from errors
        inner join
            (
                select scenario_key, {{ group_key_of() }} as group_key from {{ ref("scenarios") }}
            ) using (scenario_key)
        cross join (values (true), (false)) as factors(is_person)
        group by all
    ),

    totals as (
        select
            dataset,
            task,
            run,
            run_kind,
            sum(with_own) as all_own,
            sum(with_others) as all_others,
            sum(with_none) as all_none,
            sum(n)::bigint as n,
            sum(n_unscored)::bigint as n_unscored
        from levels
        where is_person
        group by all
    ),

    totals_without_each as (
        select
            dataset,
            task,
            run,
            run_kind,
            is_person,
            {{ personal_gain("all_own - with_own", "all_others - with_others", "all_none - with_none") }}
            as value
        from levels
        inner join totals using (dataset, task, run, run_kind)
    ),

    spreads as ({{ jackknife_spreads("totals_without_each", "dataset, task, run, run_kind") }}),

    gains as (
        select *, {{ personal_gain("all_own", "all_others", "all_none") }} as value
        from totals
        inner join spreads using (dataset, task, run, run_kind)
        -- A run that was asked only some of the questions has no score that compares with others.
        qualify n = max(n) over (partition by dataset, task)
    ),

    -- Where no deletion moves the gain, as with 20 of 20 right, the jackknife claims certainty. But
    -- what none of n people show may hold for a share of others, which the binomial bounds. That
    -- does not say how far off their ratings would be, so ratings then have no interval.
    margins as (
        select
            *,
            case
                when {{ jackknife_error(*spread) }} > 0
                then {{ jackknife_margin(*spread) }}
                when n_people > 1 and not has_rating
                then n * (1 - pow(0.025, 1 / n_people)) / nullif(least(all_others, all_none), 0)
            end as margin
        from gains
        inner join formats using (dataset, task)
    )

select
    dataset,
    task,
    run,
    value,
    value - margin as ci_low,
    {{ clipped("value + margin", "null", "1") }} as ci_high,
    n,
    n_unscored,
    run_kind
from margins
