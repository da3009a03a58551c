name: study.scenarios
notes: Runs where dataset.yml gives `scenarios` under `expect`.
meta:
  table: scenarios
  parameters: select n from study_expected where measure = 'scenarios'
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: {$PARAMETER: n}}
    meta: {check: scenarios, kind: count}
