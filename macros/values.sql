{# How text is read as an id, a number or a flag. ingest/values.py renders these too, so that the
   rules that accept a file and the models that interpret it cannot differ. #}
{% macro tidy(text) -%}
    nullif(trim({{ text }}, '{{ " \t\r\n\u00a0\u2007\u202f\u3000\u200b\ufeff" }}'), '')
{%- endmacro %}

{# NULL unless the text is a number. DuckDB's cast alone would also take `nan` and `1_0`. #}
{% macro to_number(text) -%}
    if(
        regexp_full_match({{ text }}, '[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?')
        and isfinite(try_cast(replace({{ text }}, ',', '.') as double)),
        try_cast(replace({{ text }}, ',', '.') as double),
        null
    )
{%- endmacro %}

{# NULL unless the text is a flag. #}
{% macro to_flag(text) -%}
    case
        when lower({{ text }}) in ('true', 't', 'yes', 'y', '1', '是', '真', '√', '✓')
        then true
        when lower({{ text }}) in ('false', 'f', 'no', 'n', '0', '否', '假')
        then false
        else case {{ to_number(text) }} when 1 then true when 0 then false end
    end
{%- endmacro %}
