name: study.responses
notes: Runs where dataset.yml gives `responses` under `expect`.
meta:
  table: responses
  parameters: select n from study_expected where measure = 'responses'
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: {$PARAMETER: n}}
    meta: {check: responses, kind: count}
