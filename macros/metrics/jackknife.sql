{#
    The one interval method: leave out each scenario group in turn, then each person, and add the
    two variances.
#}
{#
    An aggregate over one factor's deletions: (n - 1) / n times their squared deviations. A
    deletion that leaves the figure undefined is passed over, so n is `count(left_out)`. The
    order makes the sum the same in every build.
#}
{% macro jackknife_variance(left_out) -%}
    (count({{ left_out }}) - 1) * var_pop({{ left_out }} order by {{ left_out }})
{%- endmacro %}

{#
    A query with a row for each value of `keys`, and the four columns that an interval takes.
    `deletions` has a figure's `value` without each level, which `is_person` or a scenario group.
#}
{% macro jackknife_spreads(deletions, keys) -%}
    select
        {{ keys }},
        max(variance) filter (not is_person) as scenario_variance,
        max(n_levels) filter (not is_person) as n_groups,
        max(variance) filter (is_person) as person_variance,
        max(n_levels) filter (is_person) as n_people
    from
        (
            select
                {{ keys }},
                is_person,
                {{ jackknife_variance("value") }} as variance,
                count(value) as n_levels
            from {{ deletions }}
            group by {{ keys }}, is_person
        )
    group by all
{%- endmacro %}

{#
    Two columns, the ends of the 95% interval, kept between `lowest` and `highest` (NULL for no
    limit). A factor with NULLs or with one level adds nothing, and with neither both are NULL.
#}
{% macro jackknife_interval(
    value,
    scenario_variance,
    n_scenarios,
    person_variance,
    n_people,
    lowest="null",
    highest="null",
    names=["ci_low", "ci_high"]
) -%}
    {%- set margin = jackknife_margin(scenario_variance, n_scenarios, person_variance, n_people) %}
    {{ clipped("(" ~ value ~ ") - " ~ margin, lowest, highest) }} as {{ names[0] }},
    {{ clipped("(" ~ value ~ ") + " ~ margin, lowest, highest) }} as {{ names[1] }}
{%- endmacro %}

{# Half the interval's width. #}
{% macro jackknife_margin(scenario_variance, n_scenarios, person_variance, n_people) -%}
    {%- set error = jackknife_error(scenario_variance, n_scenarios, person_variance, n_people) %}
    {%- set df = jackknife_freedom(scenario_variance, n_scenarios, person_variance, n_people) %}
    case when {{ error }} = 0 then 0 else {{ error }} * {{ student_t_975(df) }} end
{%- endmacro %}

{# The standard error. #}
{% macro jackknife_error(scenario_variance, n_scenarios, person_variance, n_people) -%}
    sqrt({{ summed_variance(scenario_variance, n_scenarios, person_variance, n_people) }})
{%- endmacro %}

{# Satterthwaite's degrees of freedom, from n - 1 for each factor. Not finite without an error. #}
{% macro jackknife_freedom(scenario_variance, n_scenarios, person_variance, n_people) -%}
    {%- set total = summed_variance(scenario_variance, n_scenarios, person_variance, n_people) %}
    {%- set v_s = factor_variance(scenario_variance, n_scenarios) %}
    {%- set v_p = factor_variance(person_variance, n_people) %}
    1 / (
        coalesce(pow({{ v_s }} / {{ total }}, 2) / (({{ n_scenarios }}) - 1), 0)
        + coalesce(pow({{ v_p }} / {{ total }}, 2) / (({{ n_people }}) - 1), 0)
    )
{%- endmacro %}

{% macro summed_variance(scenario_variance, n_scenarios, person_variance, n_people) -%}
    {%- set v_s = factor_variance(scenario_variance, n_scenarios) %}
    {%- set v_p = factor_variance(person_variance, n_people) %}
    coalesce({{ v_s }} + {{ v_p }}, {{ v_s }}, {{ v_p }})
{%- endmacro %}

{% macro factor_variance(variance, n_levels) -%}
    case when {{ n_levels }} > 1 then {{ variance }} end
{%- endmacro %}

{#
    Student's t at 97.5%, which SQL lacks, for any degrees of freedom from 1 up. Its logarithm is
    smooth in 1 / df, and this polynomial, a Chebyshev fit to SciPy's, is right to nine digits.
#}
{% macro student_t_975(df) -%}
    {%- set coefficients = [
        0.672926097941, 1.210364653616, 0.70758981346, 0.151914839864, -0.228377149602,
        -0.129500512536, 0.497625902007, -1.213383810333, 2.471937996963, -3.444722545434,
        3.210444249261, -2.001607646146, 0.809057999964, -0.19281515693, 0.020635703946
    ] %}
    exp(list_sum([c * pow({{ df }}, 1 - place) for c, place in {{ coefficients }}::double[]]))
{%- endmacro %}

{# `greatest` and `least` pass over NULL, which suits a missing limit but not a missing value. #}
{% macro clipped(value, lowest, highest) -%}
    case
        when {{ value }} is not null then least(greatest({{ value }}, {{ lowest }}), {{ highest }})
    end
{%- endmacro %}
