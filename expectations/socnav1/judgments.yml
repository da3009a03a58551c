name: socnav1.judgments
notes: One row per rating. Its scale is in seeds/known_tasks.csv.
meta:
  table: judgments
  parameters: select scale_min, scale_max from tasks
expectations:
  - type: expect_column_values_to_be_between
    kwargs: {column: rating, min_value: {$PARAMETER: scale_min}, max_value: {$PARAMETER: scale_max}}
    meta: {check: rating, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: rating}
    meta: {check: rating, kind: rule}
