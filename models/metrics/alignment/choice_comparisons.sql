{{ config(materialized="ephemeral") }}

with
    sides as (
        select
            models.panel_key,
            models.scenario_key,
            models.group_key,
            people.n_preferring as n_human,
            models.n_preferring as n_model,
            least(n_human, n_model) as n_matched,
            people.top_votes as human_top,
            models.top_votes as model_top,
            people.top_precedence as human_precedence,
            models.top_precedence as model_precedence,
            (people.pairwise_agreement + models.pairwise_agreement) / 2 as agreement_within
        from {{ ref("panels") }} as panels
        inner join {{ ref("scenario_tallies") }} as models using (panel_key)
        inner join
            {{ ref("scenario_tallies") }} as people
            on human_panel_key = people.panel_key
            and models.scenario_key = people.scenario_key
        where panels.participant_kind = 'llm' and n_matched > 0
    ),

    terms as (
        select
            *,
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
        from sides
        inner join {{ ref("paired_tallies") }} using (panel_key, scenario_key)
        where human_votes + model_votes > 0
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
