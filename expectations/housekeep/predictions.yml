name: housekeep.predictions
notes: One row per published run and candidate.
meta:
  table: predictions
expectations:
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: run, min_value: 3, max_value: 3}
    meta: {check: runs, kind: count}
