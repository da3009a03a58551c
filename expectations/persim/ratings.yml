name: persim.ratings
notes: One row per rating of rigidity. Its scale is in seeds/known_tasks.csv.
meta:
  query: from judgments where outcome = 'rated'
  parameters: |
    select generate_series(scale_min::int, scale_max::int) as levels from tasks where task = 'rigidity'
expectations:
  - type: expect_column_values_to_be_in_set
    kwargs: {column: rating, value_set: {$PARAMETER: levels}}
    meta: {check: rigidity, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: rating}
    meta: {check: rigidity, kind: rule}
