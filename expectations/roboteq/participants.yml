name: roboteq.participants
notes: One row per person.
meta:
  query: |
    select participant_id, count(trait) as traits
    from participants left join participant_traits using (participant_key)
    group by all
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 10}
    meta: {check: participants, kind: count}
  - type: expect_column_values_to_match_regex
    kwargs: {column: participant_id, regex: '^P(?:[1-9]|10)$'}
    meta: {check: participant_id, kind: count}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: traits, value_set: [9]}
    meta: {check: traits_per_participant, kind: rule}
