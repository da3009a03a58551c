-- Each pair's difference, with the jackknife's variance and Satterthwaite's degrees of freedom.
with
    -- Within people, an answer counts against the other sides that the same person answered.
    matched as (
        select
            *,
            dense_rank() over (order by task, row_scenario, row_candidate) as stratum,
            case when $is_within then person else 0 end as match
        from answers
    ),

    sides as (select distinct stratum, match, side as other from matched),

    sums as (
        select
            stratum,
            least(side, other) as first_side,
            greatest(side, other) as second_side,
            person,
            cluster,
            bool_and(is_identified) as is_identified,
            coalesce(sum(total) filter (side < other), 0) as first_total,
            coalesce(sum(weight) filter (side < other), 0)::bigint as first_weight,
            coalesce(sum(total) filter (side > other), 0) as second_total,
            coalesce(sum(weight) filter (side > other), 0)::bigint as second_weight
        from matched
        inner join sides using (stratum, match)
        where side != other
        group by stratum, first_side, second_side, grouping sets ((), (person), (cluster))
    ),

    wholes as (select * from sums where person is null and cluster is null),

    deletions as (
        select
            stratum,
            first_side,
            second_side,
            case
                when part.person is null
                then 'scenarios'
                when part.second_weight = 0
                then 'first people'
                when part.first_weight = 0
                then 'second people'
                else 'people'
            end as factor,
            part.person is null or part.is_identified as is_sampled,
            (whole.first_total - part.first_total)
            / nullif(whole.first_weight - part.first_weight, 0)
            - (whole.second_total - part.second_total)
            / nullif(whole.second_weight - part.second_weight, 0) as left_out
        from sums as part
        inner join wholes as whole using (stratum, first_side, second_side)
        where part.person is not null or part.cluster is not null
    ),

    factors as (
        select
            stratum,
            first_side,
            second_side,
            factor,
            count(*) as n,
            count(left_out) filter (is_sampled) - 1 as freedom,
            freedom * var_pop(left_out) filter (is_sampled) as variance,
            -- One person shows nothing of how people vary, so no interval could be honest.
            factor != 'scenarios' and n = 1 as is_one_person
        from deletions
        group by stratum, first_side, second_side, factor
    ),

    spreads as (
        select
            stratum,
            first_side,
            second_side,
            max(n) filter (factor in ('people', 'first people')) as n,
            max(n) filter (factor in ('people', 'second people')) as versus_n,
            case when not bool_or(is_one_person) then sqrt(sum(variance)) end as standard_error,
            pow(sum(variance), 2) / nullif(sum(pow(variance, 2) / nullif(freedom, 0)), 0) as freedom
        from factors
        group by stratum, first_side, second_side
    ),

    strata as (
        select stratum, task, row_scenario, row_candidate, origin, max(total / weight) as spread
        from matched
        group by all
    )

select
    task,
    row_scenario as scenario_id,
    row_candidate as candidate_id,
    measure,
    first_side as "group",
    second_side as versus,
    origin + first_total / first_weight as value,
    origin + second_total / second_weight as versus_value,
    first_total / first_weight - second_total / second_weight as difference,
    -- Answers that do not vary leave only rounding, which is no ground for certainty.
    case when standard_error > 1e-12 * spread then standard_error end as standard_error,
    freedom,
    widest,
    n,
    versus_n
from wholes
inner join spreads using (stratum, first_side, second_side)
inner join strata using (stratum)
inner join measured using (task)
order by stratum, first_side, second_side
