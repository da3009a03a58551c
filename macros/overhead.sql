{# Short cuts through dbt's own work, which in a build of ordinary size takes as long as the SQL. #}
{# dbt's own also drops the backup of a table that is new, and so never had one. #}
{% macro drop_relation_if_exists(relation) %}
    {% if relation is not none and load_cached_relation(relation) %}
        {{ adapter.drop_relation(relation) }}
    {% endif %}
{% endmacro %}

{# dbt's own looks the columns up twice, and sets up all its macros anew for each look. #}
{% macro duckdb__persist_docs(relation, model, for_relation, for_columns) %}
    {% set comments %}
        {% if for_relation and config.persist_relation_docs() and model.description %}
            {{ alter_relation_comment(relation, model.description) }}
        {% endif %}
        {% if for_columns and config.persist_column_docs() and model.columns %}
            {% set names = get_columns_in_relation(relation) | map(attribute="name") | map("lower") | list %}
            {% for name, column in model.columns.items() %}
                {% if name | lower in names %}
                    comment on column {{ relation }}.{{ adapter.quote(name) }}
                    is {{ quoted(column.description) }};
                {% else %} {% do exceptions.warn(relation ~ " has no column " ~ name ~ " to describe.") %}
                {% endif %}
            {% endfor %}
        {% endif %}
    {% endset %}
    {% if comments | trim %} {% do run_query(comments) %} {% endif %}
{% endmacro %}
