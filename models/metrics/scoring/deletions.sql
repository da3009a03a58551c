{{ config(materialized="ephemeral") }}

select *
from {{ ref("result_deletions") }}
union all by name
select *
from {{ ref("rating_deletions") }}
union all by name
select *
from {{ ref("mean_deletions") }}
