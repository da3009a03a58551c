"""The rows of `personalization_gain`."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from robopref.quoting import literal
from robopref.scoring import bootstrap, neighbours
from robopref.scoring.batches import Batch, at_seats, batches, blocks
from robopref.scoring.bootstrap import Floats
from robopref.scoring.marking import marker
from robopref.scoring.metrics import LOWER_IS_BETTER

SCHEMA = pa.schema(
    {
        **dict.fromkeys(["dataset", "task", "predictor", "metric"], pa.string()),
        **dict.fromkeys(["value", "gain", "ci_low", "ci_high"], pa.float64()),
        "n_participants": pa.int64(),
    }
)


@bootstrap.one_blas_thread()
def gains(answers: duckdb.DuckDBPyRelation, traits: duckdb.DuckDBPyRelation) -> pa.Table:
    """Every task's rows, from `personal_answers` and `participant_traits`."""
    rows = []
    tasks = answers.select("dataset, task, format, span").distinct().order("all").fetchall()
    for dataset, task, task_format, span in tasks:
        own = answers.filter(f"dataset = {literal(dataset)} and task = {literal(task)}")
        columns = own.select("* exclude (dataset, task, format, span)").fetchnumpy()
        _, first_rows, people = np.unique(columns["person"], return_index=True, return_inverse=True)
        laid_out = list(batches(columns, people, len(first_rows)))
        if all(batch.people.shape[1] == 1 for batch in laid_out):
            continue
        profiles = _profiles(traits, dataset, columns["participant_key"][first_rows].tolist())
        for row in _figures(_sums(laid_out, profiles, task_format, span)):
            rows.append(dict(zip(SCHEMA.names, (dataset, task, *row), strict=True)))
    return pa.Table.from_pylist(rows, SCHEMA)


def _profiles(traits: duckdb.DuckDBPyRelation, dataset: str, keys: list[int]) -> Floats:
    """People by traits, NaN where one is missing."""
    people = {key: index for index, key in enumerate(keys)}
    own = traits.filter(f"dataset = {literal(dataset)}").select("trait, participant_key, value_01")
    columns: dict[str, Floats] = defaultdict(lambda: np.full(len(keys), np.nan))
    for trait, key, value in own.order("trait").fetchall():
        if key in people:
            columns[trait][people[key]] = value
    return np.array(list(columns.values())).reshape(-1, len(keys)).T


def _sums(
    laid_out: list[Batch], profiles: Floats, task_format: str, span: float
) -> dict[tuple[str, str], Floats]:
    """Per predictor and metric: totals and weights, by real or shuffled, by person."""
    n_people = len(profiles)
    has_profile = np.count_nonzero(~np.isnan(profiles), axis=1) > 0
    sums: dict[tuple[str, str], Floats] = defaultdict(lambda: np.zeros((2, 2, n_people)))
    for block in blocks(n_people):
        by_answers = neighbours.AnswerDistances(block, n_people, laid_out, task_format, span)
        weigh = {"consensus": neighbours.equal_weights, "answer_neighbours": by_answers.weights}
        if has_profile.sum() > 1:
            weigh["profile_neighbours"] = neighbours.profile_distances(block, profiles).weights
        for batch in laid_out:
            seats, is_real = batch.seats_of(block)
            if not is_real.any():
                continue
            people, mark = at_seats(batch.people, seats), marker(task_format, batch, seats)
            for predictor, weights_of in weigh.items():
                counts = is_real & (has_profile[people] | (predictor != "profile_neighbours"))
                weights, shuffled = weights_of(batch, seats), predictor != "consensus"
                for draw, scores in enumerate(
                    neighbours.predictions(batch, seats, weights, shuffled)
                ):
                    for metric, parts in mark(scores).items():
                        for into, part in zip(sums[predictor, metric], parts, strict=True):
                            added = np.bincount(people.ravel(), (part * counts).ravel(), n_people)
                            into[min(draw, 1)] += added
    return sums


def _figures(sums: dict[tuple[str, str], Floats]) -> Iterator[tuple[Any, ...]]:
    for (predictor, metric), (totals, weights) in sorted(sums.items()):
        counted = weights[0] > 0
        n_people = int(counted.sum())
        if not n_people:
            yield predictor, metric, None, None, None, None, 0
            continue
        real, shuffled = bootstrap.ratios(totals[:, counted], weights[:, counted])
        gain = shuffled - real if metric in LOWER_IS_BETTER else real - shuffled
        (figures,) = bootstrap.summaries(gain[None], n_people)
        yield predictor, metric, bootstrap.figure(real[0]), *figures, n_people
