sources:
  - name: warehouse
    database: warehouse
    schema: main
    tables:
      - {name: datasets, description: One row per known dataset.}
      - {name: judgment_details, description: "One row per judgment, with who made it and about what."}

models:
  - name: rating_habits
    description: One row per person and rating task, with how high and how widely they rate.
    columns:
      - name: participant_id
        data_tests: [not_null]
      - name: mean_rating
        description: On the task's own scale.
        data_tests: [not_null]
      - name: is_synthetic
        description: True for invented data, whose figures say nothing about people.
