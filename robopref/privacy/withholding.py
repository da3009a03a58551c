"""Keeping what could identify a study's participants out of every output.

An export, a report, a `tidy` file and a run each call `withhold` before they read the warehouse.
"""

import re
from collections.abc import Collection, Sequence

import duckdb

from robopref.output.quoting import literal
from robopref.privacy.hidden import Hidden
from robopref.privacy.ids import KINDS
from robopref.privacy.personal import looks_personal
from robopref.privacy.personal_text import file_aliases, masked_texts
from robopref.privacy.typed_text import free_text, typed_cells
from robopref.warehouse.dbt_files import seed_rows
from robopref.warehouse.opening import one, records, scalars

WITHHELD = "withheld"
_LETTER = re.compile(r"[^\W\d_]")
#: The tables of names and values, with the column that holds the name.
_NAMED_VALUES = {
    "participant_attributes": "attribute",
    "scenario_attributes": "attribute",
    "response_factors": "factor",
}
_ABOUT_FILES = {
    "source_files": ("path",),
    "column_mappings": ("file", "source_column", "evidence"),
    "checks": ("observed",),
}
#: The texts that may quote an id which was replaced: wordings, and the replies of older runs.
_WORDINGS = {
    "scenarios": ("text",),
    "scenario_wordings": ("text",),
    "candidates": ("text", "answer_label"),
    "responses": ("source_value", "shown_text"),
}
_TYPED_BY_A_PERSON = """reason is not null and response_key in (
    select response_key from warehouse.main.responses
    join warehouse.main.participants using (participant_key) where participant_kind = 'human')"""


def withhold(
    warehouse: duckdb.DuckDBPyConnection,
    datasets: Sequence[str],
    *,
    include_personal: bool = False,
    has_attributes: bool = True,
    has_sources: bool = True,
) -> list[str]:
    """Hide what looks personal from every later query, and give the notices that say so.

    An output without people's attributes, or without the files' own cells and names, says so,
    and gets no notice of them.
    """
    built_in = {row["dataset"] for row in seed_rows("known_datasets")}
    hidden, notices = Hidden(warehouse), []
    for dataset in (dataset for dataset in datasets if dataset not in built_in):
        study = _Study(hidden, dataset)
        found = study.hide_ids() + study.hide_names("response_factors")
        attributes = study.hide_names("participant_attributes")
        attributes += study.hide_names("scenario_attributes")
        if has_attributes:
            found += attributes
            if published := study.attributes(with_personal=include_personal):
                notices.append(f"{dataset}: publishes the attributes {', '.join(published)}.")
        if has_sources:
            found += study.hide_file_names() + study.hide_typed_text()
        if found and include_personal:
            notices.append(f"{dataset}: these look personal, and are included: {', '.join(found)}.")
        elif found:
            notices.append(
                f"{dataset}: left out, as they look personal: {', '.join(found)}. "
                "An export, a report and `tidy` keep them with --include-personal."
            )
    if not include_personal:
        hidden.hide_personal_columns()
    return notices


def hide_kept_ids(warehouse: duckdb.DuckDBPyConnection) -> None:
    """Scoring goes by the ids that runs and exports have, also where a study keeps its own."""
    hidden = Hidden(warehouse)
    query = "select distinct dataset from internal.replaced_ids where kept_id is not null"
    for dataset in scalars(warehouse, query):
        _Study(hidden, dataset).hide_ids()
    hidden.hide_personal_columns()


class _Study:
    """Each `hide_` method gives what it found, in words for a notice."""

    def __init__(self, hidden: Hidden, id: str) -> None:
        self.hidden, self.warehouse, self.id = hidden, hidden.warehouse, id
        #: The attributes and factors that are left out.
        self.names: set[str] = set()
        #: What is withheld elsewhere and a check or a column's name may quote, with its stand-in.
        self.quoted: dict[str, str] = {}
        # Only `fetch` records a revision, so the study's text is public already.
        query = "select source_revision is not null from datasets where dataset = ?"
        (self.is_published,) = one(self.warehouse, query, self.id)

    def hide_ids(self) -> list[str]:
        replaced = records(self.warehouse, "from internal.replaced_ids where dataset = ?", self.id)
        found = []
        for kind in KINDS:
            of_kind = (row for row in replaced if row["kind"] == kind and row["kept_id"])
            if kept := {row["kept_id"]: row["replacement"] for row in of_kind}:
                found.append(f"{len(kept):,} {kind} id(s), for which numbers stand")
                self.quoted |= kept
                for table, column in self.hidden.columns(rf"(\w+_)?{kind}_id"):
                    self.hidden.replace(table, column, self.id, kept)
        if replaced:
            # Elsewhere, an address in a scenario's text is the researcher's own invention.
            for table, columns in _WORDINGS.items():
                for column in columns:
                    self._mask(table, column)
        return found

    def hide_names(self, table: str) -> list[str]:
        """The attributes or factors of a table that look personal, or that people typed."""
        found = []
        for name, values in self.warehouse.execute(
            f"select {_NAMED_VALUES[table]}, map(list(value), list(n)) "
            f"from (select {_NAMED_VALUES[table]}, value, count(*) as n from {table} "
            "where dataset = ? and value is not null group by all) group by all order by 1",
            [self.id],
        ).fetchall():
            reason = looks_personal(name, sorted(values))
            if not reason and table == "participant_attributes" and not self.is_published:
                typed = free_text(name, values)
                self.quoted |= dict.fromkeys(typed, WITHHELD)
                if len(typed) == len(values):
                    reason = "its free text"
                elif typed:
                    found.append(f"{len(typed):,} typed value(s) of {name}")
                    self._hide_values(name, typed)
            if reason:
                found.append(f"{name} (by {reason})")
                self.names.add(name)
                for relation, column in self.hidden.columns("attribute|factor|name"):
                    self.hidden.leave_out(relation, self.id, f"{column} = {literal(name)}")
                if table == "response_factors":
                    self.quoted |= dict.fromkeys(filter(_LETTER.search, values), WITHHELD)
        return found

    def _hide_values(self, attribute: str, typed: Collection[str]) -> None:
        listed = f"value in ({', '.join(map(literal, typed))})"
        condition = f"attribute = {literal(attribute)} and {listed}"
        self.hidden.overwrite("participant_attributes", "value", self.id, condition, WITHHELD)

    def attributes(self, *, with_personal: bool) -> list[str]:
        query = "select distinct attribute from participant_attributes where dataset = ? order by 1"
        names = scalars(self.warehouse, query, self.id)
        return [name for name in names if with_personal or name not in self.names]

    def hide_file_names(self) -> list[str]:
        aliases = file_aliases(self.warehouse, self.id)
        self.hidden.replace("judgments", "source_file", self.id, aliases)
        self.quoted |= aliases
        masked = [
            self._mask(table, column, self.quoted)
            for table, columns in _ABOUT_FILES.items()
            for column in columns
        ]
        if aliases:
            return [f"the names of {len(aliases):,} file(s), for which numbers stand"]
        return ["words that checks or column_mappings quote"] if any(masked) else []

    def hide_typed_text(self) -> list[str]:
        typed = set() if self.is_published else typed_cells(self.warehouse, self.id)
        self.hidden.replace("judgments", "source_value", self.id, dict.fromkeys(typed, WITHHELD))
        cells = typed | self._mask("judgments", "source_value")
        found = [f"{len(cells):,} typed answer(s) in source_value"] if cells else []
        masked = self._mask("judgments", "reason")
        query = f"select count(*) from judgments where dataset = ? and {_TYPED_BY_A_PERSON}"
        if not self.is_published and (n := one(self.warehouse, query, self.id)[0]):
            self.hidden.overwrite("judgments", "reason", self.id, _TYPED_BY_A_PERSON, WITHHELD)
            found.append(f"{n:,} reason(s) that people typed")
        elif masked:
            found.append(f"parts of {len(masked):,} reason(s)")
        return found

    def _mask(self, table: str, column: str, aliases: dict[str, str] | None = None) -> set[str]:
        """Gives the texts that had something personal in them."""
        texts = masked_texts(self.warehouse, self.id, table, column, aliases or {})
        self.hidden.replace(table, column, self.id, texts)
        return set(texts)
