{# A number as people write it: 4, not 4.0. #}
{% macro written(number) -%} regexp_replace({{ number }}::varchar, '\.0$', '') {%- endmacro %}

{# Aggregates the ids of the candidates that meet a condition into the text of a JSON list. #}
{% macro id_list(condition, order) -%}
    concat(
        '[',
        string_agg(to_json(candidate_id)::varchar, ', ' order by {{ order }}) filter (
            {{ condition }}
        ),
        ']'
    )
{%- endmacro %}

{# Aggregates a person's Big Five as PerSim's card spells them. #}
{% macro persim_personality() -%}
    string_agg(upper(trait[1]) || '=' || source_value, ', ' order by instr('ocean', trait[1]))
{%- endmacro %}

{# The prompt on PerSim's card, from the columns `personality` and `text`. #}
{% macro persim_prompt() -%}
    concat_ws(chr(10), 'Personality: ' || personality, 'Object: ' || text)
{%- endmacro %}
