-- Each figure names a view, so this query is written from the landed figures: one pass over each
-- view that any of them reads. ingest/datasets/study/figures.py has checked their names.
{{ config(materialized="table") }}

{% set views = {} %}
{% for name in figure_views() %} {% do views.update({name: ref(name)}) %} {% endfor %}
{% set landed = source("study", "figures") %}
{% set figures = run_query("from " ~ landed) if execute and load_relation(landed) else [] %}
{% set holders = [
    ("response_factors", "response_key", "factor"),
    ("participant_attributes", "participant_key", "attribute"),
    ("scenario_attributes", "scenario_key", "attribute"),
] %}

with
    own_runs as (
        select dataset, participant_key, model from {{ ref("participants") }} where run is not null
    ),

    named_conditions as (
        select dataset, unnest(json_keys(in_conditions)) as name from {{ landed }}
    ),

    -- What holds of each, both as [name] and as [name, value].
    {% for view, key, name in holders %}
        {{ view }} as (
            select dataset, {{ key }}, flatten(list([[name], [name, value]])) as held
            from (select *, {{ name }} as name from {{ views[view] }})
            semi join named_conditions using (dataset, name)
            group by all
        ),
    {% endfor %}

    aggregates as (
        select null::varchar as dataset, null::varchar as figure, null::double as value
        {% for view, its_figures in figures | selectattr("view_name") | groupby("view_name") %}
                {% set columns = adapter.get_columns_in_relation(views[view]) | map(attribute="name") | list %}
            union all
            select
                unnest([{% for figure in its_figures %}{{ quoted(figure.dataset) }}, {% endfor %}]),
                unnest([{% for figure in its_figures %}{{ quoted(figure.figure) }}, {% endfor %}]),
                unnest([{% for figure in its_figures %}{{ figure_value(figure) }}, {% endfor %}])
            from {{ views[view] }}
            {% if its_figures | map(attribute="in_conditions") | reject("eq", "{}") | list %}
                {% for holder, key, _ in holders %}
                    left join {{ holder }} using (dataset, {{ key }})
                {% endfor %}
            {% endif %}
            -- A run of the user's own model is no part of the study.
            {% if "participant_key" in columns %}
                anti join own_runs using (dataset, participant_key) {% elif "model" in columns %}
                anti join own_runs using (dataset, model)
            {% endif %}
            where
                dataset
                in ({% for figure in its_figures %}{{ quoted(figure.dataset) }}, {% endfor %})
        {% endfor %}
    )

select dataset, figure, published, decimals, source, coalesce(value, queried) * times as value
from {{ landed }}
left join aggregates using (dataset, figure)
order by dataset, figure
