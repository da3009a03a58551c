name: intersocial.human_labels
notes: One row per human judgment, as landed.
meta:
  table: intersocial_human
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 41003}
    meta: {check: human_judgments, kind: count}
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: participant_id, min_value: 100, max_value: 100}
    meta: {check: humans, kind: count, roles: [human_labels.participant]}
  - type: expect_compound_columns_to_be_unique
    kwargs: {column_list: [participant_id, scenario_id, candidate]}
    meta: {check: human_judgment_keys, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: participant_id}
    meta: {check: human_judgment_keys, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: scenario_id}
    meta: {check: human_judgment_keys, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: candidate}
    meta: {check: human_judgment_keys, kind: rule}
