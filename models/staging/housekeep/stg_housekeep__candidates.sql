with
    offered as (
        select distinct dataset, scenario_id, task, candidate_id
        from {{ ref("stg_housekeep__judgments") }}
    )
select
    *,
    replace(candidate_id, '_', ' ') as text,
    row_number() over (partition by scenario_id order by candidate_id)::integer as position,
    'option' as candidate_kind,
    false as is_order_given
from offered
