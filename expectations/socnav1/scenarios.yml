name: socnav1.scenarios
notes: One row per scene.
meta:
  query: |
    select count(response_key) as ratings
    from scenarios left join responses using (scenario_key)
    group by scenario_key
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 5735}
    meta: {check: scenarios, kind: count}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 2761
      row_condition: {type: comparison, column: {name: ratings}, operator: "==", parameter: 1}
    meta: {check: scenarios_rated_1_times, kind: count}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 2406
      row_condition: {type: comparison, column: {name: ratings}, operator: "==", parameter: 2}
    meta: {check: scenarios_rated_2_times, kind: count}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 565
      row_condition: {type: comparison, column: {name: ratings}, operator: "==", parameter: 3}
    meta: {check: scenarios_rated_3_times, kind: count}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 3
      row_condition: {type: comparison, column: {name: ratings}, operator: "==", parameter: 4}
    meta: {check: scenarios_rated_4_times, kind: count}
