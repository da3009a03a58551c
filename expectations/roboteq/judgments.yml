name: roboteq.judgments
notes: One row per person, scenario and action.
meta:
  table: judgments
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 108000}
    meta: {check: judgments, kind: count}
