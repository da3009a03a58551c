{{ config(materialized="ephemeral") }}

{#- Unicode's classes for deciding whether a sigma ends a word. #}
{% set cased = "\\p{Lu}\\p{Ll}\\p{Lt}ªºⅠ-ⅿⒶ-ⓩ🄰-🅉🅐-🅩🅰-🆉" %}
{% set ignorable = "\\p{Mn}\\p{Me}\\p{Cf}\\p{Lm}\\p{Sk}''.:··՟״‘’․‧︓﹒﹕＇．：" %}

-- PerSim's card defines its examples in Python, and these match them character for character.
with
    placements as (
        select
            dataset,
            participant_key,
            scenario_key,
            max(source_row) as record_position,
            max(source_position) as object_position,
            max(responses.source_value) filter (task = 'rooms') as rooms,
            max(responses.source_value) filter (task = 'cooccurrence') as cooccurrence,
            max(responses.source_value) filter (task = 'rigidity') as rigidity
        from {{ ref("responses") }} as responses
        join {{ ref("participants") }} using (dataset, participant_key)
        left join {{ ref("judgments") }} using (dataset, response_key)
        where dataset = 'persim' and participant_kind = 'human'
        group by all
    ),
    -- Entries stay quoted as Python wrote them, since `to_json` spaces and escapes differently.
    entries as (
        select
            participant_key,
            scenario_key,
            unnest(regexp_extract_all(cooccurrence, '"(?:[^"\\]|\\.)*"')) as entry,
            unnest(range(json_array_length(cooccurrence)::bigint)) as place
        from placements
    ),
    -- Unlike DuckDB's `lower`, Python's keeps the dot of İ and knows the final sigma.
    folded as (
        select
            *,
            regexp_replace(
                replace(json_extract_string(entry, '$'), 'İ', 'i' || chr(775)),
                '([{{ cased }}][{{ ignorable }}]*)Σ([{{ ignorable }}]*(?:[^{{ cased }}{{ ignorable }}]|$))',
                '\1ς\2',
                'g'
            ) as spelling
        from entries
    ),
    neighbours as (
        select
            participant_key,
            scenario_key,
            string_agg(
                case
                    when regexp_matches(entry, '^"(cs|other)__')
                    then regexp_replace(entry, '^"(cs|other)__', '"')
                    else lower(to_json(spelling)::varchar)
                end,
                ', '
                order by place
            ) as neighbours
        from folded
        group by all
    ),
    personalities as (
        select participant_key, {{ persim_personality() }} as personality
        from {{ ref("participant_traits") }}
        where dataset = 'persim'
        group by all
    )
select
    dataset,
    participant_key,
    scenario_key,
    record_position,
    object_position,
    {{ persim_prompt() }} as prompt,
    concat(
        '{"rooms": ', rooms, ', "cooccurrence": [', neighbours, '], "rigidity": ', rigidity, '}'
    ) as completion
from placements
join {{ ref("scenarios") }} using (dataset, scenario_key)
join personalities using (participant_key)
left join neighbours using (participant_key, scenario_key)
