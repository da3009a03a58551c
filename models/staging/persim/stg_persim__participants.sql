select
    dataset,
    participant_id,
    'human' as participant_kind,
    true as is_identified,
    has_passed as passed_attention_check
from {{ source("persim", "people") }}
