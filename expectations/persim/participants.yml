name: persim.participants
notes: One row per person.
meta:
  query: |
    select
        participant_id,
        (select count(distinct scenario_key) from responses where participant_key = p.participant_key) as objects,
        (select count(*) from participant_traits where participant_key = p.participant_key) as traits,
        (
            select count(*) from participant_attributes
            where participant_key = p.participant_key and starts_with(attribute, 'bfi10_')
        ) as bfi_answers
    from participants as p
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 200}
    meta: {check: participants, kind: count}
  - type: expect_column_values_to_match_regex
    kwargs: {column: participant_id, regex: '^P(?:00[1-9]|0[1-9][0-9]|1[0-9][0-9]|200)$'}
    meta: {check: participant_id, kind: count}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: objects, value_set: [15]}
    meta: {check: objects_per_participant, kind: count}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: traits, value_set: [5]}
    meta: {check: traits_per_participant, kind: rule}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: bfi_answers, value_set: [10]}
    meta: {check: bfi_answers_per_participant, kind: rule}
