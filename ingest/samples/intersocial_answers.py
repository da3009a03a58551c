"""The invented InterSocialBench's answers: people who differ, and models that differ less."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import polars as pl

from .intersocial_cases import (
    BEHAVIOURS,
    BY_CATEGORY,
    CASES,
    GLANCE_ALIAS,
    NAMES,
    Cases,
    by_category,
    spread,
)

PEOPLE = 100
QUESTIONS_EACH = 40
FEWEST_PEOPLE, MOST_PEOPLE = 12, 28
HUMAN_ROWS = 41_003
# The first three are the 107 without a unique choice and the 63 that call it unfit.
ODD_RESPONSES = {"none_preferred": 61, "two_preferred": 46, "unfit": 63, "unclear": 48}

PERSONAS = ["".join(letters) for letters in product("EI", "SN", "TF", "JP")]
FIT, UNFIT, UNCLEAR = range(3)
VERDICTS = ("fit", "unfit", "unclear")
# Four for each verdict, in the order of VERDICTS.
REASONS = (
    ("合乎情境", "不会打扰", "显得贴心", '先观察, 再行动。\n对方像在说"来吧"'),
    ("太唐突", "帮不上忙", "时机不对", '对方说过"别吵",\n所以不合适'),
    ("看情况", "信息不足", "因人而异", "也许可以，也许不行。\n难说"),
)


def human_answers(rng: np.random.Generator, cases: Cases) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The labels, and the validity mask."""
    asked = _who_answers_what(rng, _people_per_case(rng, cases))
    person, case = np.nonzero(asked)
    taste = by_category(rng.normal(0, 0.5, (PEOPLE, len(BY_CATEGORY))))
    appeal = cases.appeal[case] + taste[person] + rng.normal(0, 0.55, (len(case), len(NAMES)))
    verdicts = _verdicts(appeal - rng.normal(0.3, 0.3, PEOPLE)[person, None])
    first, second = np.argsort(-appeal)[:, :2].T
    preferred = np.zeros(appeal.shape, bool)
    rows = np.arange(len(case))
    preferred[rows, first], verdicts[rows, first] = True, FIT

    kinds = np.repeat(list(ODD_RESPONSES), list(ODD_RESPONSES.values()))
    odd = rng.choice(rows, len(kinds), replace=False)
    none, two, unfit, unclear = (odd[kinds == kind] for kind in ODD_RESPONSES)
    preferred[none] = False
    preferred[two, second[two]], verdicts[two, second[two]] = True, FIT
    verdicts[unfit, first[unfit]] = UNFIT
    verdicts[unclear, first[unclear]] = UNCLEAR
    reasons = np.full(len(rows), None)
    reasons[none] = reasons[two] = "no_unique_preferred"
    reasons[unfit] = "preferred_unfit"

    responses = pl.DataFrame(
        {
            "participant_id": [f"H{index + 1:03}" for index in person],
            "case_id": pl.Series(cases.ids).gather(case),
        }
    )
    response, behaviour = _candidate_rows([cases.offered[index] for index in case])
    flags = {name: verdicts == code for code, name in enumerate(VERDICTS)}
    labels = responses[response].with_columns(
        pl.Series("mode_id", BEHAVIOURS).gather(behaviour),
        *(
            pl.Series(name, flag[response, behaviour], pl.Int8)
            for name, flag in (flags | {"preferred": preferred}).items()
        ),
    )
    reason = pl.Series(reasons.tolist(), dtype=pl.String)
    mask = responses.with_columns(valid=reason.is_null().cast(pl.Int8), exclusion_reason=reason)
    return labels, mask


def model_answers(seed: int, cases: Cases, model_ids: list[str]) -> Iterator[pl.DataFrame]:
    """One frame per model, so that memory does not grow with their number."""
    case, behaviour = _candidate_rows(cases.offered)
    persona = np.repeat(np.arange(len(PERSONAS)), len(case))
    case, behaviour = np.tile(case, len(PERSONAS)), np.tile(behaviour, len(PERSONAS))
    asked = pl.DataFrame(
        {
            "persona": pl.Series(PERSONAS).gather(persona),
            "question_id": pl.Series(cases.ids).gather(case),
        }
    )
    names, wordings = pl.Series([*NAMES, GLANCE_ALIAS]), pl.Series(np.ravel(REASONS))
    is_glance = behaviour == BEHAVIOURS.index("GLANCE")
    for index, model_id in enumerate(model_ids):
        rng = np.random.default_rng([seed, 2, index + 1])
        appeal = _model_appeal(rng, cases, index)
        is_best = behaviour == appeal.argmax(axis=2)[persona, case]
        verdict = _verdicts(appeal[persona, case, behaviour] - rng.normal(0.2, 0.3))
        # Now and then a model prefers what it did not call fit, which is still valid.
        verdict[is_best & (rng.random(len(case)) > 0.02)] = FIT
        if index == 0:
            is_best[rng.choice(np.flatnonzero(is_best))] = False
        uses_alias = is_glance & (rng.random(len(case)) < 0.3)
        wording = rng.choice(4, len(case), p=[0.33, 0.33, 0.32, 0.02])
        yield asked.select(
            pl.lit(model_id).alias("model_id"),
            pl.all(),
            candidate_name=names.gather(np.where(uses_alias, len(NAMES), behaviour)),
            verdict=pl.Series(VERDICTS).gather(verdict),
            preferred=pl.Series(is_best, dtype=pl.Int8),
            reason=wordings.gather(verdict * 4 + wording),
        )


def _model_appeal(rng: np.random.Generator, cases: Cases, index: int) -> np.ndarray:
    """Persona by scenario by behaviour. Models differ in bias, in error and in variety."""
    error, variety = 0.45 + 0.1 * (index % 7), 0.15 + 0.04 * (index * 3 % 7)
    bias = by_category(rng.normal(0, 0.35, len(BY_CATEGORY)))
    view = cases.appeal + bias + rng.normal(0, error, cases.appeal.shape)
    taste = by_category(rng.normal(0, variety, (len(PERSONAS), 1, len(BY_CATEGORY))))
    return np.asarray(view + taste + rng.normal(0, variety, (len(PERSONAS), *view.shape)))


def _verdicts(margin: np.ndarray) -> np.ndarray:
    return np.select([margin > 0, margin < -0.35], [FIT, UNFIT], UNCLEAR)


def _candidate_rows(offered: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """For every candidate of every list: the list's index, and the behaviour's."""
    return np.repeat(np.arange(len(offered)), [len(o) for o in offered]), np.concatenate(offered)


def _people_per_case(rng: np.random.Generator, cases: Cases) -> np.ndarray:
    """How many people answer each scenario, so that their rows come to the published count."""
    sizes = np.array([len(shown) for shown in cases.offered])
    ends = [FEWEST_PEOPLE, MOST_PEOPLE]
    rest = spread(rng, PEOPLE * QUESTIONS_EACH - sum(ends), CASES - len(ends), *ends)
    counts = np.concatenate([ends, rest])
    while missing := HUMAN_ROWS - counts @ sizes:
        # Moving a person to a scenario of another size changes the rows and nothing else.
        source, target = rng.integers(len(ends), CASES, 2)
        is_closer = abs(missing - (sizes[target] - sizes[source])) < abs(missing)
        if is_closer and counts[source] > FEWEST_PEOPLE and counts[target] < MOST_PEOPLE:
            counts[source] -= 1
            counts[target] += 1
    return counts


def _who_answers_what(rng: np.random.Generator, counts: np.ndarray) -> np.ndarray:
    """Person by scenario. Asking the least busy people first leaves everyone equally busy."""
    asked = np.zeros((PEOPLE, CASES), bool)
    for case in rng.permutation(CASES):
        asked[np.argsort(asked.sum(axis=1) + rng.random(PEOPLE))[: counts[case]], case] = True
    return asked
