name: roboteq.scenarios
notes: One row per scenario.
meta:
  query: |
    select any_value(path) as image, count(candidate_key) as n_candidates
    from scenarios left join candidates using (scenario_key) left join images using (scenario_key)
    group by scenario_key
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 1800}
    meta: {check: scenarios, kind: count}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 1800
      row_condition: {type: nullity, column: {name: image}, is_null: false}
    meta: {check: images, kind: count, skip_if_blank: true}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: n_candidates, value_set: [6]}
    meta: {check: candidates_per_scenario, kind: rule}
