# Likely names of columns and codes, the likeliest first. Case, spacing and punctuation are ignored.
roles:
  participant: [participant_id, participant, pid, respondent_id, respondent, subject_id, subject,
    user_id, user, annotator_id, annotator, rater_id, rater, worker_id, person_id, person, uid,
    participant_code, anon_id, pseudonym, 被试编号, 被试, 被试id, 参与者编号, 参与者, 参与者id, 受访者,
    受访者编号, 用户id, (key), id]
  scenario: [case_id, question_id, scenario_id, scenario, case, qid, scene_id, question, identifier,
    场景编号, 场景id, 题目编号, 题号, 问题编号, 场景, 题目, 问题, (key), id]
  candidate: [mode_id, candidate_id, behavior_id, behaviour_id, action_id, option_id, candidate,
    candidate_name, mode, mode_name, behavior, behaviour, behavior_name, action, action_name, option,
    候选编号, 行为编号, 候选行为, 候选动作, 候选, 行为, 动作, 选项, (key), id]
  name: [name, name_zh, zh_name, name_cn, chinese_name, candidate_name, behavior_name,
    behaviour_name, mode_name, action_name, label_zh, label, zh, text, candidate_text, 名称, 中文名,
    中文名称, 行为名称, 候选名称]
  candidates: [candidates, feasible_candidates, feasible_actions, candidate_ids, feasible_modes,
    feasible_behaviors, candidate_actions, actions, options, modes, behaviors, 候选, 候选行为, 可行动作,
    候选列表]
  text: [scenario_text, text, scenario_zh, text_zh, scenario_text_zh, case_text, question_text,
    scene_text, scenario_description, scenario, description, question, scene, situation, context,
    prompt, background, setting, event, trigger, 场景描述, 场景文本, 场景, 题干, 题目, 描述, 背景, 情境, 事件]
  wording: [text, candidate_text, text_zh, action_text, option_text, behavior_text, behaviour_text,
    candidate_text_zh, wording, description, description_zh, desc, action_description, content, 文本,
    候选文本, 描述, 内容]
  observation: [observation_id, observation, obs_id, response_id]
  verdict: [verdict, judgment, judgement, label, fit_label, fit_status, appropriateness, suitability,
    assessment, rating, decision, status, 判断, 判定, 评价, 标签, 适合度, 适当性]
  fit: [fit, is_fit, fit_flag, marked_fit, appropriate, is_appropriate, suitable, is_suitable,
    acceptable, 合适, 适合, 恰当, 是否合适, 是否适合]
  unfit: [unfit, is_unfit, unfit_flag, marked_unfit, not_fit, inappropriate, is_inappropriate,
    unsuitable, is_unsuitable, unacceptable, 不合适, 不适合, 不恰当, 是否不合适]
  unclear: [unclear, is_unclear, unclear_flag, unclear_or_unmarked, unclear_unmarked, unmarked,
    is_unmarked, unsure, uncertain, 不确定, 不清楚, 不明确, 未标记]
  preferred: [preferred, is_preferred, preferred_choice, preferred_flag, preferred_mode_id,
    preferred_candidate_id, preferred_candidate, preferred_mode, preferred_action, preferred_id,
    preference, is_best, best, best_choice, top_choice, is_top, most_preferred, favorite, favourite,
    chosen, is_chosen, choice, selected, is_selected, 首选, 是否首选, 最佳, 最合适, 最优, 偏好, 首选行为]
  valid: [valid, is_valid, validity, valid_preferred, valid_preferred_choice, preferred_valid,
    valid_choice, valid_observation, include, included, usable, keep, 有效, 是否有效]
  excluded: [excluded, is_excluded, exclude, invalid, is_invalid, masked, 排除, 是否排除, 无效]
  exclusion_reason: [exclusion_reason, exclusion_reasons, exclude_reason, invalid_reason, reason,
    exclusion, 排除原因, 无效原因, 原因]
  model: [model_id, export_id, model_export_id, export_model_id, model, model_key, llm, llm_id,
    model_name, 模型编号, 模型id, 模型, id]
  model_name: [model_name, reported_model_name, author_reported_model_name, author_reported_name,
    reported_name, display_name, name, model, 模型名称, 名称]
  persona: [persona, persona_id, personality, personality_condition, personality_type, mbti,
    mbti_type, condition, 人格, 人格类型, 性格, 人设]
  reason: [reason, rationale, explanation, justification, 理由, 原因, 解释]
  fold: [fold, eval_fold, evaluation_fold, paper_fold, cv_fold, 折]
  group: [scenario_group, group_id, group, scenario_group_id, group_key, split_group, cv_group,
    cluster_id, cluster, family, 分组, 场景组, 组]
  category: [category, category_name, category_en, behavior_category, behaviour_category,
    category_id, category_zh, class, 类别, 分类, 行为类别]
  score: [score]
  demographics: [demographics, demographic]
  bfi10: [bfi10_responses, bfi10]
  big5: [big5_vector, big5, big_five]
  placement: [placement, placements]
  attention_check: [attention_check_passed, passed_attention_check]
  image: [image_path, image]
  question: [question]
  actions: [actions, candidate_actions, options]
  selected_actions: [selected_actions]
  openness: [O, openness, openness_to_experience, 开放性]
  conscientiousness: [C, conscientiousness, 尽责性]
  extraversion: [E, extraversion, extroversion, 外向性]
  agreeableness: [A, agreeableness, 宜人性]
  neuroticism: [N, neuroticism, 神经质]
  robot_trust: [RT, robot_trust, trust_in_robots, trust, 机器人信任]
  autonomy: [AU, autonomy, need_for_autonomy, autonomy_preference]
  perspective_taking: [PT, perspective_taking]
  empathic_concern: [EC, empathic_concern, empathetic_concern]

words:
  fit: [fit, fits, appropriate, suitable, acceptable, accept, 合适, 适合, 恰当, 适当, 可接受]
  unfit: [unfit, not_fit, inappropriate, unsuitable, unacceptable, reject, 不合适, 不适合, 不恰当,
    不适当, 不可接受]
  unclear: [unclear, unmarked, unclear_or_unmarked, unclear_unmarked, unsure, uncertain, neutral,
    不确定, 不清楚, 不明确, 未标记, 未标注, 说不清]
  valid: [valid, ok, included, include, keep, 有效]
  invalid: [invalid, excluded, exclude, drop, 无效, 排除]
  # Parts of the name of a field that is about a scenario's making, and that nobody was shown.
  metadata: [note, comment, remark, design, focal, rationale, provenance, source, author, category,
    group, version, licen, 备注, 设计, 来源, 类别]
  # Words that may stand beside a trait's name without changing what it is.
  beside_a_trait: [score, scores, mean, avg, average, value, level, trait, dim, dimension, scale,
    personality, big, five, big5, bigfive, bfi, bfi10, iri, empathy]
  nothing: [none, "null", na, nan, 无]
