name: study.judgments
notes: Runs where dataset.yml gives `judgments` under `expect`.
meta:
  table: judgments
  parameters: select n from study_expected where measure = 'judgments'
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: {$PARAMETER: n}}
    meta: {check: judgments, kind: count}
