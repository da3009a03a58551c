name: housekeep.scenarios
notes: One row per object and room.
meta:
  table: scenarios
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 4573}
    meta: {check: scenarios, kind: count}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: split, value_set: [test, train, val]}
    meta: {check: split, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: split}
    meta: {check: split, kind: rule}
