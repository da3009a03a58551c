{# Schemas are named as configured, without the target's prefix. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}

{# A view that named its database would break when the file is published, renamed or attached. #}
{% macro get_create_view_as_sql(relation, sql) -%}
    {{ dbt.get_create_view_as_sql(relation, sql | replace(adapter.quote(target.database) ~ ".", "")) }}
{%- endmacro %}
