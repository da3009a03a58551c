models:
- name: personalization_gain
  description: One row per task, predictor and metric, with what weighting similar people adds.
  config:
    schema: main
    contract: {enforced: true}
  columns:
  - {name: dataset, data_type: varchar, description: 'The dataset, as in `datasets`.'}
  - {name: task, data_type: varchar, description: 'The task, as in `tasks`.'}
  - {name: predictor, data_type: varchar, description: '`consensus`, `profile_neighbours` or `answer_neighbours`.'}
  - {name: metric, data_type: varchar, description: 'What is measured. Lower is better for `reject`, `hamming` and `mae`.'}
  - {name: value, data_type: double, description: The metric's value.}
  - {name: gain, data_type: double, description: The improvement over the same weights shuffled; positive is better for every metric. NULL for `consensus`.}
  - {name: ci_low, data_type: double, description: The low end of the gain's 95% bootstrap interval over participants.}
  - {name: ci_high, data_type: double, description: The high end of that interval.}
  - {name: n_participants, data_type: bigint, description: The people behind the figure.}
- name: leaderboard
  description: One row per task, run, subset and metric, scored against valid human responses.
  config:
    schema: main
    contract: {enforced: true}
  columns:
  - {name: dataset, data_type: varchar, description: 'The dataset, as in `datasets`.'}
  - {name: task, data_type: varchar, description: 'The task, as in `tasks`.'}
  - {name: run, data_type: varchar, description: 'A baseline, or a model whose scores the release ships.'}
  - {name: subset, data_type: varchar, description: '`all`, a split''s name, or `fold_` and a fold.'}
  - {name: metric, data_type: varchar, description: 'What is measured. Lower is better for `reject`, `hamming` and `mae`.'}
  - {name: value, data_type: double, description: The metric's value.}
  - {name: ci_low, data_type: double, description: The low end of a 95% bootstrap interval over scenario groups. NULL with a single group.}
  - {name: ci_high, data_type: double, description: The high end of that interval.}
  - {name: n, data_type: bigint, description: 'The responses behind the value; scenarios for `map`, and scored ratings for `mae` and `spearman`.'}
  - {name: n_unscored, data_type: bigint, description: 'Those without any score. They take the worst value, or for `mae` and `spearman` are left out of `n`.'}
- name: object_rooms
  description: One row per dataset, household object and room, with how strongly people place it there.
  config:
    schema: main
    contract: {enforced: true}
  columns:
  - {name: dataset, data_type: varchar, description: 'The dataset, as in `datasets`.'}
  - {name: task, data_type: varchar, description: 'The task, as in `tasks`.'}
  - {name: object, data_type: varchar, description: 'The object, under Housekeep''s name where both datasets have it.'}
  - {name: room, data_type: varchar, description: 'The room, under Housekeep''s name where both datasets have it.'}
  - {name: share, data_type: double, description: 'In PerSim, the share that ranks the room first. In Housekeep, the share that finds any fit place in it.'}
  - {name: mean_rigidity, data_type: double, description: 'The object''s mean rigidity from 1 to 5, the same for each of its rooms. NULL in Housekeep.'}
  - {name: n_responses, data_type: bigint, description: Valid responses.}
- name: published_figures
  description: One row per figure that a publisher reports, beside the one computed here.
  config:
    schema: main
    contract: {enforced: true}
  columns:
  - {name: dataset, data_type: varchar, description: 'The dataset, as in `datasets`.'}
  - {name: figure, data_type: varchar, description: 'The figure''s name, such as `roberta-cm map test`.'}
  - {name: published, data_type: double, description: 'The publisher''s value, a percentage as a fraction.'}
  - {name: decimals, data_type: integer, description: The decimal places that it is published to.}
  - {name: computed, data_type: double, description: The value in this warehouse's metric views.}
  - {name: computed_low, data_type: double, description: The lowest value that any rule for ties gives. NULL where ties play no part.}
  - {name: computed_high, data_type: double, description: The highest value that any rule for ties gives.}
  - {name: delta, data_type: double, description: Computed minus published.}
  - {name: status, data_type: varchar, description: '`matches`, `differs`, `synthetic`, `not_loaded` or `not_computed`.'}
  - {name: source, data_type: varchar, description: Where the figure is published.}
- name: computed_personalization
  description: The rows of `personalization_gain`.
  columns:
  - {name: dataset, data_type: varchar, description: 'The dataset, as in `datasets`.'}
  - {name: task, data_type: varchar, description: 'The task, as in `tasks`.'}
  - {name: predictor, data_type: varchar, description: '`consensus`, `profile_neighbours` or `answer_neighbours`.'}
  - {name: metric, data_type: varchar, description: 'What is measured. Lower is better for `reject`, `hamming` and `mae`.'}
  - {name: value, data_type: double, description: The metric's value.}
  - {name: gain, data_type: double, description: The improvement over the same weights shuffled; positive is better for every metric. NULL for `consensus`.}
  - {name: ci_low, data_type: double, description: The low end of the gain's 95% bootstrap interval over participants.}
  - {name: ci_high, data_type: double, description: The high end of that interval.}
  - {name: n_participants, data_type: bigint, description: The people behind the figure.}
- name: computed_leaderboard
  description: The rows of `leaderboard`.
  columns:
  - {name: dataset, data_type: varchar, description: 'The dataset, as in `datasets`.'}
  - {name: task, data_type: varchar, description: 'The task, as in `tasks`.'}
  - {name: run, data_type: varchar, description: 'A baseline, or a model whose scores the release ships.'}
  - {name: subset, data_type: varchar, description: '`all`, a split''s name, or `fold_` and a fold.'}
  - {name: metric, data_type: varchar, description: 'What is measured. Lower is better for `reject`, `hamming` and `mae`.'}
  - {name: value, data_type: double, description: The metric's value.}
  - {name: ci_low, data_type: double, description: The low end of a 95% bootstrap interval over scenario groups. NULL with a single group.}
  - {name: ci_high, data_type: double, description: The high end of that interval.}
  - {name: n, data_type: bigint, description: 'The responses behind the value; scenarios for `map`, and scored ratings for `mae` and `spearman`.'}
  - {name: n_unscored, data_type: bigint, description: 'Those without any score. They take the worst value, or for `mae` and `spearman` are left out of `n`.'}
- name: answer_key
  description: One row per sheet and candidate. A sheet holds the human answers that one set of scores is marked against.
  columns:
  - {name: dataset, data_type: varchar, description: 'The dataset, as in `datasets`.'}
  - {name: task, data_type: varchar, description: 'The task, as in `tasks`.'}
  - {name: format, description: The task's format.}
  - {name: scenario_key, description: Joins to `scenarios`.}
  - {name: sheet_key, description: 'With `is_personal`, the sheet''s key.'}
  - {name: is_personal, description: 'True for one person''s response, false for responses pooled.'}
  - {name: participant_key, description: Whose response it is. NULL where they are pooled.}
  - {name: candidate_key, description: Joins to `candidates`.}
  - {name: n_responses, description: The responses on the sheet.}
  - {name: n_preferred, description: Responses that prefer it.}
  - {name: n_positive, description: Responses that mark it fit or select it.}
  - {name: n_negative, description: Responses that mark it unfit.}
  - {name: rating, description: The person's rating.}
  - {name: tie_order, description: 'The candidate''s place in a tie: by position, then by id.'}
- name: baseline_sums
  description: One row per row of `leaderboard`, with the sums that the bootstrap draws from.
  columns:
  - {name: dataset, data_type: varchar, description: 'The dataset, as in `datasets`.'}
  - {name: task, data_type: varchar, description: 'The task, as in `tasks`.'}
  - {name: run, data_type: varchar, description: 'A baseline, or a model whose scores the release ships.'}
  - {name: subset, data_type: varchar, description: '`all`, a split''s name, or `fold_` and a fold.'}
  - {name: metric, data_type: varchar, description: 'What is measured. Lower is better for `reject`, `hamming` and `mae`.'}
  - {name: n, data_type: bigint, description: 'The responses behind the value; scenarios for `map`, and scored ratings for `mae` and `spearman`.'}
  - {name: n_unscored, data_type: bigint, description: 'Those without any score. They take the worst value, or for `mae` and `spearman` are left out of `n`.'}
  - {name: clusters, description: 'Each cluster''s total and weight, or for `spearman` its pairs of score and rating.'}
- name: tie_ranges
  description: One row per published run and metric, with its range over all rules for ties.
  columns:
  - {name: dataset, data_type: varchar, description: 'The dataset, as in `datasets`.'}
  - {name: task, data_type: varchar, description: 'The task, as in `tasks`.'}
  - {name: run, data_type: varchar, description: 'A baseline, or a model whose scores the release ships.'}
  - {name: metric, data_type: varchar, description: 'What is measured. Lower is better for `reject`, `hamming` and `mae`.'}
  - {name: low, description: The value when every tie lowers it.}
  - {name: high, description: The value when every tie raises it.}
- {name: personal_targets, description: 'One row per scored response and candidate, with the answer as a number.'}
- {name: personal_answers, description: 'The personal targets of identified people, numbered for the neighbour predictors.'}
- {name: baseline_predictions, description: 'One row per run and candidate, and for `consensus` per person, with its score.'}
- {name: baseline_sheet_scores, description: 'One row per run, sheet and metric.'}
