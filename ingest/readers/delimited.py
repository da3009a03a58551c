"""Delimited text, through the standard library's strict reader, in bounded memory.

That reader gives each row's line and refuses a stray quote, which DuckDB's and pyarrow's do not.
"""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from statistics import median_high

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..problems import InputError, Problems, place_of, refusal, shown
from ..totals import REMOVE_IT, names_totals
from ..values import SPACES, canonical
from .text import FILL_IT, LONGEST, TextFile

MOST_TITLE_ROWS = 30
#: Characters that are read for one batch.
_BATCH = 1 << 20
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
    #: Fields in each row: not as many as the names where every row ends early, or goes on empty.
    width: int
    has_our_names: bool
    splits_most_rows: bool


class DelimitedFile:
    """`required` and `known` are the canonical names that the table must and may have."""

    def __init__(self, text: TextFile, known: Set[str], required: Set[str]) -> None:
        csv.field_size_limit(LONGEST)
        self._text, self._characters = text, 0
        # A file with no bare LF was converted whole, the breaks in its quoted text included.
        has_bare_lf = any(b.count("\n") > b.count("\r\n") for b in text.blocks())
        self._newline = "" if has_bare_lf else None
        self._start = list(_up_to(self._lines(), 1 << 18))
        stated = re.fullmatch(r'"?sep=([^"\r\n])"?[,;\t]*\s*', "".join(self._start[:1]), re.I)
        lines = ["", *self._start[1:]] if stated else self._start
        headers = [
            header
            for separator in (stated[1] if stated else ",;\t|")
            if (header := _header(lines, separator, known, required))
        ]
        if not headers:
            raise refusal(text.name, None, "the file is empty, or has no header", FILL_IT)
        self.header = max(
            headers, key=lambda h: (h.has_our_names, h.splits_most_rows, -h.title_rows, h.width)
        )
        if self.header.title_rows >= MOST_TITLE_ROWS:
            raise too_many_titles(text.name, place_of(self.header.last_line))
        names, width = self.header.names, self.header.width
        #: The names at the header's end that no row reaches. Their columns are blank.
        self.lacking = [name for name in names[width:] if name]
        self.names = names if self.lacking else names[:width]

    def batches(self) -> Iterator[pa.Table]:
        """Text columns `c0`, `c1` and so on, with the `source_line` on which each row starts."""
        header, problems = self.header, Problems()
        above, width = header.last_line, header.width
        named = min(width, len(self.names))
        reader = csv.reader(
            itertools.islice(self._lines(), above, None),
            delimiter=header.separator,
            skipinitialspace=f"{header.separator} " in self._start[above - 1],
            strict=True,
        )
        line, cells, lines = above + 1, list[str](), list[int]()
        try:
            for row in reader:
                if len(row) == width and (width == named or not any(row[named:])):
                    cells += row
                    lines.append(line)
                    if self._characters > _BATCH:
                        yield self._table(cells, lines)
                        cells, lines, self._characters = [], [], 0
                elif "".join(row).strip(SPACES):
                    model = "the other rows have" if self.lacking else "the header has"
                    cause = _misfit(row, named if len(row) == width else width, model)
                    fix = REMOVE_IT if names_totals(row) else _MEND
                    problems.add(self._text.name, place_of(line), cause, fix)
                    if problems.are_many:
                        break
                line = above + reader.line_num + 1
        except csv.Error as error:
            # This ends the reading: after a stray quote, nobody can tell where a row starts.
            cause = next(cause for sign, cause in _CAUSES.items() if sign in str(error))
            problems.add(self._text.name, place_of(line), cause, _MEND)
        problems.stop_if_any()
        if lines:
            yield self._table(cells, lines)

    def _lines(self) -> Iterator[str]:
        def counted(block: str) -> io.StringIO:
            self._characters += len(block)
            return io.StringIO(block, self._newline)

        self._characters = 0
        return itertools.chain.from_iterable(map(counted, self._text.blocks()))

    def _table(self, cells: list[str], lines: list[int]) -> pa.Table:
        values, width = pa.array(cells, pa.string()), self.header.width
        sizes = pc.binary_length(values).to_numpy()
        # The reader's own limit counts characters, not bytes.
        if sizes.max() > LONGEST:
            place = place_of(lines[sizes.argmax() // width])
            raise refusal(self._text.name, place, _TOO_LONG, _MEND)
        by_column = np.arange(len(cells)).reshape(-1, width).T.ravel()
        values = values.take(pa.array(by_column, mask=sizes[by_column] == 0))
        columns = {
            f"c{i}": values.slice(i * len(lines), len(lines))
            for i in range(min(width, len(self.names)))
        }
        columns |= {f"c{i}": pa.nulls(len(lines), "string") for i in range(width, len(self.names))}
        return pa.table(columns | {"source_line": pa.array(lines, pa.int64())})


def too_many_titles(file: str, place: str | None) -> InputError:
    cause = f"the title rows above this header are over the limit of {MOST_TITLE_ROWS - 1}"
    return refusal(file, place, cause, "Delete the rows above the header.")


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
    # The first cell does not count, since pandas and R leave their index unnamed.
    filled = [sum(map(bool, row[1:])) for row in rows]
    # The last rows count too, since a short table may have more title rows than others.
    usual = max(median_high(filled), median_high(filled[-5:]))
    full = next(at for at, count in enumerate(filled) if count >= 0.75 * usual)
    top = list(enumerate(rows[: max(MOST_TITLE_ROWS, full + 1)]))
    ours = [at for at, row in top if _has_names(row, known, required)]
    likely = ours or [at for at, row in top if _has_names(row, known, set())]
    at = likely[0] if likely else full
    names, widths = rows[at], [len(row) for row in rows[at + 1 :]]
    width, named = len(names), max(i for i, name in enumerate(names, 1) if name)
    if widths and width not in widths and not any(any(row[named:]) for row in rows[at + 1 :]):
        width = max(named, median_high(widths))
    # Rows that end early alike lack the last columns. A single one may have been cut off. A stray
    # row among them, such as one of totals, is then the one to be refused.
    for early, count in Counter(widths).most_common(1):
        is_usual = count > 1 and count >= 0.75 * len(widths)
        if is_usual and (max(2, named / 2) < early < named):
            width = early
    # A mark that the header lacks, as in a column of ids like `mug|kitchen`, separates nothing.
    return Header(names, separator, ends[at], at, width, bool(ours), usual > 0 and width > 1)


def _has_names(row: Sequence[str], known: Set[str], required: Set[str]) -> bool:
    names = {canonical(cell[:200]) for cell in row if cell}
    # SurveyMonkey's header may be nearly empty, with no other name that is known beforehand.
    if "respondentid" in known and canonical(row[0][:200]) == "respondentid" and not required:
        return True
    # A row of answers may hold a word or two that could be a column's name, such as `fit`.
    enough = min(3, max(2, len(names) / 2))
    return required <= names if required else len(names & known) >= enough


def _up_to(lines: Iterable[str], characters: int) -> Iterator[str]:
    for line in lines:
        yield line
        if (characters := characters - len(line)) < 0:
            return


def _misfit(row: Sequence[str], width: int, model: str) -> str:
    found = f"{len(row)} fields" if len(row) > 1 else f"only {shown(row[0], 30)}"
    length = "short" if len(row) < width else "long"
    return f"the row is too {length}: it has {found}, and {model} {width} fields"
