{{ config(materialized="ephemeral") }}

select
    *,
    -- Ratings are scored in this unit, so that rounding does the same on a scale of any size.
    coalesce(pow(1000, floor(log10(scale_max - scale_min) / 3)), 1) as unit
from {{ ref("tasks") }}
inner join {{ ref("task_formats") }} using (format)
