"""The neighbour predictors' scores, which the scoring SQL then scores like any run's."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from robopref.personalization import neighbour_weights
from robopref.personalization.answer_arrays import (
    Answers,
    Floats,
    Integers,
    Pairs,
    Shuffles,
    ranges,
)
from robopref.personalization.profiles import Profiles
from robopref.warehouse.task_formats import task_format

SEED = 0
MOST_SHUFFLES = 10
#: Shuffles times judgments. A shuffle of many answers has little noise, so fewer are needed.
MOST_SHUFFLED = 500_000
#: With more people than this, only a sample of them is predicted, as large as `_BUDGET` allows.
MOST_PEOPLE = 1000
FEWEST_SAMPLED = 200
_BUDGET = 25_000_000
#: A dataset with more tasks than this shares one task's work among them all.
MOST_TASKS = 20
#: The most pairs in hand at once, which bounds memory however many people there are.
CELLS = 300_000

SCHEMA = pa.schema(
    {
        "run_key": pa.int16(),
        "answer_key": pa.uint64(),
        "candidate_key": pa.int64(),
        "tie_order": pa.int32(),
        "target": pa.float64(),
        "verdict": pa.int8(),
        "score": pa.float64(),
    }
)
#: A `run_key` is one of these plus the draw: 0 for nearness, 1 for equal weights, then shuffles.
#: neighbour_sums.sql gives them their names, which would take longer to store than the scores.
_BY_ANSWERS, _BY_PROFILE = 100, 200


def neighbour_scores(
    answers: duckdb.DuckDBPyRelation,
    tasks: duckdb.DuckDBPyRelation,
    traits: duckdb.DuckDBPyRelation,
) -> pa.RecordBatchReader:
    """The scores of every task in `personal_answers`, as a stream, since they can be many."""
    listed = tasks.select("hash(dataset, task), dataset, format").fetchall()
    formats = {key: (dataset, name) for key, dataset, name in listed}
    profiles = Profiles(traits)
    rows = answers.order("task_key, scenario, person, slot").to_arrow_table()
    rows = rows.combine_chunks()
    runs = pc.run_end_encode(rows["task_key"].combine_chunks())
    keys, edges = runs.values.to_pylist(), [0, *runs.run_ends.to_pylist()]
    n_tasks = Counter(formats[key][0] for key in keys)

    def batches() -> Iterator[pa.RecordBatch]:
        for key, (first, end) in zip(keys, pairwise(edges), strict=True):
            dataset, name = formats[key]
            laid_out = Answers(rows[first:end], task_format(name))
            if laid_out.n_responses.max() > 1:
                traits = profiles.of(laid_out.participant_keys)
                for scores in task_scores(laid_out, traits, n_tasks[dataset]):
                    yield from scores.to_batches()

    return pa.RecordBatchReader.from_batches(SCHEMA, batches())


def task_scores(answers: Answers, profiles: Floats, n_tasks: int = 1) -> Iterator[pa.Table]:
    """Each predictor's scores with its own weights, with equal ones, and with its own shuffled."""
    # Unlike a Generator, RandomState promises the same stream in every version of NumPy.
    random = np.random.RandomState(SEED)
    n_pairs = np.bincount(answers.person, answers.n_responses[answers.scenario])
    share = 1 / n_tasks if n_tasks > MOST_TASKS else 1
    people = _predicted(answers.n_people, float(n_pairs.mean()), share, random)
    n_judgments = answers.n_rows[np.isin(answers.person, people)].sum()
    # Every shuffle is a copy of all the answers, of which a sample may be a small part.
    n_judgments = max(n_judgments, len(answers.slot) // 10)
    n_shuffles = np.clip(int(share * MOST_SHUFFLED) // n_judgments, 1, MOST_SHUFFLES)
    shuffles = answers.shuffled(random, n_shuffles)
    # Nearness by answers is learnt outside the group being predicted, so it takes a second group.
    has_other_groups = np.bincount(answers.member_person).max() > 1
    has_profile = np.asarray(~np.isnan(profiles).all(axis=1))
    span = float(np.ptp(answers.target)) or 1.0
    n_cells = (
        np.bincount(answers.member_person, answers.n_members[answers.member_group])
        + np.bincount(answers.person) * answers.width * shuffles.places.shape[1]
    )
    blocks = np.cumsum((n_pairs + n_cells + answers.n_people)[people]) // CELLS
    for block in np.split(people, np.flatnonzero(np.diff(blocks)) + 1):
        pairs = Pairs.of(answers, block)
        if has_other_groups:
            nearness = neighbour_weights.answer_weights(answers, pairs, span)
            yield _draws(answers, pairs, nearness, shuffles, _BY_ANSWERS)
        if has_profile.sum() > 1 and has_profile[block].any():
            if not has_profile[block].all():
                pairs = Pairs.of(answers, block[has_profile[block]])
            nearness = neighbour_weights.profile_weights(answers, pairs, profiles)
            yield _draws(answers, pairs, nearness, shuffles, _BY_PROFILE)


def _predicted(
    n_people: int, pairs_each: float, share: float, random: np.random.RandomState
) -> Integers:
    """Everyone, or of a crowd a fixed sample. Each is still predicted from all the others."""
    if n_people <= MOST_PEOPLE and share == 1:
        return np.arange(n_people)
    affordable = int(share * _BUDGET / (n_people + 4 * pairs_each))
    return np.sort(random.permutation(n_people)[: max(affordable, FEWEST_SAMPLED)])


def _draws(
    answers: Answers, pairs: Pairs, nearness: Floats, shuffles: Shuffles, predictor: int
) -> pa.Table:
    own_sums, *shuffled = weighted_sums(pairs, nearness, shuffles).transpose(1, 0, 2)
    equal_sums = _product(pairs, neighbour_weights.equal_weights(pairs), answers.matrix)
    score = _of_judged if answers.format.judges_every_candidate else _of_lists
    found = [score(answers, pairs, sums) for sums in (own_sums, equal_sums, *shuffled)]

    draw = np.repeat(np.arange(len(found), dtype=np.int16), [len(rows) for rows, _, _ in found])
    own, about, scores = map(np.concatenate, zip(*found, strict=True))
    columns = {
        "run_key": predictor + draw,
        "answer_key": answers.rows["answer_key"].take(own),
        "target": np.where(answers.slot[own] == answers.slot[about], answers.target[own], 0),
        "score": pa.array(scores, from_pandas=True),
    }
    # Only the formulas of a first choice read these, and NULL takes no time to store.
    for name, rows in (("candidate_key", about), ("tie_order", about), ("verdict", own)):
        is_read = answers.format.is_scored_by_first_choice
        columns[name] = answers.rows[name].take(rows) if is_read else pa.nulls(len(rows))
    return pa.table(columns, SCHEMA)


def weighted_sums(pairs: Pairs, weights: Floats, shuffles: Shuffles) -> Floats:
    """By response and order, the weighted sum of the other responses' rows."""
    shape = len(pairs.responses), shuffles.places.shape[1], -1
    sums = _product(pairs, weights, shuffles.matrix).reshape(shape)
    # One shuffle of a scenario serves everyone. Where it puts a person's own answer in another's
    # place, the answer that it put in theirs goes there instead, so only the others are shuffled.
    moved = _dense(shuffles.matrix[pairs.responses]).reshape(shape)
    misplaced = weights[
        (pairs.itself - pairs.responses)[:, None] + shuffles.places[pairs.responses]
    ]
    return np.asarray(sums + misplaced[..., None] * (moved - moved[:, :1]))


def _product(pairs: Pairs, weights: Floats, matrix: Any) -> Floats:
    edges, shape = np.append(pairs.first, len(weights)), (len(pairs.first), matrix.shape[0])
    return _dense(sparse.csr_array((weights, pairs.other, edges), shape) @ matrix)


def _dense(matrix: Any) -> Floats:
    return np.asarray(matrix.toarray() if sparse.issparse(matrix) else matrix)


def _of_judged(answers: Answers, pairs: Pairs, sums: Floats) -> tuple[Integers, Integers, Floats]:
    """The row of each score's answer, a row of its candidate, and the others' weighted mean."""
    n_rows = answers.n_rows[pairs.responses]
    rows = ranges(answers.first_row[pairs.responses], n_rows)
    at, slots = np.repeat(np.arange(len(n_rows)), n_rows), answers.slot[rows]
    return rows, rows, neighbour_weights.divide(sums[at, slots], sums[at, slots + answers.width])


def _of_lists(answers: Answers, pairs: Pairs, votes: Floats) -> tuple[Integers, Integers, Floats]:
    """As `_of_judged`, for the person's own first item and the three that weigh most."""
    third = np.sort(votes, axis=1)[:, -3:][:, :1]
    is_ahead = (votes >= third) & (votes > 0)
    is_kept = is_ahead.copy()
    is_kept[np.arange(len(votes)), answers.choice[pairs.responses]] = True
    at, slots = np.nonzero(is_kept)
    responses = pairs.responses[at]
    about = answers.row_of_slot[answers.scenario[responses], slots]
    scores = np.where(is_ahead[at, slots], votes[at, slots], np.nan)
    return answers.first_row[responses], about, scores
