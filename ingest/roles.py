"""Which column fills which role: by `columns.yml`, then by name, then by content."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl
import yaml

from .columns_file import OPEN, ColumnsFile
from .landing import Landing
from .problems import place_of, refusal, shown
from .values import canonical


@cache
def _names() -> dict[str, dict[str, list[str]]]:
    text = Path(__file__).with_name("names.yml").read_text("utf-8")
    return {
        part: {role: list(map(canonical, names)) for role, names in roles.items()}
        for part, roles in yaml.load(text, yaml.CBaseLoader).items()
    }


def names_of(role: str) -> list[str]:
    return _names()["roles"][role]


def known_names(roles: Sequence[str]) -> set[str]:
    return {name for role in roles for name in names_of(role)}


def words_for(meaning: str) -> list[str]:
    return _names()["words"][meaning]


def is_word(meaning: str, value: str | None) -> bool:
    return canonical(value or "") in words_for(meaning)


def mostly_in(values: pl.Series, pool: Iterable[str | None]) -> bool:
    return 2 * int(values.is_in(list(pool)).sum()) > len(values)


def are_ids(values: pl.Series) -> bool:
    """Whether nearly every row has a value of its own."""
    return values.n_unique() > 0.9 * len(values)


class Unsettled(Exception):
    """A question about a file is open, so nothing that depends on it can be worked out."""


class Roles:
    """The roles of one file's columns."""

    def __init__(
        self,
        landing: Landing,
        columns: ColumnsFile,
        section: str,
        file: str,
        *,
        flatten: bool = False,
        reshape: Callable[["Roles"], None] | None = None,
    ) -> None:
        """Read the file. `reshape` may add columns, which `columns.yml` can then name."""
        self.landing, self.columns, self.section = landing, columns, section
        self.roles, stated = columns.sections[section], columns.stated(section)
        names = {canonical(name) for name in stated.values() if isinstance(name, str)}
        self.sheet = landing.sheet(file, known_names(self.roles) | names, flatten=flatten)
        self.chosen: dict[str, int | None] = {}
        #: The columns of a role that is stated as a list.
        self.parts: dict[str, list[int]] = {}
        if reshape:
            reshape(self)
        for role, name in stated.items():
            if isinstance(name, list):
                self.parts[role] = [self._stated(role, part) for part in name]
                for at in self.parts[role]:
                    self.choose(role, at, "columns.yml", "stated there")
                columns.propose(section, role, name)
            else:
                column = None if name is None else self._stated(role, name)
                self.choose(role, column, "columns.yml", "stated there")

    def __getitem__(self, role: str) -> int:
        if (column := self.chosen.get(role)) is None:
            raise Unsettled
        return column

    def values(self, role: str) -> pl.Series:
        return self.sheet.values(self[role])

    def records(self) -> Iterator[tuple[dict[str, Any], dict[str, Any], str | None]]:
        """Each row's values by role, the source columns of what is made of it, and its place."""
        for row in self.sheet.frame().iter_rows(named=True):
            values = {role: row.get(f"c{at}") for role, at in self.chosen.items()}
            line, number = row["source_line"], row["source_row"]
            source = {"source_file": self.sheet.file, "source_row": number, "source_line": line}
            yield values, source, place_of(line, number)

    def free(self) -> list[int]:
        return [i for i in range(len(self.sheet.header)) if i not in self.chosen.values()]

    def named(self, role: str) -> list[int]:
        """The free columns with a likely name, the likeliest first. `profile.RT` counts as `RT`."""
        header, names = self.sheet.header, names_of(role)
        for spell in (canonical, lambda name: canonical(name.rpartition(".")[2])):
            found = [i for name in names for i in self.free() if spell(header[i]) == name]
            if found:
                return found
        return []

    def unclaimed(self, role: str) -> list[int]:
        """The free columns, without those that are named for another open role."""
        others = (r for r in self.roles if r != role and r not in self.chosen)
        claimed = {self.named(other)[0] for other in others if self.named(other)}
        return [i for i in self.free() if i not in claimed or i in self.named(role)]

    def fill(
        self,
        role: str,
        fits: Callable[[int], bool] | None = None,
        because: str = "",
        *,
        optional: bool = False,
    ) -> int | None:
        """Fill a role. `fits` tests a column's content, and `because` says what it looks for.

        A named column whose content does not fit is still taken when nothing else does: its rows
        are then refused one by one, which says more.
        """
        if role in self.chosen:
            return self.chosen[role]
        named = self.named(role)
        fitting = self.distinct([i for i in named if not fits or fits(i)], relabelled=bool(fits))
        method, evidence = "name", "a likely name"
        if not fitting and fits:
            fitting = self.distinct([i for i in self.unclaimed(role) if fits(i)])
            method, evidence = "content", f"the only column where {because}"
        if not fitting:
            fitting, method, evidence = named[:1], "name", "a likely name"
        return self.pick(role, fitting, method, evidence, optional=optional)

    def pick(
        self, role: str, options: Sequence[int], method: str, evidence: str, optional: bool = False
    ) -> int | None:
        """Fill a role with its only option, or else ask."""
        if role in self.chosen:
            return self.chosen[role]
        options = self.distinct(options)
        if len(options) == 1:
            return self.choose(role, options[0], method, evidence)
        if optional:
            return self.choose(role, None, "unresolved", f"{len(options)} columns could be it")
        self.ask(role, options)
        return None

    def fill_among(self, role: str, pool: Set[str | None], what: str) -> None:
        """Fill a role with the column whose values are mostly in `pool`."""
        because = f"the values are {what}"
        self.fill(role, lambda i: mostly_in(self.sheet.values(i), pool), because)

    def fill_from_card(self, **names: str) -> None:
        """Take the names that the publisher documents, before any guess."""
        for role, name in names.items():
            found = [i for i in self.sheet.named(name) if i in self.free()]
            if role not in self.chosen and len(found) == 1:
                self.choose(role, found[0], "name", "the name on the dataset's card")

    def fill_all(self, *roles: str) -> None:
        for role in roles:
            self.fill(role)

    def choose(self, role: str, column: int | None, method: str, evidence: str) -> int | None:
        self.chosen[role] = column
        name = None if column is None else self.sheet.header[column]
        self.landing.note_mapping(self.sheet.file, role, name, method, evidence)
        if name is not None or method == "columns.yml":
            self.columns.propose(self.section, role, name)
        return column

    def ask(self, role: str, options: Sequence[int] = (), cause: str = "") -> None:
        self.chosen[role] = None
        names = " or ".join(shown(self.sheet.header[i]) for i in options)
        cause = cause or (
            f"`{role}` could be column {names}" if names else f"no column was found for `{role}`"
        )
        self.columns.propose(self.section, role, OPEN)
        self.columns.ask(self.sheet, "header", cause)

    def note_chosen_by(self, check: str, role: str) -> None:
        """Say that a published count chose a role's column, so that its check proves nothing."""
        column = f"column {shown(self.sheet.header[self[role]])} of {self.sheet.file}"
        self.landing.note_finding(check, f"this figure chose {column}, so it proves nothing")
        self.landing.notes.append(f"The card's count of {check} chose {column} for `{role}`.")

    def distinct(self, columns: Sequence[int], *, relabelled: bool = False) -> list[int]:
        """Without columns that repeat an earlier one, if `relabelled` even in other words."""
        kept: list[int] = []
        for column in columns:
            if not any(self._same(earlier, column, relabelled) for earlier in kept):
                kept.append(column)
        return kept

    def add_column(self, name: str, values: pl.Series) -> int:
        """A column that is worked out from the file's own. It has a value for every row."""
        at = len(self.sheet.header)
        frame = self.sheet.frame().with_columns(values.alias(f"c{at}"))
        self._replace_sheet([*self.sheet.header, name], frame)
        return at

    def put(self, role: str, values: pl.Series) -> None:
        """Fill a role with values that are worked out."""
        self.chosen[role] = self.add_column(role, values)

    def replace_rows(self, columns: Mapping[str, Sequence[str | None]]) -> None:
        frame = pl.DataFrame({f"c{i}": values for i, values in enumerate(columns.values())})
        frame = frame.with_columns(source_line=pl.lit(None, pl.Int64))
        self._replace_sheet(list(columns), frame.with_row_index("source_row", 1))

    def expose(self, table: str, as_columns: Mapping[str, str]) -> None:
        """Land the file as `table`; `as_columns` gives the role behind each of its columns."""
        chosen = {column: self.chosen.get(role) for column, role in as_columns.items()}
        named = {column: pl.col(f"c{at}") for column, at in chosen.items() if at is not None}
        rows = self.sheet.frame().select("source_row", "source_line", **named)
        self.landing.write(table, rows.with_columns(source_file=pl.lit(self.sheet.file)))

    def _replace_sheet(self, header: list[str], frame: pl.DataFrame) -> None:
        parquet = self.landing.folder / f"{self.section}.widened.parquet"
        frame.write_parquet(parquet)
        self.sheet = replace(
            self.sheet, parquet=parquet, header=header, rows=len(frame), padded=set()
        )

    def _same(self, a: int, b: int, relabelled: bool) -> bool:
        one, other = self.sheet.values(a), self.sheet.values(b)
        if relabelled and canonical(self.sheet.header[a]) != canonical(self.sheet.header[b]):
            return one.n_unique() == other.n_unique() == pl.DataFrame([one, other]).n_unique()
        whole = pl.scan_parquet(self.sheet.parquet, glob=False)
        return one.equals(other) and bool(
            whole.select(pl.col(f"c{a}").eq_missing(pl.col(f"c{b}")).all()).collect().item()
        )

    def _stated(self, role: str, name: str) -> int:
        # `caseid` may stand for `case_id`, but not `Q1_1` for `Q11`.
        numbers = re.findall(r"\d+", name)
        loose = [
            i for i in self.sheet.named(name) if re.findall(r"\d+", self.sheet.header[i]) == numbers
        ]
        if len(found := self.sheet.spelled(name) or loose) != 1:
            header = ", ".join(map(shown, self.sheet.header[:40]))
            cause = f"{self.sheet.file} has {len(found) or 'no'} columns called {shown(name)}"
            raise refusal(
                self.columns.file, f"{self.section}.{role}", cause, f"Its columns are {header}."
            )
        return found[0]
