"""Settling a delimited file's separator and header from its start."""

import csv
import io
import re
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass

from ..values import SPACES, canonical

_ROWS = 200
_MOST_TITLE_ROWS = 30


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    header: list[str]
    #: Fields in each row: more or fewer than the header's where either has empty ones at its end.
    width: int
    header_lines: int
    title_rows: int
    space_before_quote: bool


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    last_line: int

    @property
    def filled(self) -> set[int]:
        return {i for i, cell in enumerate(self.cells) if cell}

    def count(self, known: Set[str]) -> int:
        return len({canonical(cell[:200]) for cell in self.cells} & known)


def settle(start: str, known: Set[str]) -> Dialect | None:
    """The likeliest reading, or None where no row can be a header. `known` are likely names."""
    first = start.split("\n", 1)[0]
    if stated := re.fullmatch(r'"?sep=(.)"?[,;\t]*\r?', first, re.IGNORECASE):
        readings = [_read(start, stated[1], known, skip=1)] if stated[1].isascii() else []
    else:
        readings = [_read(start, delimiter, known, skip=0) for delimiter in ",;\t|"]
    ranked = [reading for reading in readings if reading]
    return max(ranked, key=lambda reading: reading[0])[1] if ranked else None


def _read(
    start: str, delimiter: str, known: Set[str], skip: int
) -> tuple[tuple[bool, int, float, int], Dialect] | None:
    rows = _rows(start, delimiter, skip)
    if not rows:
        return None
    usual = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    at = _header_row(rows, usual, known)
    header, body = rows[at], rows[at + 1 :]
    named = max(header.filled) + 1
    widths = Counter(len(row.cells) for row in body)
    width = len(header.cells)
    if body and not widths[width]:
        other = widths.most_common(1)[0][0]
        if other >= named and not any(max(row.filled) >= named for row in body):
            width = other
    steady = (widths[width] + 1) / (len(body) + 1)
    spaced = f"{delimiter} " in start.split("\n", header.last_line)[header.last_line - 1]
    dialect = Dialect(delimiter, header.cells, width, header.last_line, at, spaced)
    return (named > 1 and steady > 0.5, header.count(known), round(steady, 1), named), dialect


def _rows(start: str, delimiter: str, skip: int) -> list[_Row]:
    reader = csv.reader(io.StringIO(start, "\n"), delimiter=delimiter, skipinitialspace=True)
    rows: list[_Row] = []
    while len(rows) < _ROWS:
        try:
            cells = [cell.strip(SPACES) for cell in next(reader)]
        except (StopIteration, csv.Error):
            # The strict reader reports a fault, with its line.
            break
        if any(cells) and reader.line_num > skip:
            rows.append(_Row(cells, reader.line_num))
    return rows


def _header_row(rows: list[_Row], width: int, known: Set[str]) -> int:
    """The first row that names every column with data, or that is made of likely names."""
    top = rows[:_MOST_TITLE_ROWS]
    by_shape = by_name = None
    for at, row in reversed(list(enumerate(top))):
        below = Counter(i for later in rows[at + 1 :] for i in later.filled)
        used = {i for i, n in below.items() if 2 * n > len(rows) - at - 1}
        if len(row.filled) >= min(2, width):
            # pandas leaves its index column unnamed.
            if used - {0} <= row.filled:
                by_shape = at
            if row.count(known) >= max(min(2, width), len(row.filled) / 2):
                by_name = at
    if by_name is None or by_shape is None:
        return by_name or by_shape or 0
    is_title = by_name - by_shape <= 3 and rows[by_shape].count(known) < 2
    return by_name if by_name <= by_shape or is_title else by_shape
