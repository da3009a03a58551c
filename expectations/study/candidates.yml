name: study.candidates
notes: Runs where dataset.yml gives `candidates` under `expect`.
meta:
  table: candidates
  parameters: select n from study_expected where measure = 'candidates'
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: {$PARAMETER: n}}
    meta: {check: candidates, kind: count}
