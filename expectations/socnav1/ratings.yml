name: socnav1.ratings
notes: One row per rating, as landed.
meta:
  table: socnav1_ratings
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 9280}
    meta: {check: judgments, kind: count}
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: rater, min_value: 12, max_value: 12}
    meta: {check: participants, kind: count}
  - type: expect_compound_columns_to_be_unique
    kwargs: {column_list: [rater, identifier]}
    meta: {check: rating_keys, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: identifier}
    meta: {check: rating_keys, kind: rule}
