select
    dataset,
    rater as participant_id,
    identifier as scenario_id,
    'position' as task,
    'self' as candidate_id,
    'rated' as outcome,
    {{ to_number("score") }} as rating,
    score as source_value,
    source_file,
    source_row
from {{ source("socnav1", "ratings") }}
