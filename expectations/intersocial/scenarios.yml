name: intersocial.scenarios
notes: One row per scenario.
meta:
  query: |
    select fold, scenario_group, humans, count(fold) over (partition by fold) as fold_size
    from scenarios
    join (
        select scenario_key, count(*) filter (participant_kind = 'human') as humans
        from scenarios left join (responses join participants using (participant_key)) using (scenario_key)
        group by all
    ) using (scenario_key)
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 210}
    meta: {check: scenarios, kind: count}
  - type: expect_column_values_to_be_between
    kwargs: {column: humans, min_value: 12, max_value: 28}
    meta: {check: humans_per_question, kind: count}
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: fold, min_value: 5, max_value: 5}
    meta: {check: folds, kind: count, roles: [question_manifest.fold]}
  - type: expect_column_values_to_be_in_set
    kwargs: {column: fold_size, value_set: [42]}
    meta: {check: scenarios_per_fold, kind: count, roles: [question_manifest.fold]}
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: scenario_group, min_value: 123, max_value: 123}
    meta: {check: groups, kind: count, roles: [question_manifest.group], skip_if_blank: true}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: scenario_group}
    meta: {check: scenarios_without_group, kind: inferred}
