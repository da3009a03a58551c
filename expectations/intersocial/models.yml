name: intersocial.models
notes: One row per model.
meta:
  query: |
    select count(*) as personas
    from participants
    where participant_kind = 'llm'
    group by split_part(participant_id, '|', 1)
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 7}
    meta: {check: models, kind: count, per_scale: 7}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: personas, value_set: [16]}
    meta: {check: personas_per_model, kind: count}
