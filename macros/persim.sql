{# The candidate id of an item in a PerSim co-occurrence list, from a person or a model: `cs__Coffee`,
   `other__coffee` and `Coffee` are all `coffee`. A bare prefix has nothing to name it, so it stays. #}
{% macro persim_item(entry) -%}
    lower(
        regexp_replace(
            regexp_replace({{ entry }}, '^[\s\pZ]+|[\s\pZ]+$', '', 'g'),
            '^(?:cs|other)__[\s\pZ]*(.)',
            '\1'
        )
    )
{%- endmacro %}
