name: persim.traits
notes: One row per person and Big Five score.
meta:
  table: participant_traits
expectations:
  - type: expect_column_values_to_be_between
    kwargs: {column: value, min_value: 0, max_value: 1}
    meta: {check: big_five, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: value}
    meta: {check: big_five, kind: rule}
