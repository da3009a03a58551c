name: intersocial.candidates
notes: One row per scenario and behaviour offered in it.
meta:
  table: candidates
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 2145}
    meta: {check: candidates, kind: count}
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: candidate_id, min_value: 18, max_value: 18}
    meta: {check: behaviours, kind: count}
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: category, min_value: 7, max_value: 7}
    meta: {check: categories, kind: count, roles: [behavior_categories.category], skip_if_blank: true}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: category}
    meta: {check: candidates_without_category, kind: inferred}
