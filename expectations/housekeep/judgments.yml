name: housekeep.judgments
notes: One row per judgment.
meta:
  table: judgments
expectations:
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 90480
      row_condition: {type: comparison, column: {name: outcome}, operator: "==", parameter: fit}
    meta: {check: fit_judgments, kind: count}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 130732
      row_condition: {type: comparison, column: {name: outcome}, operator: "==", parameter: unfit}
    meta: {check: unfit_judgments, kind: count}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 123108
      row_condition: {type: comparison, column: {name: outcome}, operator: "==", parameter: implausible}
    meta: {check: implausible_judgments, kind: count}
