{{ config(materialized="table", schema="scratch") }}

{% set sums = ["n_ratings", "n_scored"] + rating_terms().keys() | list %}

with
    shown as (
        select hash(run_key, subset) as row_key, run_key, subset
        from {{ ref("run_subsets") }}
        where has_rating
    ),

    totals as (
        select shown.*, {% for name in sums %} sum({{ name }}) as {{ name }}, {% endfor %}
        from shown
        inner join {{ ref("rating_sums") }} using (row_key)
        where not is_person
        group by all
    ),

    totals_without_each as not materialized(
        select *, n_ratings - n_scored as n_unscored, true as has_scored
        from totals
        union all by name
        select
            run_key,
            subset,
            is_person,
            level_key,
            levels.n_scored > 0 as has_scored,
            {% for name in sums %} totals.{{ name }} - levels.{{ name }} as {{ name }}, {% endfor %}
        from {{ ref("rating_sums") }} as levels
        inner join totals using (row_key)
    )

{% for metric, formula in rating_formulas().items() %}
    select
        run_key,
        subset,
        '{{ metric }}' as metric,
        is_person,
        level_key,
        {{ formula.get("value", "mean") }} as value,
        n::bigint as n,
        n_unscored::bigint as n_unscored
    from
        (
            select
                *,
                {{ "n_ratings" if "chance" in formula else "n_scored" }} as n,
                {% if "total" in formula %}
                    ({{ metric }}_whole + {{ metric }}_bits / pow(2, 52)) / nullif(n, 0) as mean
                {% endif %}
            from totals_without_each
            {% if "chance" not in formula %} where has_scored {% endif %}
        )
    {% if not loop.last %}
        union all
    {% endif %}
{% endfor %}
