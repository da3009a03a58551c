with
    described as (
        select * exclude (paper, arxiv, authors, year)
        from {{ ref("known_datasets") }}
        union all by name
        select dataset, title, licence, is_redistributable, citation, url
        from {{ source("study", "descriptions") }}
    )
select
    described.*,
    if(releases.dataset is null, 'not_loaded', 'loaded') as status,
    coalesce(is_synthetic, false) as is_synthetic,
    revision as source_revision
from described
left join {{ source("landing", "releases") }} as releases on described.dataset = releases.dataset
order by described.dataset
