name: persim.responses
notes: One row per person, object and task.
meta:
  table: responses
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 9000}
    meta: {check: responses, kind: count}
