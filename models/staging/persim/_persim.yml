sources:
  - name: persim
    schema: landed
    tables:
      - {name: people, identifier: persim_people, description: "One row per record."}
      - {name: demographics, identifier: persim_demographics, description: "One row per person and demographic item."}
      - {name: bfi, identifier: persim_bfi, description: "One row per person and BFI-10 item."}
      - {name: traits, identifier: persim_traits, description: "One row per person and Big Five score."}
      - {name: placements, identifier: persim_placements, description: "One row per person and object, with the answers as JSON."}
      - {name: entries, identifier: persim_entries, description: "One row per item of a ranked list, without the blank ones."}

models:
  - name: stg_persim__participants
    description: One row per person, with their attention check.
  - name: stg_persim__traits
    description: One row per person and Big Five score.
  - name: stg_persim__attributes
    description: One row per person and demographic item or BFI-10 answer.
  - name: stg_persim__scenarios
    description: One row per object.
  - name: stg_persim__candidates
    description: One row per object, task and item that anyone named. No order was published, so `position` is alphabetical.
  - name: stg_persim__responses
    description: One row per person, object and task. A list with no item is `empty`.
  - name: stg_persim__judgments
    description: One row per ranked item, and one per rating of rigidity.

unit_tests:
  - name: persim_entries_fold_into_one_candidate_at_the_better_rank
    model: stg_persim__judgments
    given:
      - input: source("persim", "placements")
        rows:
          - {rigidity: "4.0"}
      - input: source("persim", "entries")
        rows:
          - {task: cooccurrence, place: 1, entry: csv file, source_value: csv file}
          - {task: cooccurrence, place: 2, entry: cs__Tea, source_value: cs__Tea}
          - {task: cooccurrence, place: 3, entry: TEA, source_value: TEA}
          - {task: cooccurrence, place: 4, entry: other__Cup, source_value: other__Cup}
    expect:
      rows:
        - {candidate_id: csv file, rank: 1, rating: null, source_value: csv file}
        - {candidate_id: tea, rank: 2, rating: null, source_value: cs__Tea}
        - {candidate_id: cup, rank: 4, rating: null, source_value: other__Cup}
        - {candidate_id: self, rank: null, rating: 4, source_value: "4.0"}
