{{ config(materialized="table", schema="scratch") }}

with
    terms as (
        select
            *,
            least(n_human, n_model) as n_matched,
            human_votes = human_top and precedence = human_precedence as is_human_top,
            model_votes = model_top and precedence = model_precedence as is_model_top,
            human_votes / n_human as p,
            model_votes / n_model as q,
            (
                case when p > 0 then p * log2(2 * p / (p + q)) else 0 end
                + case when q > 0 then q * log2(2 * q / (p + q)) else 0 end
            )
            / 2 as divergence,
            {{ chance_drawn("human_votes", "n_human", "n_matched") }} as human_drawn,
            {{ chance_drawn("model_votes", "n_model", "n_matched") }} as model_drawn
        from {{ ref("paired_tallies") }}
        where n_matched > 0 and human_votes + model_votes > 0
    )

select
    panel_key,
    scenario_key,
    group_key,
    n_matched,
    -- Where no order settles a tie, the chance that the two sides, drawing lots, agree.
    count(*) filter (is_human_top and is_model_top)
    / count(*) filter (is_human_top)
    / count(*) filter (is_model_top) as top_match,
    agreement_within - sum(human_votes * model_votes) / (n_human * n_model) as distance,
    {{ exact_sum("divergence") }} as divergence,
    {{ exact_sum("human_drawn") }} as human_drawn,
    {{ exact_sum("model_drawn") }} as model_drawn
from terms
group by panel_key, scenario_key, group_key, n_human, n_model, n_matched, agreement_within
