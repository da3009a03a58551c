name: intersocial.ai_judgments
notes: One row per AI judgment, as landed.
meta:
  table: intersocial_ai
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 240240}
    meta: {check: ai_judgments, kind: count, per_scale: 240240}
