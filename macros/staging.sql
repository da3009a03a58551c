{# Every dataset's rows for one core table. A column that a dataset leaves out is NULL. Core
   models select `*` from this, so that a misspelt column breaks their contract.

   A build that keeps some datasets names the folders that it has no rows for as `absent`. #}
{% macro staged(table) %}
    {% set folders = [] %}
    {% for folder, tables in var("staged").items() if table in tables %}
        {% do folders.append(folder) %}
    {% endfor %}
    {% for folder in folders | reject("in", var("absent", [])) | list or folders %}
        select *
        from {{ ref("stg_" ~ folder ~ "__" ~ table) }}
        {% if not loop.last %}
            union all by name
        {% endif %}
    {% endfor %}
{% endmacro %}

{# 63 bits of the MD5 of the dataset and ids, so that a key is the same in every build. #}
{% macro key_of(ids) -%}
    (md5_number(concat_ws(chr(31), dataset, {{ ids }})) >> 65)::bigint
{%- endmacro %}

{# Folds are text, and one that went through a float column, as 2.0 or 2E+00, is still fold 2. #}
{% macro fold_name(fold) -%}
    if(
        regexp_matches({{ fold }}, '[.,eE]') and {{ to_number(fold) }} % 1 = 0,
        printf('%.0f', {{ to_number(fold) }}),
        {{ fold }}
    )
{%- endmacro %}
