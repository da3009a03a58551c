sources:
  - name: intersocial
    schema: landed
    tables:
      - {name: cases, identifier: intersocial_cases, description: "The case manifest."}
      - {name: questions, identifier: intersocial_questions, description: "Folds and groups from the question manifest, without its construction metadata."}
      - {name: categories, identifier: intersocial_categories, description: "Each behaviour's category."}
      - {name: models, identifier: intersocial_models, description: "The model inventory."}
      - {name: human, identifier: intersocial_human, description: "One row per human judgment."}
      - {name: validity, identifier: intersocial_validity, description: "The release's mask, one row per human response."}
      - {name: ai, identifier: intersocial_ai, description: "One row per AI judgment."}
      - {name: offers, identifier: intersocial_offers, description: "One row per scenario and candidate, in the order offered."}
      - {name: names, identifier: intersocial_names, description: "The behaviour id behind each id, name or alias in a scenario."}
      - {name: codes, identifier: intersocial_codes, description: "The meaning of each code in a label column. For `preferred`, the candidates that it marks."}

models:
  - name: stg_intersocial__labels
    description: One row per human or AI judgment, with its candidate's name and its codes translated.
  - name: stg_intersocial__participants
    description: One row per person, and one per model and persona.
  - name: stg_intersocial__scenarios
    description: One row per scenario, with its frozen fold and its group.
  - name: stg_intersocial__candidates
    description: One row per scenario and behaviour, in the order offered.
  - name: stg_intersocial__responses
    description: One row per participant and scenario. The release's mask says which of people's are valid.
  - name: stg_intersocial__judgments
    description: One row per response and behaviour, masked ones too.

unit_tests:
  - name: intersocial_flags_words_and_aliases_give_one_outcome
    model: stg_intersocial__labels
    given:
      - input: source("intersocial", "human")
        rows:
          - {scenario_id: Q, candidate: WAIT, fit: "1", unfit: "0", preferred: WAIT, source_row: 1}
          - {scenario_id: Q, candidate: GLANCE, fit: "1", unfit: "1", preferred: WAIT, source_row: 2}
          - {scenario_id: Q, candidate: GLANCE, source_row: 3}
      - input: source("intersocial", "ai")
        rows:
          - {scenario_id: Q, candidate: 瞄一眼, verdict: 不合适, preferred: "yes", source_row: 4}
      - input: source("intersocial", "names")
        rows:
          - {scenario_id: Q, candidate: WAIT, candidate_id: WAIT}
          - {scenario_id: Q, candidate: GLANCE, candidate_id: GLANCE}
          - {scenario_id: Q, candidate: 瞄一眼, candidate_id: GLANCE}
      - input: source("intersocial", "codes")
        rows:
          - {side: human, role: fit, code: "1", meaning: "true"}
          - {side: human, role: unfit, code: "1", meaning: "true"}
          - {side: human, role: unfit, code: "0", meaning: "false"}
          - {side: human, role: preferred, code: WAIT, meaning: WAIT}
          - {side: ai, role: verdict, code: 不合适, meaning: unfit}
          - {side: ai, role: preferred, code: "yes", meaning: GLANCE}
    expect:
      rows:
        - {source_row: 1, candidate_id: WAIT, outcome: fit, is_preferred: true}
        - {source_row: 2, candidate_id: GLANCE, outcome: unclear, is_preferred: false}
        - {source_row: 3, candidate_id: GLANCE, outcome: unclear, is_preferred: false}
        - {source_row: 4, candidate_id: GLANCE, outcome: unfit, is_preferred: true}
