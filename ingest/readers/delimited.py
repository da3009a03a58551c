"""Delimited text, through the standard library's strict reader, in bounded memory.

That reader gives each row's line and refuses a stray quote, which DuckDB's and pyarrow's do not.
"""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from statistics import median_high

import pyarrow as pa
import pyarrow.compute as pc

from ..problems import Problems, place_of, refusal
from ..values import SPACES, canonical
from .text import FILL_IT, LONGEST, TextFile

MOST_TITLE_ROWS = 30
_MEND = "Mend that row, with quotes around any text that holds a separator, or get the file again."
_TOO_LONG = "a field is over the 16 MiB limit, or its quote is never closed"
_CAUSES = {
    "field limit": _TOO_LONG,
    "end of data": "the file ends inside a quote that opens in this row",
    "": "text follows a closing quote, or a quote is never closed",
}


@dataclass(frozen=True)
class Header:
    names: list[str]
    separator: str
    last_line: int
    title_rows: int
    #: Fields in each row: not as many as the names where either has empty ones at its end.
    width: int
    has_our_names: bool


class DelimitedFile:
    """`required` and `known` are the canonical names that the table must and may have."""

    def __init__(self, text: TextFile, known: Set[str], required: Set[str]) -> None:
        csv.field_size_limit(LONGEST)
        self._text = text
        # A file with no bare LF was converted whole, the breaks in its quoted text included.
        has_bare_lf = any(b.count("\n") > b.count("\r\n") for b in text.blocks())
        self._newline = "" if has_bare_lf else None
        self._start = list(itertools.islice(self._lines(), 1000))
        stated = re.fullmatch(r'"?sep=(.)"?[,;\t]*\s*', "".join(self._start[:1]), re.IGNORECASE)
        lines = ["", *self._start[1:]] if stated else self._start
        headers = [
            header
            for separator in (stated[1] if stated else ",;\t|")
            if (header := _header(lines, separator, known, required))
        ]
        if not headers:
            raise refusal(text.name, None, "the file is empty, or has no header", FILL_IT)
        self.header = min(
            headers, key=lambda h: (not h.has_our_names, h.width < 2, h.title_rows, -h.width)
        )
        self.names = self.header.names[: self.header.width]

    def batches(self) -> Iterator[pa.Table]:
        """Text columns `c0`, `c1` and so on, with the `source_line` on which each row starts."""
        header, problems, named = self.header, Problems(), len(self.names)
        above, width = header.last_line, header.width
        reader = csv.reader(
            itertools.islice(self._lines(), above, None),
            delimiter=header.separator,
            skipinitialspace=f"{header.separator} " in self._start[above - 1],
            strict=True,
        )
        line, is_done = above + 1, False
        while not is_done and not problems.are_many:
            cells: list[str] = []
            lines: list[int] = []
            first = line
            try:
                for row in itertools.islice(reader, 1 + 500_000 // width):
                    if len(row) == width and (width == named or not any(row[named:])):
                        cells += row
                        lines.append(line)
                    elif "".join(row).strip(SPACES):
                        cause = _misfit(len(row), named if len(row) == width else width)
                        problems.add(self._text.name, place_of(line), cause, _MEND)
                    line = above + reader.line_num + 1
            except csv.Error as error:
                cause = next(cause for sign, cause in _CAUSES.items() if sign in str(error))
                problems.add(self._text.name, place_of(line), cause, _MEND)
                # After a stray quote, nobody can tell where the next row starts.
                break
            is_done = line == first
            if lines:
                yield self._table(cells, lines)
        problems.stop_if_any()

    def _lines(self) -> Iterator[str]:
        blocks = (io.StringIO(block, self._newline) for block in self._text.blocks())
        return itertools.chain.from_iterable(blocks)

    def _table(self, cells: list[str], lines: list[int]) -> pa.Table:
        columns = {}
        for i in range(len(self.names)):
            column = pa.array(cells[i :: self.header.width], pa.string())
            sizes = pc.binary_length(column).to_numpy()
            # The reader's own limit counts characters, not bytes.
            if sizes.max() > LONGEST:
                raise refusal(self._text.name, place_of(lines[sizes.argmax()]), _TOO_LONG, _MEND)
            columns[f"c{i}"] = column if sizes.all() else pc.if_else(sizes > 0, column, None)
        return pa.table(columns | {"source_line": pa.array(lines, pa.int64())})


def _header(
    lines: Sequence[str], separator: str, known: Set[str], required: Set[str]
) -> Header | None:
    """The first row that has the table's columns or, where none has, the first that is full."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, ends = [], []
    # The strict reader reports a fault, with its line.
    with suppress(csv.Error):
        for row in itertools.islice(reader, 200):
            if any(cells := [cell.strip(SPACES) for cell in row]):
                rows.append(cells)
                ends.append(reader.line_num)
    if not rows:
        return None
    top = rows[:MOST_TITLE_ROWS]
    ours = [at for at, row in enumerate(top) if _has_names(row, known, required)]
    # The first cell does not count, since pandas and R leave their index unnamed.
    filled = [sum(map(bool, row[1:])) for row in rows]
    full = [at for at in range(len(top)) if filled[at] >= median_high(filled)]
    at = (ours or full or [0])[0]
    names, widths = rows[at], [len(row) for row in rows[at + 1 :]]
    width, named = len(names), max(i for i, name in enumerate(names, 1) if name)
    if widths and width not in widths and not any(any(row[named:]) for row in rows[at + 1 :]):
        width = max(named, median_high(widths))
    return Header(names, separator, ends[at], at, width, bool(ours))


def _has_names(row: Sequence[str], known: Set[str], required: Set[str]) -> bool:
    names = {canonical(cell[:200]) for cell in row if cell}
    return required <= names if required else len(names & known) >= max(2, len(names) / 2)


def _misfit(found: int, expected: int) -> str:
    length = "short" if found < expected else "long"
    return f"the row is too {length}: it has {found} fields, and the header has {expected}"
