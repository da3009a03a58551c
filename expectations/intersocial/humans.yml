name: intersocial.humans
notes: One row per person.
meta:
  query: |
    select count(distinct scenario_key) as questions
    from participants left join responses using (participant_key)
    where participant_kind = 'human'
    group by participant_key
expectations:
  - type: expect_column_values_to_be_in_set
    kwargs: {column: questions, value_set: [40]}
    meta: {check: questions_per_human, kind: count}
