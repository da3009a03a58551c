with
    posed as (
        select
            dataset,
            task,
            participant_id,
            scenario_id,
            context,
            response_key,
            participant_key,
            scenario_key
        from {{ ref("questions") }}
        join {{ ref("task_formats") }} using (format)
        where response_key is not null and has_negative
    ),
    -- Unclear, implausible or merely not selected is no verdict against a candidate.
    verdicts as (
        select response_key, outcome, candidate_id, position
        from {{ ref("judgments") }}
        semi join posed using (response_key)
        join {{ ref("candidates") }} using (candidate_key)
        where outcome in ('fit', 'unfit')
    )
select
    dataset,
    row_number() over (
        partition by dataset
        order by task, scenario_id, participant_id, fit.position, unfit.position
    ) as position,
    task,
    participant_id,
    scenario_id,
    context || chr(10) || 'Answer with the id of an option that fits.' as prompt,
    fit.candidate_id as chosen,
    unfit.candidate_id as rejected,
    participant_key,
    scenario_key
from posed
join verdicts as fit using (response_key)
join verdicts as unfit using (response_key)
where fit.outcome = 'fit' and unfit.outcome = 'unfit'
