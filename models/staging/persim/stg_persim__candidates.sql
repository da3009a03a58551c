-- The release does not list what was offered, so the candidates are whatever anyone named.
with
    named as (
        select
            dataset,
            scenario_id,
            task,
            candidate_id,
            bool_and(regexp_matches(source_value, '^\s*(cs|other)__')) as is_written_in
        from {{ ref("stg_persim__judgments") }}
        group by all
    )
select
    * exclude (is_written_in),
    case when task != 'rigidity' then replace(candidate_id, '_', ' ') end as text,
    row_number() over (
        partition by scenario_id, task order by lower(candidate_id), candidate_id
    )::integer as position,
    case
        when task = 'rigidity' then 'self' when is_written_in then 'custom' else 'option'
    end as candidate_kind,
    false as is_order_given
from named
