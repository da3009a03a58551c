"""An export's column names, and the rows below them that are not people."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from ..values import canonical, tidy
from .words import is_number

Row = Mapping[str, str | None]

_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']\s*:""")
# Qualtrics' own columns, by which its row of question texts is known in any language.
_WITH_DIGITS = ("StartDate", "EndDate", "RecordedDate", "Duration (in seconds)")
_SELF_NAMED = ("ResponseId", "ResponseID", "Finished", "Progress", "IPAddress", "UserLanguage")
_REPEAT = re.compile(r"#\d+$")
_GRID_ROW = re.compile(r"(.*?)\s*\[(.*)\]", re.DOTALL)


def column_names(header: Sequence[str]) -> dict[str, int]:
    """Each named column's place. A name's second occurrence is `name#2`."""
    given = [tidy(name) for name in header]
    taken, seen, names = set(given), Counter[str](), {}
    for at, name in enumerate(given):
        if name:
            seen[name] += 1
            while seen[name] > 1 and f"{name}#{seen[name]}" in taken:
                seen[name] += 1
            names[name if seen[name] == 1 else f"{name}#{seen[name]}"] = at
    return names


def rows_below_header(top: Sequence[Row]) -> int:
    """How many of the first rows belong to Qualtrics' header."""
    for at, row in enumerate(top[:2]):
        if is_import_ids(row):
            return at + 1
    return int(_is_question_texts(top[0]))


def is_import_ids(row: Row) -> bool:
    return any(_IMPORT_ID.match(cell or "") for cell in row.values())


def _is_question_texts(row: Row) -> bool:
    if any(cell and is_number(cell) for cell in row.values()):
        return False
    if any(canonical(row.get(name) or "") == canonical(name) for name in _SELF_NAMED):
        return True
    if row.get("V1") == "ResponseID":
        return True
    if any(re.fullmatch(r"\D{9,}", row.get(name) or "") for name in _WITH_DIGITS):
        return True
    # With Qualtrics' own columns deleted, a matrix still reads "question - row" in each column.
    if not all(cell and re.search(r"[^\W\d]", cell) for cell in row.values()):
        return False
    matrices = Counter(
        (name.rpartition("_")[0], cell.partition(" - ")[0])
        for name, cell in {cell: (name, cell) for name, cell in row.items()}.values()
        if cell and "_" in name and re.match(r"[^\W\d]\S* .* - ", cell)
    )
    return max(matrices.values(), default=0) > 1


def text_in_name(name: str) -> str | None:
    """Google Forms heads a column with its question, and a grid's with `question [row]`."""
    name = _REPEAT.sub("", name)
    if grid := _GRID_ROW.fullmatch(name):
        return " - ".join(filter(None, grid.groups()))
    return name if name.endswith(("?", "？")) or len(name.split()) > 2 else None
