name: roboteq.annotations
notes: One row per person and scenario, as landed.
meta:
  table: roboteq_annotations
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 18000}
    meta: {check: responses, kind: count}
  - type: expect_compound_columns_to_be_unique
    kwargs: {column_list: [participant_id, scenario_id]}
    meta: {check: annotation_keys, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: participant_id}
    meta: {check: annotation_keys, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: scenario_id}
    meta: {check: annotation_keys, kind: rule}
