{#
    The one interval method: leave out each scenario group in turn, then each person, and add the
    two variances. Python renders this file with plain Jinja too, so it uses nothing of dbt's.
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

{# Half the interval's width, with Satterthwaite's degrees of freedom from n - 1 for each factor. #}
{% macro jackknife_margin(scenario_variance, n_scenarios, person_variance, n_people) -%}
    {%- set v_s = "case when %s > 1 then %s end" | format(n_scenarios, scenario_variance) %}
    {%- set v_p = "case when %s > 1 then %s end" | format(n_people, person_variance) %}
    {%- set total = "coalesce(%s + %s, %s, %s)" | format(v_s, v_p, v_s, v_p) %}
    {%- set part = "coalesce(pow(%s / %s, 2) / ((%s) - 1), 0)" %}
    {%- set by_scenario = part | format(v_s, total, n_scenarios) %}
    {%- set by_person = part | format(v_p, total, n_people) %}
    {%- set freedom = "1 / (%s + %s)" | format(by_scenario, by_person) %}
    case when {{ total }} = 0 then 0 else sqrt({{ total }}) * {{ student_t_975(freedom) }} end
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
