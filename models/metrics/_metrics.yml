models:
  - name: dataset_overview
    description: One row per dataset, task and kind of participant, with how much data there is.
    config: &public {schema: main, contract: {enforced: true}}
    columns: &overview
      - &dataset {name: dataset, data_type: varchar, description: "The dataset, as in `datasets`."}
      - &task {name: task, data_type: varchar, description: "The task, as in `tasks`."}
      - &kind {name: participant_kind, data_type: varchar, description: "`human` or `llm`. The two are never mixed."}
      - {name: participants, data_type: bigint, description: "Those who were asked. NULL where answers cannot be traced to people."}
      - {name: scenarios, data_type: bigint, description: The scenarios that they were asked about.}
      - {name: responses, data_type: bigint, description: "All responses, valid or not."}
      - {name: valid_responses, data_type: bigint, description: The responses that metrics count.}
      - {name: judgments, data_type: bigint, description: The judgments of all responses.}

  - name: candidate_support
    description: One row per candidate, for people and for each model, with how well it is liked.
    config: *public
    columns:
      - *dataset
      - *task
      - *kind
      - &model {name: model, data_type: varchar, description: "The model, over all its personas. NULL for people."}
      - &scenario_id {name: scenario_id, data_type: varchar, description: "The scenario, as in `scenarios`."}
      - {name: candidate_id, data_type: varchar, description: "The candidate, as in `candidates`."}
      - &n_judging {name: n_responses, data_type: bigint, description: "Valid responses that judged it; in a ranking, all valid responses to the scenario."}
      - {name: preferred_share, data_type: double, description: The share of them that prefer it. NULL for multi-select and rating tasks.}
      - {name: positive_share, data_type: double, description: "The share of them that mark it fit, select it or rank it. NULL for ratings."}
      - &mean_rank {name: mean_rank, data_type: double, description: Its mean rank among those who ranked it or ranked it as fit.}
      - &mean_rating {name: mean_rating, data_type: double, description: "The mean rating, on the task's scale."}

  - name: category_preferences
    description: One row per category of candidates, for people and for each model.
    config: *public
    columns:
      - *dataset
      - *task
      - *kind
      - *model
      - {name: category, data_type: varchar, description: The publisher's grouping of candidates.}
      - {name: n_offered, data_type: bigint, description: "Offers, each one candidate of the category in one valid response."}
      - {name: preferred_share, data_type: double, description: The share of offers that were preferred.}
      - {name: positive_share, data_type: double, description: "The share of offers that were marked fit, selected or ranked."}
      - {name: choice_share, data_type: double, description: "The category's share of all first choices, however often it was offered."}
      - *mean_rating

  - name: scenario_agreement
    description: One row per scenario with a valid response, for people and for each model, with how much they agree.
    config: *public
    columns:
      - *dataset
      - *task
      - *kind
      - *model
      - *scenario_id
      - {name: scenario_text, data_type: varchar, description: The scenario's wording.}
      - &n_responses {name: n_responses, data_type: bigint, description: Valid responses.}
      - &n_preferring {name: n_preferring, data_type: bigint, description: Those with exactly one preferred candidate. 0 for multi-select and rating tasks.}
      - &n_candidates {name: n_candidates, data_type: bigint, description: "The scenario's candidates. With more of them, agreement by chance is lower."}
      - {name: top_candidate_id, data_type: varchar, description: The most preferred candidate. A tie goes to the lower position.}
      - &is_tied {name: is_tied, data_type: boolean, description: Whether another candidate is preferred as often.}
      - &plurality {name: plurality_share, data_type: double, description: "The top candidate's share of `n_preferring`. Inflated when that is small."}
      - &pairwise {name: pairwise_agreement, data_type: double, description: The chance that two different respondents prefer the same candidate.}
      - &entropy {name: entropy_bits, data_type: double, description: The entropy of the preferred choices. 0 is unanimity.}
      - &distinct {name: distinct_choices, data_type: bigint, description: The candidates that anyone prefers.}
      - &jaccard {name: mean_jaccard, data_type: double, description: "The mean overlap of two respondents' positive sets, leaving out pairs of empty sets."}
      - &rating_sd {name: rating_sd, data_type: double, description: "The sample standard deviation of a candidate's ratings, averaged over candidates."}

  - name: reliability
    description: One row per task and level of measurement, for people and for each model, with Krippendorff's alpha.
    config: *public
    columns: &reliability
      - *dataset
      - *task
      - *kind
      - *model
      - {name: level, data_type: varchar, description: "`nominal`, or for ratings `ordinal` and `interval`."}
      - {name: alpha, data_type: double, description: 1 is perfect agreement and 0 is chance.}
      - {name: n_units, data_type: bigint, description: "Units with two answers or more: candidates, or scenarios for choices and rankings."}
      - {name: note, data_type: varchar, description: Why alpha is NULL.}

  - name: model_alignment
    description: One row per task and model, with how close its personas are to the people.
    config: *public
    columns: &alignment
      - *dataset
      - *task
      - {name: model, data_type: varchar, description: "The model, over all its personas."}
      - {name: n_scenarios, data_type: bigint, description: "Scenarios where both sides have a first choice, or a valid response in a format without one."}
      - {name: top_choice_match, data_type: double, description: The share of scenarios where both sides have the same top candidate.}
      - {name: js_divergence, data_type: double, description: "The mean Jensen-Shannon divergence of the preferred choices, in bits. 0 is identical."}
      - {name: spearman, data_type: double, description: "The rank correlation over all candidates of mean rating, else of positive share."}
      - {name: matched_distinct_human, data_type: double, description: The distinct choices expected of people at the smaller side's sample size.}
      - {name: matched_distinct_model, data_type: double, description: The distinct choices expected of the model at that size.}
      - {name: n_pairs, data_type: bigint, description: "The candidates behind `spearman`."}

  - name: trait_associations
    description: One row per task, trait and per-person measure, with their rank correlation.
    config: *public
    columns:
      - *dataset
      - *task
      - &trait {name: trait, data_type: varchar, description: "The trait, as in `participant_traits`."}
      - &measure {name: measure, data_type: varchar, description: "`consensus_agreement`, `options_selected`, `abstention_rate`, or `mean_` and the name of a rating task."}
      - &rho {name: rho, data_type: double, description: Spearman's rho over people. NULL where either side is constant.}
      - &p_value {name: p_value, data_type: double, description: "Two-sided, from the t distribution. NULL below three people."}
      - {name: q_value, data_type: double, description: The p-value after Benjamini-Hochberg correction within the dataset.}
      - &n_participants {name: n_participants, data_type: bigint, description: The people behind the figure.}

  # What the views and `robopref score` read, in schema `internal`.
  - {name: computed_overview, description: "The rows of `dataset_overview`.", columns: *overview}
  - {name: computed_reliability, description: "The rows of `reliability`.", columns: *reliability}
  - {name: computed_alignment, description: "The rows of `model_alignment`.", columns: *alignment}

  - name: computed_associations
    description: "The rows of `trait_associations`, before the correction."
    columns: [*dataset, *task, *trait, *measure, *rho, *n_participants, *p_value]

  - name: panels
    description: "One row per task and panel: all the people, or all the personas of one model."
    columns:
      - &panel_key {name: panel_key, description: "Joins to `panels`, within this file only."}
      - *dataset
      - *task
      - &format {name: format, description: The task's format.}
      - *kind
      - *model

  - name: candidate_tallies
    description: One row per panel and candidate, counting valid responses.
    columns:
      - *panel_key
      - &scenario_key {name: scenario_key, description: "Joins to `scenarios`."}
      - &candidate_key {name: candidate_key, description: "Joins to `candidates`."}
      - &tie_order {name: tie_order, description: "The candidate's place in a tie: by position, then by id."}
      - *n_judging
      - &n_preferred {name: n_preferred, description: Responses that prefer it.}
      - {name: n_votes, description: Responses that prefer it and no other.}
      - {name: n_positive, description: "Responses that mark it fit, select it or rank it."}
      - {name: n_negative, description: Responses that mark it unfit or leave it unselected.}
      - {name: n_implausible, description: Responses that mark it implausible.}
      - *mean_rank
      - *mean_rating

  - name: computed_agreement
    description: "One row per panel and scenario, behind `scenario_agreement`."
    columns:
      - *panel_key
      - *scenario_key
      - *n_responses
      - *n_preferring
      - {name: n_with_positive, description: "Valid responses that mark fit, select or rank any option."}
      - *n_candidates
      - {name: top_candidate_key, description: The key of the most preferred candidate.}
      - *is_tied
      - *plurality
      - *pairwise
      - *entropy
      - *distinct
      - *jaccard
      - *rating_sd

  # Steps that are never published.
  - {name: panel_members, description: "One row per participant, with the model whose panel it joins."}
  - {name: ordered_candidates, description: "One row per candidate, with its place in a tie."}
  - {name: response_summaries, description: "One row per response, with its panel, its only first choice and its positive set."}
  - {name: rating_counts, description: "One row per panel, candidate and rating given."}
  - {name: set_overlaps, description: "One row per panel and scenario, with the mean Jaccard overlap."}
  - {name: nominal_alpha, description: "One row per panel of a task without ratings, with its alpha."}
  - {name: rating_alpha, description: "One row per panel of a rating task and level, with its alpha."}
  - {name: person_measures, description: "One row per task, person and measure of how they answer."}
  - {name: trait_correlations, description: "One row per task, trait and measure, with Spearman's rho."}
