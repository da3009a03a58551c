"""An export's files stacked by column name, with a row for each person or trial."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

from robopref.folding import caseless, spaced

from ..problems import Problem, shown
from ..values import SPACES
from .export_file import File, is_declared_missing
from .schema import FILE
from .tools import tools_of
from .tools.tool import Status
from .words import Missing, folded, is_number, nearest

SOURCE_FILE, SOURCE_SHEET = "source_file", "source_sheet"
# A wide survey looks up hundreds of patterns among a thousand names.
_caseless = lru_cache(maxsize=1 << 14)(caseless)


def _in_one_case(files: Sequence[File]) -> list[File]:
    """A column has its first file's spelling, unless some file has two that differ in case."""
    if len(files) < 2:
        return list(files)
    counts = [Counter(map(_caseless, file.columns)) for file in files]
    twice = {name for own in counts for name, n in own.items() if n > 1}
    first = {_caseless(name): name for file in reversed(files) for name in file.columns}
    return [
        file.renamed({n: first[_caseless(n)] for n in file.columns if _caseless(n) not in twice})
        for file in files
    ]


class Export:
    """Rows are counted from 0 through all files. `used` gathers the columns that were read."""

    def __init__(self, files: Sequence[File], missing: Sequence[str] = ()) -> None:
        files = _in_one_case(files)
        self.files, self.missing = files, list(missing)
        self.names = dict.fromkeys(name for file in files for name in file.columns)
        self.texts = {name: text for file in reversed(files) for name, text in file.texts.items()}
        self.used: set[str] = set()
        self.tools = tools_of(list(self.names))
        self.tools += {file.tool for file in files if file.tool} - set(self.tools)
        #: The columns that a survey tool added, or that have no name. Patterns pass over them.
        self.tool_columns = {name for name in self.names for t in self.tools if t.owns(name)}
        self.tool_columns.update(name for file in files for name in file.unnamed)
        self.tool_columns |= {SOURCE_SHEET} & self.names.keys()
        #: Those of them that a pattern would have taken.
        self.passed_over: dict[str, None] = {}
        #: Those that a pattern did take, since it matches no other column.
        self.asked_for: dict[str, None] = {}
        self.places = pl.concat(
            file.places.with_columns(file=pl.lit(at, pl.Int64)) for at, file in enumerate(files)
        ).with_row_index("row")

    def __len__(self) -> int:
        return len(self.places)

    def find(self, name: str) -> str | None:
        """The column of that name, or else the only one that differs in case or spaces."""
        if name in self.names:
            return name
        wanted = _caseless(name)
        alike = [found for found in self.names if _caseless(found) == wanted]
        if len(alike) > 1:
            alike = [found for found in alike if spaced(found) == spaced(name)]
        return alike[0] if len(alike) == 1 else None

    def without(self, rows: Collection[int]) -> "Export":
        starts = np.cumsum([0, *(len(file.places) for file in self.files)])
        own = defaultdict(list)
        for row in rows:
            number = self.places["file"][row]
            own[number].append(row - starts[number])
        files = [file.without(own[at]) for at, file in enumerate(self.files)]
        return Export([file for file in files if len(file.places)], self.missing)

    def peek(self, name: str) -> pl.Series:
        """Every row's cell. The column does not count as read, and `missing` does not apply."""
        chunks = [
            chunk
            for file in self.files
            for chunk in (
                file.columns[name].chunks
                if name in file.columns
                else [pa.nulls(len(file.places), "string")]
            )
        ]
        return (
            pl.Series(pa.chunked_array(chunks, "string")).str.strip_chars(SPACES).replace("", None)
        )

    @cached_property
    def statuses(self) -> list[Status]:
        """The tool's columns that mark rows. A study's own column may have the name of one."""
        asked = {name for file in self.files for name in file.questions}
        return [
            status
            for tool in self.tools
            for status in tool.statuses(list(self.names))
            if status.column not in asked and self._has_only_its_codes(status)
        ]

    def _has_only_its_codes(self, status: Status) -> bool:
        cells = map(folded, self.peek(status.column).drop_nulls().unique() if status.codes else ())
        return all(cell in status.codes for cell in cells if is_number(cell))

    def other_boxes(self) -> dict[str, str]:
        """Each column of text that stands for a box "Other", with the box before it."""
        return {
            name: before
            for tool in self.tools
            if tool.other_box
            for before, name in pairwise(self.names)
            if (found := re.fullmatch(tool.other_box, name, re.DOTALL))
            and before.startswith(found[1])
            and not re.fullmatch(tool.other_box, before, re.DOTALL)
        }

    def marked_by(self, status: Status) -> pl.Series:
        """Whether each row is marked."""
        cells = self.peek(status.column)
        marked = [cell for cell in cells.drop_nulls().unique() if folded(cell) in status.cells]
        return cells.is_in(marked).fill_null(False)

    def no_such_column(self, name: str, key: str) -> Problem:
        cause = f"the export has no column {shown(name, 200)}"
        return Problem(FILE, f"key `{key}`", cause, nearest(name, self.names))

    def codebook(self, name: str, file: int) -> dict[str, str]:
        """SPSS's label for each code of a column. File -1 stands for those that have none."""
        if file < 0:
            return {}
        found = self.files[file].found
        ranges = found.declared_missing.get(name, ())
        labels = found.codebooks.get(name, {}).items()
        return {code: label for code, label in labels if not is_declared_missing(code, ranges)}

    def cells(self, names: Sequence[str], missing: Missing | None = None) -> pl.DataFrame:
        """The filled cells of columns: `at` in `names`, `row`, `book` (file), `cell`, `label`."""
        self.used.update(names)
        missing = missing or Missing(self.missing)
        numbers, texts, start = [np.empty((3, 0), np.int64)], [], 0
        for number, file in enumerate(self.files):
            for at, name in enumerate(names):
                if name in file.columns:
                    rows = pc.indices_nonzero(file.columns[name].is_valid()).to_numpy()
                    book = number if name in file.found.codebooks else -1
                    same = np.ones(len(rows), np.int64)
                    numbers.append(np.stack([same * at, rows.astype(int) + start, same * book]))
                    texts += file.columns[name].drop_null().chunks
            start += len(file.places)
        at, row, book = np.concatenate(numbers, axis=1)
        cell = pl.Series(pa.chunked_array(texts, "string")).str.strip_chars(SPACES)
        cells = pl.DataFrame({"at": at, "row": row.astype(np.uint32), "book": book, "cell": cell})
        cells = cells.filter(cell != "")
        if missing.words:
            gone = [text for text in cell.unique() if text in missing]
            cells = cells.filter(~pl.col("cell").is_in(gone))
        if not (book >= 0).any():
            return cells.with_columns(label=pl.lit(None, pl.String))

        coded = cells.filter(pl.col("book") >= 0).select("at", "book", "cell").unique()
        labels = [
            self.files[book].found.codebooks[names[at]].get(folded(code))
            for at, book, code in coded.iter_rows()
        ]
        coded = coded.with_columns(label=pl.Series(labels, dtype=pl.String))
        cells = cells.join(coded, ["at", "book", "cell"], "left", maintain_order="left")
        gone_labels = [label for label in set(labels) if label and label in missing]
        return cells.filter(~pl.col("label").is_in(gone_labels).fill_null(False))

    def column(self, name: str, missing: Missing | None = None) -> pl.DataFrame:
        """Every row's `cell` and `label`, in order."""
        if name == SOURCE_FILE and name not in self.names:
            return self.places.select(cell=SOURCE_FILE, label=pl.lit(None, pl.String))
        cells = self.cells([name], missing)
        if len(cells) < len(self):
            cells = self.places.select("row").join(cells, "row", "left", maintain_order="left")
        return cells.select("cell", "label")

    def place(self, row: int) -> tuple[str, str]:
        """A row's file, and its place there as a spreadsheet shows it."""
        file = self.files[self.places["file"][row]]
        place = f"row {file.row_numbers[self.places['source_row'][row] - 1]:,}"
        if SOURCE_SHEET in file.columns:
            place = f"sheet {shown(file.found.sheet_name)} {place}"
        return file.name, place

    def places_of(self, rows: Iterable[int]) -> str:
        by_file, listed = defaultdict(list), sorted(set(rows))
        for row in listed[:10]:
            file, place = self.place(row)
            by_file[file].append(place)
        more = f" and {len(listed) - 10:,} more" if len(listed) > 10 else ""
        return "; ".join(f"{file}, {', '.join(own)}" for file, own in by_file.items()) + more

    def problem(self, row: int, column: str | None, cause: str, fix: str) -> Problem:
        file, place = self.place(row)
        named = f", column {shown(column, 80)[1:-1]}" if column else ""
        return Problem(file, place + named, cause, fix)
