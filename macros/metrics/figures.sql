{# The views that a study's figure may read: all that are published with a column `dataset`. #}
{% macro figure_views() %}
    {{ return([
        "answers", "candidate_alignment", "candidate_support", "candidates", "category_preferences",
        "column_mappings", "condition_means", "conditions", "dataset_overview", "datasets",
        "effects", "images", "judgment_details", "judgments", "leaderboard", "model_alignment",
        "object_rooms", "participant_attributes", "participant_traits", "participants", "people",
        "personalization_by_scenario", "personalization_gain", "predictions", "rater_agreement",
        "reliability", "response_conditions", "response_factors", "responses",
        "scale_reliability", "scale_scores",
        "scenario_agreement", "scenario_attributes", "scenario_wordings", "scenarios",
        "source_files", "tasks", "trait_associations", "variance_shares",
    ]) }}
{% endmacro %}

{# A figure's aggregate over the rows that it names. #}
{% macro figure_value(figure) %}
    {% set column = adapter.quote(figure.column_name) if figure.column_name else "1" %}
    {% set cell = "case when " ~ figure_rows(figure) ~ " then " ~ column ~ " end" %}
    {% if figure.aggregate == "count" %} count({{ cell }})::double
    {% elif figure.aggregate == "count_distinct" %} count(distinct {{ cell }})::double
    {% elif figure.aggregate == "sum" %} {{ exact_sum(cell ~ "::double") }}
    {% else %} {{ exact_mean(cell ~ "::double") }}
    {% endif %}
{% endmacro %}

{% macro figure_rows(figure) %}
    dataset = {{ quoted(figure.dataset) }}
    {% for name, value in fromjson(figure.in_columns).items() %}
        and {{ adapter.quote(name) }}
        is not distinct from {{ "null" if value is none else quoted(value) }}
    {% endfor %}
    {% for name, value in fromjson(figure.in_conditions).items() %}
        and {{ "not" if value is none }} list_contains(
            list_concat(
                [], response_factors.held, participant_attributes.held, scenario_attributes.held
            ),
            [{{ quoted(name) }} {% if value is not none %}, {{ quoted(value) }} {% endif %}]
        )
    {% endfor %}
{% endmacro %}

{# A paper and its files may differ in a model's case, hyphens and spaces. #}
{% macro run_letters(run) -%} regexp_replace(lower({{ run }}), '[-_ ]', '', 'g') {%- endmacro %}
