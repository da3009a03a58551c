"""Further tables of a study, and looking up a file's rows in one of them."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl
import pyarrow as pa

from ..landing import Landing
from ..problems import InputError, shown
from ..values import canonical
from .export import Export
from .export_file import File
from .file_patterns import is_inside
from .file_types import Found
from .headers import column_names
from .schema import FILE, Join, key_refusal


def read_table(landing: Landing, name: str, known: Sequence[str], key: str) -> File:
    """A plain table, with one header row. `known` are names by which its header is found."""
    if not is_inside(name) or not landing.has(name):
        cause = f"the study's folder has no file {shown(name, 200)}"
        raise key_refusal(key, cause, f"Give its path from the folder of {FILE}.")
    sheet = landing.exports.get(name) or landing.sheet(name, set(map(canonical, known)))
    rows = sheet.table()
    columns = {column: rows[f"c{at}"] for column, at in column_names(sheet.header).items()}
    places = pl.DataFrame(rows.select(["source_row", "source_line"])).cast(pl.Int64)
    return File(name, Found(sheet), columns, {}, places.with_columns(source_file=pl.lit(name)))


def joined(landing: Landing, files: Sequence[File], join: Join | None, key: str) -> list[File]:
    """Each file with the other table's columns. One whose name it has already is `name#2`."""
    if not join:
        return list(files)
    table = read_table(landing, join.file, list(join.by.values()), f"{key}.file")
    theirs, rows = Export([table]), dict[tuple[str, ...], int]()
    for row, cells in enumerate(_keys(theirs, list(join.by.values()), key)):
        if all(cells) and rows.setdefault(cells, row) != row:
            cause = f"{_shown_key(cells)} is in {theirs.place(rows[cells])[1]} too"
            fix = f"Keep one, or add a column that tells them apart to `{key}.by` in {FILE}."
            raise InputError(theirs.problem(row, None, cause, fix))

    def with_table(file: File) -> File:
        ours, found = Export([file]), []
        for row, cells in enumerate(_keys(ours, list(join.by), key)):
            if all(cells) and cells not in rows:
                cause = f"{join.file} has no row for {_shown_key(cells)}"
                raise InputError(
                    ours.problem(row, None, cause, "Add it there, or correct it here.")
                )
            found.append(rows.get(cells))
        names = list(column_names([*file.columns, *table.columns]))[len(file.columns) :]
        added = (cells.take(pa.array(found, "int64")) for cells in table.columns.values())
        return replace(file, columns=file.columns | dict(zip(names, added, strict=True)))

    return list(map(with_table, files))


def _keys(export: Export, names: Sequence[str], key: str) -> list[tuple[str, ...]]:
    columns = []
    for name in names:
        if not (found := export.find(name)):
            cause = f"{export.files[0].name} has no column {shown(name, 200)}"
            raise InputError(replace(export.no_such_column(name, f"{key}.by"), cause=cause))
        columns.append(export.column(found)["cell"].fill_null(""))
    return list(zip(*columns, strict=True))


def _shown_key(cells: Sequence[str]) -> str:
    return " with ".join(map(shown, cells))
