{# dbt's own builds a table under another name and swaps it in, for the sake of readers, which takes
   a fifth of a small build's time. Here nobody reads until the build publishes another file.

   A build that keeps some datasets starts with the warehouse's tables, empty. The code is the same,
   so their contracts and comments hold, and they only need filling. #}
{% materialization table, adapter="duckdb", supported_languages=["sql", "python"] %}
    {% set table = this.incorporate(type="table") %}
    {% set existing = load_cached_relation(this) %}
    {% set only_fills = existing and model.language == "sql" and var("keeps_tables", false) %}
    {% if not only_fills %} {% do drop_relation_if_exists(existing) %} {% endif %}
    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% do run_hooks(pre_hooks) %}
    {% call statement("main", language=model.language) -%}
        {%- if only_fills %} insert into {{ table }} by name ({{ compiled_code }})
        {%- else %} {{- create_table_as(false, table, compiled_code, model.language) }}
        {%- endif %}
    {%- endcall %}
    {% if not only_fills %} {% do create_indexes(table) %} {% endif %}
    {% do run_hooks(post_hooks) %}
    {% if not only_fills %} {% do persist_docs(table, model) %} {% endif %}
    {% do run_hooks(post_hooks, inside_transaction=false) %}
    {{ return({"relations": [table]}) }}
{% endmaterialization %}
