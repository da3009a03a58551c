name: roboteq.responses
notes: One row per person and scenario.
meta:
  table: responses
expectations:
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 3
      row_condition: {type: comparison, column: {name: status}, operator: "==", parameter: empty}
    meta: {check: empty_responses, kind: count}
