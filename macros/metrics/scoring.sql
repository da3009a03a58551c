{#
    The one definition of each metric. The leaderboard, `robopref score`, the neighbour predictors
    and the tie ranges all come through these macros, which use nothing of dbt's.

    `scores` has a row for each run, answer and candidate: run_key, answer_key, candidate_key,
    score (NULL for none), and the candidate's tie_order, target and verdict as in
    `scored_judgments`. For a first choice it may leave out unscored candidates, and a row without a
    candidate_key is an item that nobody named. `answers` is `scored_answers`.

    A mark is one run's result on one answer, and a metric is sum(total) / sum(weight).
#}
{% macro marks(scores, answers) %}
    {% for of_kind in [first_choice_marks, label_marks, precision_marks, rating_marks] %}
        select *
        from ({{ of_kind(scores, answers) }})
        {% if not loop.last %}
            union all by name
        {% endif %}
    {% endfor %}
{% endmacro %}

{# The chance of being among the first `k`, behind `ahead` others and level with `tied` - 1. #}
{% macro top_credit(k, ahead, tied) -%}
    least(greatest(({{ k }} - ({{ ahead }})) / ({{ tied }}), 0), 1)
{%- endmacro %}

{% macro first_choice_marks(scores, answers) %}
    with
        benchmarks as (
            select
                run_key,
                answer_key,
                max(score) as top_score,
                max(score) filter (target = 1) as chosen_score
            from {{ scores }}
            semi join
                (select * from {{ answers }} where is_scored_by_first_choice) using (answer_key)
            group by all
        ),

        -- Where the chosen candidate has no score, its equals are those that have none either.
        -- They are counted as all that were offered, less those with a score.
        compared as (
            select
                *,
                case
                    when chosen_score is not null
                    then (score = chosen_score)::integer
                    when score is not null and candidate_key is not null
                    then -1
                end as equal
            from {{ scores }}
            inner join benchmarks using (run_key, answer_key)
            inner join (select answer_key, chosen_order from {{ answers }}) using (answer_key)
        ),

        counted as (
            select
                run_key,
                answer_key,
                top_score is not null as is_scored,
                (chosen_score is null)::integer as is_last,
                count(score) filter (score > chosen_score or chosen_score is null) as n_above,
                sum(equal) as equals,
                sum(equal) filter ({{ wins_tie() }}) as earlier_equals,
                sum(equal) filter (tie_order is not distinct from chosen_order) as level_equals,
                arg_min(verdict, tie_order) filter (score = top_score) as first_verdict,
                avg((verdict = 1)::integer) filter (score = top_score) as fit_share,
                avg((verdict = -1)::integer) filter (score = top_score) as unfit_share
            from compared
            group by all
        ),

        placed as (
            select
                *,
                is_last * n_offered + coalesce(equals, 0)::bigint as n_equal,
                n_above + is_last * n_earlier + coalesce(earlier_equals, 0)::bigint as n_ahead,
                is_last * n_level + coalesce(level_equals, 0)::bigint as n_tied
            from counted
            inner join {{ answers }} using (answer_key)
        )

    select
        run_key,
        answer_key,
        metric,
        case
            when not is_scored
            then (metric = 'reject')::integer
            when k is not null
            then {{ top_credit("k", "n_ahead", "n_tied") }}
            when metric = 'accept'
            then coalesce((first_verdict = 1)::integer, fit_share)
            when metric = 'reject'
            then coalesce((first_verdict = -1)::integer, unfit_share)
        end as total,
        1 as weight,
        is_scored,
        is_scored
        and case
            when k is not null
            then n_above < k and n_above + n_equal > k
            when metric = 'accept'
            then fit_share not in (0, 1)
            when metric = 'reject'
            then unfit_share not in (0, 1)
        end as is_tied
    from placed
    cross join
        (values ('top1', 1), ('top3', 3), ('accept', null), ('reject', null)) as metrics(metric, k)
    where k is not null or has_negative
{% endmacro %}

{# A candidate with a place in the given order comes before all that have none. #}
{% macro wins_tie() -%} tie_order < coalesce(chosen_order, tie_order + 1) {%- endmacro %}

{# To predict nothing where nothing was selected is right, so 0 / 0 counts as 1. #}
{% macro label_marks(scores, answers) %}
    with
        counted as (
            select
                run_key,
                answer_key,
                count(score) > 0 as is_scored,
                count(*) as n_labels,
                count(*) filter (score >= 0.5 and target = 1) as n_hits,
                -- An answer without any score is wrong on every label.
                case
                    when is_scored
                    then count(*) filter (coalesce(score >= 0.5, false) != (target = 1))
                    else n_labels
                end as n_errors
            from {{ scores }}
            semi join (select * from {{ answers }} where is_scored_as_set) using (answer_key)
            group by run_key, answer_key
        )

    select
        run_key,
        answer_key,
        metric,
        case
            when metric = 'f1'
            then coalesce(2 * n_hits / nullif(2 * n_hits + n_errors, 0), 1)
            when metric = 'micro_f1'
            then 2 * n_hits
            when metric = 'jaccard'
            then coalesce(n_hits / nullif(n_hits + n_errors, 0), 1)
            when metric = 'exact_match'
            then (n_errors = 0)::integer
            when metric = 'hamming'
            then n_errors / n_labels
        end as total,
        case when metric = 'micro_f1' then 2 * n_hits + n_errors else 1 end as weight,
        is_scored
    from counted
    cross join
        (values ('f1'), ('micro_f1'), ('jaccard'), ('exact_match'), ('hamming')) as metrics(metric)
{% endmacro %}

{% macro precision_marks(scores, answers) %}
    with
        -- Equal scores share one threshold, as in scikit-learn.
        thresholds as (
            select
                run_key,
                answer_key,
                score,
                count(*) as n,
                count(*) filter (target > 0.5) as n_correct,
                sum(n_correct) over down_to_here / sum(n) over down_to_here as precision_here
            from {{ scores }}
            semi join (select * from {{ answers }} where is_scored_by_precision) using (answer_key)
            group by run_key, answer_key, score
            window down_to_here as (partition by run_key, answer_key order by score desc nulls last)
        )

    select
        run_key,
        answer_key,
        'map' as metric,
        count(score) > 0 as is_scored,
        is_scored::integer
        * {{ exact_sum("n_correct * precision_here") }}
        / sum(n_correct) as total,
        1 as weight,
        is_scored and bool_or(n_correct not in (0, n)) as is_tied
    from thresholds
    group by run_key, answer_key
{% endmacro %}

{# Spearman's rho is no ratio of sums over answers, so a mark also carries the pair to rank. #}
{% macro rating_marks(scores, answers) %}
    select
        run_key,
        answer_key,
        'mae' as metric,
        coalesce(abs(score - target), 0) as total,
        (score is not null)::integer as weight,
        score is not null as is_scored,
        score,
        target as rating
    from {{ scores }}
    semi join (select * from {{ answers }} where has_rating) using (answer_key)
{% endmacro %}

{# A rating or a score in the unit of `scored_tasks`. #}
{% macro in_units(value) -%}(({{ value }} - origin) / unit) {%- endmacro %}

{# A mean rating in units, rounded so that equal means of different counts tie. #}
{% macro mean_in_units(total, n) -%}
    (round(({{ total }}) / nullif({{ n }}, 0), 10) + 0)
{%- endmacro %}

{# What one answer is about: a task of a scenario, or the one candidate that is rated. #}
{% macro question_key_of() -%}
    hash(scenario_key, task, case when has_rating then candidate_key end)
{%- endmacro %}

{% macro run_key_of(run) -%} hash(dataset, task, {{ run }}) {%- endmacro %}

{# `all` stands for every model, so a model of that name, or of the name it then gets, moves on. #}
{% macro persona_vote_name(model) -%}
    'persona_vote:' || regexp_replace({{ model }}, '^all( \(the model\))*$', '\0 (the model)')
{%- endmacro %}

{# Pearson's r from the columns `<of>_w`, `_x`, `_y`, `_xx`, `_yy` and `_xy`. NULL for a constant. #}
{% macro correlation_of_sums(of) -%}
    ({{ of }}_w * {{ of }}_xy - {{ of }}_x * {{ of }}_y)::double / nullif(
        sqrt(
            ({{ of }}_w * {{ of }}_xx - {{ of }}_x * {{ of }}_x)::double
            * ({{ of }}_w * {{ of }}_yy - {{ of }}_y * {{ of }}_y)::double
        ),
        0
    )
{%- endmacro %}

{# 1 where a higher value of the metric is better, and -1 where a lower one is. #}
{% macro direction_of(metric) -%}
    case when {{ metric }} in ('reject', 'hamming', 'mae') then -1 else 1 end
{%- endmacro %}
