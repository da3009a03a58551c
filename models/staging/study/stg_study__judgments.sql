with
    answers as (
        select
            judgments.*,
            format,
            {{ to_number("value") }} as number,
            {{ to_flag("value") }} as is_selected
        from {{ source("study", "judgments") }} as judgments
        left join {{ source("study", "tasks") }} using (dataset, task)
    )
select
    dataset,
    participant_id,
    scenario_id,
    task,
    candidate_id,
    case
        when format = 'verdict'
        then lower(value)
        when format in ('choice', 'multi_select')
        then if(is_selected, 'selected', 'not_selected')
        when format = 'rating'
        then 'rated'
        when format = 'ranking'
        then 'ranked'
        when number > 0
        then 'fit'
        when number < 0
        then 'unfit'
        else 'implausible'
    end as outcome,
    case
        when format = 'verdict'
        then coalesce(landed.to_flag(answers.is_preferred), false)
        when format = 'choice'
        then is_selected
        when format in ('ranking', 'graded_ranking')
        then number = 1
    end as is_preferred,
    case
        when format in ('ranking', 'graded_ranking') then nullif(abs(number), 0)::integer
    end as rank,
    case when format = 'rating' then number end as rating,
    reason,
    value as source_value,
    source_file,
    source_row
from answers
