{{ config(materialized="ephemeral") }}

select
    dataset,
    participant_key,
    participant_kind,
    run is not null as is_run,
    -- Models without a name are kept apart, since nothing says that they are one model.
    case when participant_kind = 'llm' then coalesce(model, participant_id) end as model
from {{ ref("participants") }}
