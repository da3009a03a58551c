select
    panels.dataset,
    panels.task,
    participant_kind,
    model,
    scenario_id,
    candidate_id,
    n_responses,
    case when has_first_choice then n_preferred / n_responses end as preferred_share,
    case when is_marked then n_positive / n_responses end as positive_share,
    mean_rank,
    mean_rating
from {{ ref("candidate_tallies") }}
inner join {{ ref("panels") }} as panels using (panel_key)
inner join {{ ref("task_formats") }} using (format)
inner join {{ ref("candidates") }} using (scenario_key, candidate_key)
inner join {{ ref("scenarios") }} using (scenario_key)
