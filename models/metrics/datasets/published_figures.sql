with
    -- A user's run is never taken for one of the publisher's, whatever its name.
    own_runs as (
        select distinct dataset, model, {{ persona_vote_name("model") }} as run
        from {{ ref("participants") }} as participants
        where participants.run is not null
    ),

    scores as (
        select dataset, run, subset, metric, value, low, high
        from {{ ref("leaderboard") }}
        left join {{ ref("tie_ranges") }} using (dataset, task, run, metric)
        anti join own_runs using (dataset, run)
    ),

    descriptions as (
        select dataset, 'plurality_share' as metric, {{ exact_mean("plurality_share") }} as value
        from {{ ref("scenario_agreement") }}
        where dataset = 'intersocial' and participant_kind = 'human'
        group by all

        union all

        select
            dataset,
            unnest(
                [
                    'matched_distinct_human',
                    'matched_distinct_model_min',
                    'matched_distinct_model_max'
                ]
            ) as metric,
            unnest(
                [
                    {{ exact_mean("matched_distinct_human") }},
                    min(matched_distinct_model),
                    max(matched_distinct_model)
                ]
            ) as value
        from {{ ref("model_alignment") }}
        anti join own_runs using (dataset, model)
        where dataset = 'intersocial'
        group by dataset
    ),

    results as (
        select *
        from scores
        union all by name
        select *
        from descriptions
    )

select
    cited.dataset,
    cited.figure,
    cited.published,
    cited.decimals,
    results.value as computed,
    results.low as computed_low,
    results.high as computed_high,
    round(results.value - cited.published, 12) + 0 as delta,
    case
        when datasets.status is distinct from 'loaded'
        then 'not_loaded'
        when datasets.is_synthetic
        then 'synthetic'
        when results.value is null
        then 'not_computed'
        -- As decimals, since a double that ends in 5 may round either way.
        when
            round(cast(results.value as decimal(18, 12)) * cast(pow(10, cited.decimals) as integer))
            = round(cited.published * pow(10, cited.decimals))
        then 'matches'
        else 'differs'
    end as status,
    cited.source
from {{ ref("published_figures_cited") }} as cited
left join {{ ref("datasets") }} as datasets using (dataset)
left join
    results
    on cited.dataset = results.dataset
    and cited.metric = results.metric
    and cited.subset is not distinct from results.subset
    and {{ run_letters("cited.run") }} is not distinct from {{ run_letters("results.run") }}
-- Of two models whose names differ only in such ways, the one spelt as published is meant.
qualify
    row_number() over (
        partition by cited.dataset, cited.figure order by cited.run = results.run desc, results.run
    )
    = 1
order by cited.dataset, cited.figure
