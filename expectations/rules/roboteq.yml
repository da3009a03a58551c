- check: judgments_minus_landed_rows
  kind: rule
  difference: select (select count(*) from judgments) - 6 * (select count(*) from roboteq_annotations)

- check: selections_minus_landed_rows
  kind: rule
  difference: |
    select (select count(*) from judgments where outcome = 'selected')
        - (select count(*) from roboteq_selections)

# The card does not rule this out, so both are kept.
- check: abstention_beside_actions
  kind: inferred
  faults: |
    select participant_id || ' ' || scenario_id from roboteq_selections
    group by participant_id, scenario_id having count(*) > 1 and bool_or(action = 'F')
