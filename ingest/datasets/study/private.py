"""What a study leaves in the work folder: no personal id, and no column that is not read."""

import re

import pyarrow as pa
import pyarrow.parquet as pq

from robopref.output.quoting import identifier
from robopref.privacy.ids import KINDS, StudyIds, find_replacements, replacement_rows

from ...landing import COMMON, Landing, Table, typed
from ...levels import spelled_alike

SCHEMA = ("kind", "id_hash", "replacement", "kept_id")
_ID_COLUMNS = {f"{kind}_id": kind for kind in KINDS} | {"scenario_group": "scenario"}
# The person whom a published model answered as.
_ID_COLUMNS |= dict.fromkeys(("person_id", "persona"), "participant")


def replace_ids(landing: Landing, *, keep_ids: bool) -> None:
    """Every table gets the replacements. With `keep_ids`, the core tables show the ids again."""
    if not (replacements := find_replacements(landing.sql, _ids_of(landing))):
        return
    for kind, replaced in replacements.items():
        names = pa.table({"old": list(replaced), "new": list(replaced.values())})
        landing.sql.register(f"{kind}_names", names)
        # The rule of that name sees only the replacements.
        for alike in spelled_alike(replaced) if kind in KINDS and not keep_ids else ():
            text = f"{kind}s {' and '.join(alike)} have ids that differ only in case or spacing"
            landing.note_finding("names_spelled_two_ways", f"{text}. Spell each id one way")
    for table in [table for table in landing.tables if table not in COMMON]:
        kinds = {c: _ID_COLUMNS.get(c) for c in typed(landing.schemas[table])}
        columns = {
            column: f"coalesce((select new from {kind}_names where old = {column}), {column})"
            for column, kind in kinds.items()
            if kind in replacements
        }
        if columns:
            _write_again(landing, table, columns)
    landing.write("replaced_ids", replacement_rows(replacements, keep_ids=keep_ids))


def drop_unread(landing: Landing) -> None:
    """Files are landed whole so that their header can be searched. Only what was read stays."""
    for name, table in list(landing.tables.items()):
        header = pq.read_schema(landing.folder / table.parquet).names
        read = set(re.findall(r"\w+", " ".join(table.columns.values())))
        if any(re.fullmatch(r"c\d+", column) and column not in read for column in header):
            _write_again(landing, name, {})
    needed = {table.parquet for table in landing.tables.values()}
    for path in landing.folder.glob("*.parquet"):
        if path.name not in needed:
            path.unlink()


def _ids_of(landing: Landing) -> StudyIds:
    def every(*columns: str) -> str:
        return " union ".join(
            f"select {column} as id from {table}"
            for table in ("judgments", *(f"{kind}s" for kind in KINDS))
            for column in columns
            if column in landing.schemas[table]
        )

    models = "select participant_id from participants where participant_kind ilike 'llm'"
    named = (each["source_column"] for each in landing.mappings if each["role"] == "participant")
    return StudyIds(
        judgments="from judgments",
        participant=f"{every('participant_id')} except {models}",
        scenario=every("scenario_id", "scenario_group"),
        candidate=every("candidate_id"),
        factors="from factors",
        judged_levels="""
            select factor, factors.value, judgments.source_file, judgments.source_row
            from factors join judgments using (participant_id, scenario_id, task)""",
        id_column=next(named, None),
    )


def _write_again(landing: Landing, table: str, changed: dict[str, str]) -> None:
    names = {name: identifier(name) for name in typed(landing.schemas[table])}
    columns = ", ".join(f"{changed.get(name, sql)} as {sql}" for name, sql in names.items())
    parquet = f"{table}.read.parquet"
    landing.sql.sql(f"select {columns} from {table}").write_parquet(str(landing.folder / parquet))
    landing.add(table, Table(parquet, names))
