name: intersocial.ai_responses
notes: One row per model, persona and scenario.
meta:
  query: from responses join participants using (participant_key) where participant_kind = 'llm'
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 23520}
    meta: {check: ai_responses, kind: count, per_scale: 23520}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 23519
      row_condition: {type: comparison, column: {name: is_valid}, operator: "==", parameter: true}
    meta: {check: valid_ai_responses, kind: count, per_scale: 23520, roles: [ai_candidate.preferred]}
