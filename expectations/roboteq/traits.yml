name: roboteq.traits
notes: One row per person and trait. The loader takes the traits from here, in the card's order.
meta:
  table: participant_traits
expectations:
  - type: expect_column_values_to_be_between
    kwargs:
      column: value
      min_value: 1
      max_value: 7
      row_condition: &robot_trust
        type: comparison
        column: {name: trait}
        operator: IN
        parameter: [robot_trust]
    meta: {check: robot_trust, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: value, row_condition: *robot_trust}
    meta: {check: robot_trust, kind: rule}
  - type: expect_column_values_to_be_between
    kwargs:
      column: value
      min_value: 1
      max_value: 5
      row_condition: &big_five_and_autonomy
        type: comparison
        column: {name: trait}
        operator: IN
        parameter: [openness, conscientiousness, extraversion, agreeableness, neuroticism, autonomy]
    meta: {check: big_five_and_autonomy, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: value, row_condition: *big_five_and_autonomy}
    meta: {check: big_five_and_autonomy, kind: rule}
  - type: expect_column_values_to_be_between
    kwargs:
      column: value
      min_value: 0
      max_value: 4
      row_condition: &empathy
        type: comparison
        column: {name: trait}
        operator: IN
        parameter: [perspective_taking, empathic_concern]
    meta: {check: empathy, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: value, row_condition: *empathy}
    meta: {check: empathy, kind: rule}
