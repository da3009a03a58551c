name: intersocial.human_responses
notes: One row per person and scenario.
meta:
  query: |
    from responses join participants using (participant_key) where participant_kind = 'human'
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 4000}
    meta: {check: human_responses, kind: count}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 3830
      row_condition: {type: comparison, column: {name: is_valid}, operator: "==", parameter: true}
    meta:
      check: valid_human_responses
      kind: count
      roles: &mask
        - observation_validity.valid
        - observation_validity.excluded
        - observation_validity.exclusion_reason
        - human_labels.preferred
        - human_labels.unfit
        - human_labels.verdict
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 107
      row_condition: {type: comparison, column: {name: exclusion_reason}, operator: "==", parameter: no_unique_preferred}
    meta: {check: no_unique_preferred, kind: count, roles: *mask}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 63
      row_condition: {type: comparison, column: {name: exclusion_reason}, operator: "==", parameter: preferred_unfit}
    meta: {check: preferred_unfit, kind: count, roles: *mask}
