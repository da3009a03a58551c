# The steps behind `leaderboard`, in order. None is published: `robopref score` makes them again
# from the core tables, for the tasks in hand.
models:
  # What people answered.
  - {name: scored_tasks, description: "One row per task, with what its format can do and the unit of its ratings."}
  - {name: scored_candidates, description: "One row per candidate of a scored scenario, with its question and its place in a tie, NULL where no order is given."}
  - {name: listed_responses, description: "One row per run of the user's and human response to what it was asked."}
  - name: scored_judgments
    description: >-
      One row per answer and candidate. An answer is what one mark is given for: a response, a single
      rating, or a scenario's majority. `target` is the answer as a number, and `verdict` is 1 for fit
      and -1 for unfit.
  - {name: scored_answers, description: "One row per answer, with what was offered and the answer that stands for all like it."}

  # What each run predicts.
  - {name: persona_votes, description: "One row per model of the release, and for all together, and candidate, with its score."}
  - {name: reply_votes, description: "One row per run of the user's, person that it answers for, and candidate, with its score."}
  - {name: training_frequency, description: "One row per held-out candidate, scored by its id's record in the training scenarios."}
  - {name: run_scores, description: "One row per run and candidate, and per person where the run is personal, with its score."}
  - {name: reference_scores, description: "One row per answer and candidate for `consensus` and `constant`, with its score."}
  - {name: scored_runs, description: "One row per task and run, baselines included."}

  # How well it does.
  - {name: run_marks, description: "One row per run, answer and metric."}
  - {name: subset_answers, description: "One row per subset and answer, with its scenario group and person."}
  - {name: run_subsets, description: "One row per run and subset that it is shown under."}
  - {name: jackknife_levels, description: "One row per subset, scenario group or person, and answer that is left out with it."}
  - {name: ranked_marks, description: "One row per run, subset and rating, with its error and the ranks of the score and the rating."}
  - {name: level_sums, description: "One row per run, metric and level, with the sums of its marks."}
  - {name: deletions, description: "One row per row of `leaderboard` and level that the jackknife leaves out."}
