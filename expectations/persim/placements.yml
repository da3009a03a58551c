name: persim.placements
notes: One row per person and object, as landed.
meta:
  table: persim_placements
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 3000}
    meta: {check: placements, kind: count}
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: object, min_value: 15, max_value: 15}
    meta: {check: objects, kind: count}
  - type: expect_compound_columns_to_be_unique
    kwargs: {column_list: [participant_id, object]}
    meta: {check: placement_keys, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: participant_id}
    meta: {check: placement_keys, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: object}
    meta: {check: placement_keys, kind: rule}
