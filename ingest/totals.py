"""Rows that a spreadsheet's owner added to the answers: their mean, median, SD, sum or count.

Such a row is known by its values. Its label only adds weight, since SD is also South Dakota.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
REMOVE_IT = "If that row holds totals or averages and is nobody's, remove it from the file."
_WORDS = re.compile(
    r"(grand )?(totals?|sum|summe|gesamt|count|average|avg|mean|mittelwert|median|sd|std?dev):?",
    re.IGNORECASE,
)
_FEWEST_OTHERS = 3
#: A row is somebody's unless the chance of a person matching so well is below this.
_BY_CHANCE = 0.0005


def names_totals(cells: Iterable[str | None]) -> bool:
    return any(_WORDS.fullmatch(cell.strip()) for cell in cells if cell)


def statistic_in(row: Numbers, others: Numbers, *, stands_apart: bool) -> str | None:
    """Which statistic of the other rows every number of a row is. NaN is a blank.

    `stands_apart` says that the row has a label, or lacks what each person's row has.
    """
    usable = ~np.isnan(row) & ((~np.isnan(others)).sum(axis=0) >= _FEWEST_OTHERS)
    if not usable.any():
        return None
    row, others = row[usable], others[:, usable]
    steps = np.array([_last_digit(value) for value in row])
    # A fraction may have been rounded for show. A whole number has to be exact.
    margins = np.where(steps < 1, steps / 2, 0) + 1e-9
    for name, values in _statistics(others):
        if (abs(row - values) <= margins).all() and (
            stands_apart or _is_beyond_chance(row, others, steps)
        ):
            return name
    return None


def _statistics(rows: Numbers) -> Iterator[tuple[str, Numbers]]:
    yield "mean", np.nanmean(rows, axis=0)
    yield "median", np.nanmedian(rows, axis=0)
    yield "SD", np.nanstd(rows, axis=0, ddof=1)
    yield "SD", np.nanstd(rows, axis=0)
    yield "sum", np.nansum(rows, axis=0)
    yield "count", (~np.isnan(rows)).sum(axis=0).astype(float)


def _last_digit(value: float) -> float:
    return next((10.0**-n for n in range(6) if abs(round(value, n) - value) < 1e-9), 1e-6)


def _is_beyond_chance(row: Numbers, others: Numbers, steps: Numbers) -> bool:
    answers = others[~np.isnan(others)]
    if (row % 1 != 0).any() and (answers % 1 == 0).all():
        return True
    same = others == row
    spread = np.nanmax(others, axis=0) - np.nanmin(others, axis=0)
    share = same.sum(axis=0) / (~np.isnan(others)).sum(axis=0)
    chances = np.maximum(share, np.minimum(1, 2 * steps / (spread + steps)))
    # One person's answers go together, so a typical person matches the median of many columns.
    # The other rows show how many.
    is_unmatched = same.sum(axis=1).max() <= max(len(row) - 5, 0)
    return bool(is_unmatched and np.log(chances).sum() < np.log(_BY_CHANCE))
