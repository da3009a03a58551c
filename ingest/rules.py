"""Rules on landed rows. They run here, where a broken one can name its file and line."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from robopref.output.quoting import identifier, literal

from .landing import Landing
from .problems import MOST_PER_FILE, place_of, shown
from .values import MISSING, near_miss

_CORRECT = "Correct the value, or get the file again."


class Rules:
    """The rules on one table. Problems gather in `landing.problems`."""

    def __init__(self, landing: Landing, table: str, where: str = "true") -> None:
        self._landing = landing
        self._rows = f"(select * from {table} where {where})"

    def refuse(
        self, condition: str, values: Sequence[str], cause: Callable[..., str], fix: str = _CORRECT
    ) -> None:
        """Refuse the rows that meet `condition`. `cause` gets the SQL `values` of each."""
        self._report(f"select * from {self._rows} as here where {condition}", values, cause, fix)

    def warn(
        self, topic: str, condition: str, values: Sequence[str], cause: Callable[..., str]
    ) -> None:
        """As `refuse`, but the first such row and their number go to the check `topic`."""
        found = self._landing.query(f"""
            select count(*) over (), source_file, source_line, source_row, {", ".join(values)}
            from {self._rows} as here where {condition} order by source_file, source_row limit 1
        """)
        for count, file, line, row, *rest in found:
            more = f" (and {count - 1:,} more)" if count > 1 else ""
            self._landing.note_finding(
                topic, f"{file}, {place_of(line, row)}{more}: {cause(*rest)}"
            )

    def filled(self, *columns: str) -> "Rules":
        blanks = [f"{identifier(column)} is null" for column in columns]
        names = (f"if({b}, {literal(c)}, null)" for b, c in zip(blanks, columns, strict=True))
        self.refuse(
            " or ".join(blanks), [f"concat_ws(', ', {', '.join(names)})"], "{} is blank".format
        )
        return self

    def unique(self, *key: str) -> "Rules":
        columns = ", ".join(map(identifier, key))
        # Hashes keep the usual case, no repeat, small. Real values then confirm a repeat.
        hashes = f"select hash({columns}) as h from {self._rows} group by h having count(*) > 1"
        if not self._landing.query(f"{hashes} limit 1"):
            return self
        repeats = f"""
            select *, first(source_line) over twins as first_line,
                first(source_row) over twins as first_row
            from {self._rows}
            where hash({columns}) in ({hashes})
            window twins as (partition by {columns} order by source_row)
            qualify row_number() over twins > 1"""

        def cause(line: int | None, row: int, *values: Any) -> str:
            return f"duplicate key {_pairs(key, values)}, first seen at {place_of(line, row)}"

        fix = "Keep one row for each key."
        self._report(repeats, ["first_line", "first_row", columns], cause, fix)
        return self

    def refers(self, parent: str, described: str, *key: str) -> "Rules":
        columns = list(map(identifier, key))
        present = " and ".join(f"{column} is not null" for column in columns)
        orphans = f"""
            select * from {self._rows} anti join {parent} using ({", ".join(columns)})
            where {present}"""
        fix = f"Correct the id, or add it to {described}."

        @cache
        def listed(column: str) -> list[str]:
            query = f"select distinct {column}::varchar from {parent} order by all"
            return [value for (value,) in self._landing.query(query)]

        def cause(*values: Any) -> str:
            hints = (near_miss(str(v), listed(c)) for c, v in zip(columns, values, strict=True))
            return f"{_pairs(key, values)} is not in {described}{next(filter(None, hints), '')}"

        self._report(orphans, columns, cause, fix)
        return self

    def number(
        self,
        column: str,
        low: float | str,
        high: float | str,
        *,
        whole: bool = False,
        label: str = "",
    ) -> "Rules":
        """`low`, `high` and `label` may be SQL."""
        value = f"landed.to_number({column})"
        values = [label or literal(column), column, f"({low})::double", f"({high})::double"]
        kind = "a whole number" if whole else "a number"
        self.refuse(
            f"{value} is null or {value} not between {low} and {high} "
            f"or ({whole} and {value} % 1 != 0)",
            values,
            lambda name, v, lo, hi: f"{name} {shown(v)} is not {kind} from {lo:.15g} to {hi:.15g}",
        )
        self.refuse(
            f"""regexp_full_match({column}, '[+-]?[1-9][0-9]{{0,2}},[0-9]{{3}}')
                and {value} * 1000 between {low} and {high}""",
            values[:2],
            lambda name, v: f"{name} {shown(v)} may have a decimal comma or a thousands separator",
            "Write it with a decimal point and no separator.",
        )
        files = self._landing.files.items()
        with_commas = [
            literal(name)
            for name, file in files
            if file.get("separator") == "," or name.lower().endswith(".xlsx")
        ]
        if with_commas:
            # Two ticks are written rising. Many commas, with some that are not, are decimals.
            parts = [f"try_cast(split_part({column}, ',', {n}) as integer)" for n in (1, 2)]
            are_decimals = f"""
                select avg(contains({column}, ',')::int) >= 0.2
                    and count(*) filter ({parts[0]} >= {parts[1]} or {parts[1]} > {high}) > 0
                from {self._rows}"""
            self.warn(
                "commas_among_whole_ratings",
                f"""contains({column}, ',') and source_file in ({", ".join(with_commas)})
                    and exists (from {self._rows} where {column} similar to '[+-]?[0-9]+')
                    and not ({are_decimals})""",
                values[:2],
                lambda name, v: (
                    f"{name} {shown(v)} stands among whole numbers and was read as a "
                    "decimal. If it is two answers, keep one; if not, write it with a point"
                ),
            )
        return self

    def flag(self, column: str, *, may_be_blank: bool = False) -> "Rules":
        self.refuse(
            f"landed.to_flag({column}) is null and ({column} is not null or {not may_be_blank})",
            [column],
            lambda value: f"{column} {shown(value)} is not true or false (1 or 0)",
        )
        return self

    def one_of(self, column: str, allowed: Sequence[str], *, any_case: bool = True) -> "Rules":
        words = ", ".join(literal(word.lower() if any_case else word) for word in allowed)
        value = f"lower({column})" if any_case else column
        self.refuse(
            # As a subquery this is one join, where a list would compare each row with each word.
            f"not coalesce({value} in (select unnest([{words}])), false)",
            [column],
            lambda found: (
                f"{column} {shown(found)} is not one of {', '.join(allowed)}"
                + near_miss(found, allowed)
            ),
        )
        return self

    def _report(
        self, rows: str, values: Sequence[str], cause: Callable[..., str], fix: str
    ) -> None:
        found = self._landing.query(f"""
            select source_file, source_line, source_row, {", ".join(values)} from ({rows})
            order by source_file, source_row limit {MOST_PER_FILE + 1}""")
        for file, line, row, *rest in found:
            self._landing.problems.add(file, place_of(line, row), cause(*rest), fix)


def blank_missing(landing: Landing, name: str, *columns: str) -> None:
    """Read `NA` and NaN in these columns of a landed table as blank, and say how many there are."""
    words = ", ".join(map(literal, MISSING))
    for column in columns:
        counts = landing.query(f"""
            select source_file, count(*) from {name} where {identifier(column)} in ({words})
            group by all order by all""")
        for file, count in counts:
            note_missing(landing, file, column, count)
        if counts:
            value = landing.tables[name].columns[column]
            landing.restate(name, column, f"case when {value} not in ({words}) then {value} end")


def note_missing(landing: Landing, file: str, column: str, count: int, effect: str = "") -> None:
    if count:
        landing.notes.append(f"{file}: {count:,} NA or NaN in {column} read as missing{effect}.")


def _pairs(names: Sequence[str], values: Sequence[Any]) -> str:
    return ", ".join(f"{name} {shown(value)}" for name, value in zip(names, values, strict=True))
