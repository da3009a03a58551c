select dataset, participant_id, trait, value as source_value, scale_min, scale_max
from {{ source("persim", "traits") }}
