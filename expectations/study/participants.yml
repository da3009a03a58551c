name: study.participants
notes: Runs where dataset.yml gives `participants` under `expect`.
meta:
  table: participants
  parameters: select n from study_expected where measure = 'participants'
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: {$PARAMETER: n}}
    meta: {check: participants, kind: count}
