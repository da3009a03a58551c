"""Rows that a spreadsheet's owner added to the answers, such as totals."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
import pyarrow as pa

from ..totals import REMOVE_IT, Numbers, names_totals, statistic_in
from .export import Export
from .export_file import File

if TYPE_CHECKING:
    from .people import People

_CHECK = "fractions_among_whole_ratings"
_LAST_ROWS, _LAST_SUMMARIES, _MOST_SUMMARIES = 3, 8, 50


def may_be_totals(export: Export, row: int, column: str | None) -> bool:
    """Whether the row is labelled so, or holds the column's sum, or a number below all answers."""
    number, places = export.places["file"][row], export.places
    file, own = export.files[number], places.filter(file=number)["row"]
    at = row - own[0]
    if names_totals(cells[at].as_py() for cells in file.columns.values()):
        return True
    if column not in file.columns or len(own) <= _LAST_ROWS:
        return False
    numbers = pl.Series(file.columns[column]).str.strip_chars().cast(pl.Float64, strict=False)
    if numbers[at] is None:
        return False
    return bool(at >= len(own) - _LAST_ROWS or abs(numbers.sum() - 2 * numbers[at]) < 1e-6)


def find_summary_rows(people: "People", columns: Sequence[str], kept: pl.Series) -> list[int]:
    """The rows that sum up these columns of ratings. Each stops the build unless a rule has it."""
    export = people.export
    cells = export.cells(columns).with_columns(
        number=pl.col("cell").str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    )
    numbers = np.full((len(export), len(columns)), np.nan)
    numbers[cells["row"], cells["at"]] = cells["number"].to_numpy()
    numbers[~np.isfinite(numbers) | (abs(numbers) > 1e15)] = np.nan
    found: dict[int, str] = {}
    if people.are_columns:
        labelled = {at for at, name in enumerate(columns) if names_totals([name])}
        for at, statistic in _summaries(numbers.T, labelled.__contains__).items():
            heading = next(q.participant for q in people.questions if q.column == columns[at])
            who = people.names[heading or ""]
            text = f"the column of {who} holds the {statistic} of the other people's columns"
            people.landing.note_finding(_CHECK, f"{text}. If it is nobody's, `skip` it")
        return []
    start = 0
    for file in export.files:
        own = numbers[start : start + len(file.places)]
        summaries = _summaries(own, partial(_stands_apart, file, columns))
        found |= {start + at: statistic for at, statistic in summaries.items()}
        start += len(own)
    for row, statistic in found.items():
        if (who := people.rows["participant_id"][row]) is None or who in kept:
            text = f"{export.places_of([row])} holds the {statistic} of the other rows"
            people.landing.note_finding(_CHECK, f"{text}. {REMOVE_IT[:-1]}")
    return [] if _CHECK in people.confirmed else list(found)


def _summaries(rows: Numbers, stands_apart: Callable[[int], bool]) -> dict[int, str]:
    """Each summary's place. One stands at either end, or has fractions where few rows do."""
    filled = np.flatnonzero(~np.isnan(rows).all(axis=1)).tolist()
    fractions = np.flatnonzero((rows % 1 > 0).any(axis=1)).tolist()
    if len(fractions) > min(_MOST_SUMMARIES, len(filled) / 2):
        fractions = []
    found: dict[int, str] = {}
    for at in sorted({*filled[:1], *filled[-_LAST_SUMMARIES:], *fractions}):
        is_answer = np.ones(len(rows), bool)
        is_answer[[at, *found]] = False
        above = np.flatnonzero(is_answer[:at])
        # Subtotals each sum up the block of answers that ends just above them.
        top = max((row for row in found if len(above) and row < above[-1]), default=-1)
        is_answer[fractions] = False
        bases = [above, above[above > top]] if len(above) else [np.flatnonzero(is_answer)]
        for base in bases[: 2 if top >= 0 else 1]:
            # A wide survey has a thousand columns, and a few show that most rows match nothing.
            few = np.flatnonzero(~np.isnan(rows[at]))[:20]
            if statistic_in(rows[at, few], rows[:, few][base], stands_apart=True) and (
                name := statistic_in(rows[at], rows[base], stands_apart=stands_apart(at))
            ):
                found[at] = name
    return found


def _stands_apart(file: File, ratings: Sequence[str], at: int) -> bool:
    """Whether a row is labelled as a summary, or is the last and has no id or time as others do."""
    others = {name: cells for name, cells in file.columns.items() if name not in ratings}
    for cells in others.values():
        cell = cells[at].as_py()
        # In a column of states, other people have such a word too.
        if names_totals([cell]) and not _holds_words(cells):
            return True
    if not (first := next(iter(others.values()), None)) or at < len(first) - _LAST_ROWS:
        return False
    has_digits = pl.Series(first).str.contains(r"\d").fill_null(False)
    is_id = has_digits[:at].all() and pl.Series(first)[:at].is_unique().all() and at >= 5
    return bool(is_id and not has_digits[at:].any())


def _holds_words(cells: pa.ChunkedArray) -> bool:
    words = [cell for cell in cells.unique().to_pylist() if cell and not names_totals([cell])]
    return bool(words) and not any(map(str.isdigit, "".join(words)))
