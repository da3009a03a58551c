# The steps behind `personalization_gain` and `personalization_by_scenario`. None is published.
models:
  - {name: personal_answers, description: "One row per answer of an identified person and candidate, numbered for the neighbour predictors."}
  - {name: neighbour_scores, description: "One row per predictor, draw of its weights, answer and candidate, with its score. The hundreds of `run_key` number the predictor, and the rest the draw."}
  - {name: neighbour_sums, description: "One row per task, predictor, kind of weights and metric, for each person and for each scenario, with the sums of its marks."}
