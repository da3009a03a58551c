{# dbt's own looks the columns up twice, and sets up all its macros anew for each look, which adds
   5% to a small build. A contract has looked already. #}
{% macro duckdb__persist_docs(relation, model, for_relation, for_columns) %}
    {% set comments %}
        {% if for_relation and config.persist_relation_docs() and model.description %}
            {{ alter_relation_comment(relation, model.description) }}
        {% endif %}
        {% if for_columns and config.persist_column_docs() and model.columns %}
            {% set has_contract = config.get("contract").enforced %}
            {% set found = model.columns.values() if has_contract else get_columns_in_relation(relation) %}
            {% set names = found | map(attribute="name") | map("lower") | list %}
            {% for name, column in model.columns.items() %}
                {% if name | lower in names %}
                    comment on column {{ relation }}.{{ adapter.quote(name) }}
                    is {{ quoted(column.description) }};
                {% else %} {% do exceptions.warn(relation ~ " has no column " ~ name ~ " to describe.") %}
                {% endif %}
            {% endfor %}
        {% endif %}
    {% endset %}
    {# One transaction, since each would wait for the disk. #}
    {% if comments | trim %} {% do run_query("begin;" ~ comments ~ "commit;") %} {% endif %}
{% endmacro %}
