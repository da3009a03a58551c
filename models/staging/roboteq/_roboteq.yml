sources:
  - name: roboteq
    schema: landed
    tables:
      - {name: scenarios, identifier: roboteq_scenarios, description: "One row per scenario."}
      - {name: actions, identifier: roboteq_actions, description: "One row per scenario and action A to F."}
      - {name: profiles, identifier: roboteq_profiles, description: "One row per participant."}
      - {name: traits, identifier: roboteq_traits, description: "One row per participant and profile dimension."}
      - {name: annotations, identifier: roboteq_annotations, description: "One row per participant and scenario."}
      - {name: selections, identifier: roboteq_selections, description: "One row per selected action."}
      - {name: images, identifier: roboteq_images, description: "One row per image, with its thumbnail."}

models:
  - name: stg_roboteq__answers
    description: One row per annotation, with its selected letters and whether it is an answer, an abstention or empty.
  - name: stg_roboteq__participants
    description: One row per person.
  - name: stg_roboteq__traits
    description: One row per person and profile dimension.
  - name: stg_roboteq__scenarios
    description: One row per scenario, with its question as the text.
  - name: stg_roboteq__images
    description: One row per scenario that has an image.
  - name: stg_roboteq__candidates
    description: One row per scenario and action. F is the abstention.
  - name: stg_roboteq__responses
    description: One row per person and scenario.
  - name: stg_roboteq__judgments
    description: One row per response and action, selected or not.

unit_tests:
  - name: roboteq_silence_and_abstention_are_not_a_no
    model: stg_roboteq__judgments
    given:
      - input: ref("stg_roboteq__answers")
        format: sql
        rows: |
          select 'd' as dataset, 's' as scenario_id, 'f' as source_file, 1 as source_row, *
          from (values ('P1', 'answered', ['A']), ('P2', 'abstained', ['F']), ('P3', 'empty', null))
            as answers (participant_id, status, letters)
      - input: source("roboteq", "actions")
        rows:
          - {dataset: d, scenario_id: s, action: A}
          - {dataset: d, scenario_id: s, action: F}
    expect:
      rows:
        - {participant_id: P1, candidate_id: A, outcome: selected}
        - {participant_id: P1, candidate_id: F, outcome: not_selected}
        - {participant_id: P2, candidate_id: A, outcome: no_preference}
        - {participant_id: P2, candidate_id: F, outcome: selected}
        - {participant_id: P3, candidate_id: A, outcome: no_answer}
        - {participant_id: P3, candidate_id: F, outcome: no_answer}
