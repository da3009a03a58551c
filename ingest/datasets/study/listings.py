"""Finding a study's tables beside its `dataset.yml`, and landing the two that list things."""

from collections.abc import Mapping, Sequence

import polars as pl

from ...landing import Landing
from ...levels import check_merged_cells, check_missing_codes, read_levels
from ...problems import place_of, refusal, shown
from ...readers import find_columns
from ...readers.sheets import Sheet
from ...rules import blank_missing
from ...survey.schema import key_refusal
from ...values import canonical
from .description import FILE


def land_if_there(
    landing: Landing,
    name: str,
    required: Sequence[str],
    optional: Sequence[str],
    further: Sequence[str] | None = None,
) -> Sheet | None:
    """Land `name`.csv or `name`.parquet as the table `name`, if there is such a file.

    With `further`, the other columns that are read, a notice names those that are not.
    """
    # A survey's export, which is read by now, may have such a name too.
    unread = [file for file in landing.release.hashes if file not in landing.files]
    files = [file for file in unread if file.lower().startswith(f"{name}.")]
    readable = [file for file in files if file.lower() in (f"{name}.csv", f"{name}.parquet")]
    if len(readable) > 1:
        raise refusal(readable[0], None, f"there is also {readable[1]}", "Keep one of them.")
    if not readable:
        if files:
            raise refusal(files[0], None, "this format is not read", f"Save it as {name}.csv.")
        return None
    sheet = landing.sheet(
        readable[0], set(map(canonical, (*required, *optional))), required=required
    )
    others = [column for column in optional if column not in required]
    columns = find_columns(sheet, required, others)
    landing.expose(name, sheet, columns, prose={"reason"})
    if further is not None:
        read = {*columns.values(), *(at for column in further for at in sheet.spelled(column))}
        _note_ignored(landing, name, sheet, read)
    return sheet


def _note_ignored(landing: Landing, table: str, sheet: Sheet, read: set[int]) -> None:
    if ignored := [name for at, name in enumerate(sheet.header) if name and at not in read]:
        names = ", ".join(shown(name, 30) for name in ignored[:20])
        more = f" and {len(ignored) - 20:,} more" if len(ignored) > 20 else ""
        key = {"judgments": "factors", "scenarios": "scenario_attributes"}.get(table)
        fix = f" To keep one, list it under `{key}` in {FILE}." if key else ""
        landing.notes.append(f"{sheet.file}: the column(s) {names}{more} are not read.{fix}")


def further_columns(
    landing: Landing, sheet: Sheet, names: Mapping[str, str], key: str
) -> pl.DataFrame:
    """`source_row`, and under each key of `names` the column that `key` of dataset.yml lists."""
    rows, columns = sheet.frame(), []
    for alias, name in names.items():
        if len(found := sheet.spelled(name)) != 1:
            cause = f"{sheet.file} has {'several columns' if found else 'no column'} {shown(name)}"
            raise key_refusal(key, cause, f"Its columns are {sheet.shown_header()}.")
        cells = rows[f"c{found[0]}"]
        cells = read_levels(landing, f"column {name} of {sheet.file}", cells, is_factor=True)
        check_levels(landing, sheet, name, cells, may_be_optional=key != "factors")
        columns.append(cells.alias(alias))
    return rows.select(pl.col("source_row").cast(pl.Int32), *columns)


def check_levels(
    landing: Landing, sheet: Sheet, name: str, cells: pl.Series, *, may_be_optional: bool
) -> None:
    """The checks on one of a table's columns that holds a factor or an attribute."""

    def place(at: int) -> str:
        return (
            f"{sheet.file}, {place_of(*sheet.frame(at + 1)['source_line', 'source_row'].row(at))}"
        )

    what = f"column {shown(name)}"
    check_missing_codes(landing, what, cells, place)
    check_merged_cells(landing, what, cells, place, may_be_optional=may_be_optional)


def land_scenarios(landing: Landing, attributes: Sequence[str]) -> Sheet | None:
    optional = ("text", "fold", "scenario_group", "split")
    if sheet := land_if_there(landing, "scenarios", ["scenario_id"], optional, attributes):
        blank_missing(landing, "scenarios", *optional)
    if attributes and not sheet:
        cause = "it names columns of scenarios.csv, and there is no such file"
        raise key_refusal("scenario_attributes", cause, "Add the file, or remove the key.")
    if attributes and sheet:
        names = {f"attribute {at}": name for at, name in enumerate(attributes)}
        values = (
            landing.rows("scenarios")
            .join(further_columns(landing, sheet, names, "scenario_attributes"), "source_row")
            .unpivot(list(names), index="scenario_id", variable_name="attribute")
        )
        values = values.drop_nulls("value").with_columns(pl.col("attribute").replace(names))
        landing.write("scenario_attributes", values)
    return sheet


def land_candidates(landing: Landing) -> Sheet | None:
    key = ("scenario_id", "candidate_id")
    if sheet := land_if_there(landing, "candidates", key, ("task", "text", "category"), ()):
        blank_missing(landing, "candidates", "category")
    return sheet
