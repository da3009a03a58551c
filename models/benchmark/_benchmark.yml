models:
  - name: benchmark
    description: >-
      One row per track, task, run and metric of the benchmark, for the baselines, the published
      models and each built-in run that was asked all of the task's questions.
    config: {schema: main, contract: {enforced: true}}
    columns:
      - {name: track, data_type: varchar, description: "`people` asks how people answer as a whole, and `person` how one of them does."}
      - {name: dataset, data_type: varchar, description: "The dataset, or `overall` for the mean over the loaded ones, each counting once."}
      - {name: task, data_type: varchar, description: "The task, as in `tasks`. NULL for `overall`."}
      - {name: run, data_type: varchar, description: "A model's name, or the baseline `blind` or `own_history`."}
      - {name: metric, data_type: varchar, description: "`people_equivalent` and `spearman_of_means`, or `personal_gain`."}
      - {name: value, data_type: double, description: "Higher is better. Overall, `people_equivalent` is a geometric mean."}
      - {name: ci_low, data_type: double, description: "The lower end of the 95% interval. NULL where the data set no limit."}
      - {name: ci_high, data_type: double, description: The upper end. NULL where the data set no limit.}
      - {name: n, data_type: bigint, description: "The scenarios, or in the track `person` the held-out answers."}
      - {name: n_unscored, data_type: bigint, description: "How many of them lack an answer, and count as a random one."}
      - {name: run_kind, data_type: varchar, description: "`baseline`, `published` or `own`."}

  - name: benchmark_answers
    description: One row per human response that the benchmark scores or shows as an example.
    columns:
      - {name: dataset, description: "The dataset, as in `datasets`."}
      - {name: task, description: The task that is asked.}
      - {name: role, description: "`people` is scored in that track, and `held_out` in the track `person`, where `own` and a stranger's `others` are the examples."}
      - {name: place, description: "The place of its scenario or question in the sample, or among a person's examples, from 1."}
      - {name: person_key, description: The participant to answer for. NULL in the track `people`.}
      - {name: scenario_key, description: Joins to `scenarios`.}
      - {name: response_key, description: Joins to `responses`.}

  - name: benchmark_replies
    description: >-
      One row per judgment, or per invalid reply, of the built-in runs of the track `person`. Their
      names end in whose examples they show.

  - name: personal_gains
    description: One row per task of the track `person` and run.
