"""The SQL in `dataset.yml`. It may come from a stranger, so it sees one row and nothing else.

Two guards stand apart: the parsed expression may only compute, and the database that runs it has
no way out, in a process of its own.
"""

import json
import re
import time
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

import duckdb
import polars as pl

from robopref.privacy.personal import looks_personal

from ..problems import InputError, shown
from ..totals import REMOVE_IT
from .computing import FailedError, OverLimitError, compute
from .export import SOURCE_FILE, Export
from .expression_worker import locked_database
from .schema import FILE, key_refusal
from .summary_rows import may_be_totals

SOURCE_ROW = "source_row"
MOST_SECONDS = 20
MOST_CHARACTERS = 10_000
MOST_RESULT_BYTES = 100_000_000
_COMPUTING = {
    *("BETWEEN", "CASE", "CAST", "COLUMN_REF", "COMPARISON", "CONJUNCTION", "CONSTANT"),
    *("FUNCTION", "LAMBDA", "OPERATOR", "TYPE"),
}
# Functions that tell of the database, the session or the time, or that take a query.
_BEYOND_THE_ROW = re.compile(
    r"current|serialize|search_path|^(get(env|variable|_block)|version$|now$|today$|ago$)"
    r"|^(session_)?user$|^transaction_"
)
_FUNCTIONS = """
    select lower(function_name) from duckdb_functions()
    where schema_name = 'main' and function_type not in ('table', 'table_macro', 'pragma')
    group by all
    having bool_and(
        function_type = 'scalar' and stability != 'VOLATILE'
        or function_type = 'macro'
        and not regexp_matches(macro_definition, '(?i)select |unnest|current_|sleep')
    )"""
_AS_TEXT = r"""case when regexp_matches(typeof(v), '^(DOUBLE|FLOAT|DECIMAL)')
    then regexp_replace(v::varchar, '\.0+$', '') else v::varchar end"""
_ONE_ROW = "Write one DuckDB expression on the columns of a row."
_CAST_FIX = "Every cell is text: compare it with '18', or write try_cast(Age as int) >= 18."


@cache
def _parser() -> duckdb.DuckDBPyConnection:
    return locked_database()


@cache
def _functions() -> set[str]:
    names = _parser().cursor().execute(_FUNCTIONS).fetchall()
    return {name for (name,) in names if not _BEYOND_THE_ROW.search(name)}


class Expressions:
    def __init__(self, export: Export) -> None:
        self._export = export
        self._conditions: dict[str, pl.Series] = {}

    def holds(self, expression: str, key: str) -> pl.Series:
        """Whether a condition is true of each row, or NULL."""
        if expression not in self._conditions:
            rows = self._rows(expression, key)
            self._conditions[expression] = self._evaluate(expression, key, rows, pl.Boolean)
        return self._conditions[expression]

    def would_hold(self, expression: str, key: str) -> pl.Series:
        """As `holds`, had the cells spelled the condition's texts in its own case and spacing."""
        exact, rows = self.holds(expression, key), self._rows(expression, key)
        texts = _texts(_parse(expression, key))
        respelled = rows.with_columns(
            _respelled(cells, texts) for cells in rows.select(pl.col(pl.String))
        )
        if respelled.equals(rows):
            return exact
        try:
            loose = self._evaluate(expression, key, respelled, pl.Boolean)
        except InputError:
            return exact
        return exact.set(loose.fill_null(False), True)

    def text(self, expression: str, key: str) -> pl.Series:
        """Each row's value as text, a whole number as its digits."""
        values = self._evaluate(expression, key, self._rows(expression, key), pl.String)
        if values.str.len_bytes().cast(pl.Int64).sum() > MOST_RESULT_BYTES:
            cause = f"its results come to over {MOST_RESULT_BYTES // 10**6} MB"
            raise key_refusal(key, cause, "Make it give a short value.")
        return values.str.strip_chars().replace("", None)

    def _rows(self, expression: str, key: str) -> pl.DataFrame:
        """The columns that an expression reads, after one that keeps the number of rows."""
        same = pl.zeros(len(self._export), pl.Int64, eager=True).to_frame("robopref row")
        return same.with_columns(self._column(n).alias(n) for n in self._read(expression, key))

    def _column(self, name: str) -> pl.Series:
        if name == SOURCE_ROW and name not in self._export.names:
            return self._export.places[SOURCE_ROW]
        return self._export.column(name)["cell"]

    def _evaluate(
        self, expression: str, key: str, rows: pl.DataFrame, kind: type[pl.DataType]
    ) -> pl.Series:
        """Rows with the same cells have the same value, so each is computed once."""
        result = "v::boolean" if kind is pl.Boolean else _AS_TEXT
        numbered = (
            rows.select(cells=pl.struct(pl.all()))
            .with_row_index("row")
            .select(pl.first("row").over("cells"))
            .to_series()
        )
        firsts, deadline = numbered.unique().sort(), time.monotonic() + MOST_SECONDS

        def run(some: pl.DataFrame) -> list[Any]:
            try:
                return compute(expression, result, some, deadline)
            except OverLimitError:
                raise over_limit(key) from None

        try:
            values = run(rows[firsts])
        except FailedError as error:
            if error.is_of_a_row:
                raise self._first_failure(run, rows, firsts, key) from None
            raise key_refusal(key, _cause(error), _CAST_FIX) from None
        if len(values) != len(firsts):
            raise key_refusal(key, "it does not give one value for each row", _ONE_ROW)
        return pl.Series(values, dtype=kind).gather(firsts.search_sorted(numbered))

    def _first_failure(
        self, run: Callable[[pl.DataFrame], object], rows: pl.DataFrame, tried: pl.Series, key: str
    ) -> InputError:
        """Halve the rows until one is left that the expression fails on."""

        def failure(some: pl.DataFrame) -> str | None:
            try:
                run(some)
            except FailedError as error:
                return str(error)
            return None

        while len(tried) > 1:
            half = tried[: len(tried) // 2]
            tried = half if failure(rows[half]) else tried[len(half) :]
        row = rows[tried]
        if not (error := failure(row)):
            return key_refusal(key, "it cannot be computed", _ONE_ROW)
        cells = {name: str(row[name][0]) for name in row.columns[1:] if row[name][0] is not None}
        # The cell at fault is the one without which the expression fails otherwise, or not at all.
        blamed = [n for n in cells if failure(row.with_columns(row[n].clear(1))) != error]
        quoted = [name for name in blamed if cells[name] in error]
        column, cause = next(iter(quoted or blamed), None), _cause(error)
        if any(looks_personal(name, [cells[name]]) for name in blamed or cells):
            # DuckDB's message may quote the cell, or any part of it.
            cause = "it cannot convert a value, which looks personal and is not shown"
        fix = f"In {FILE}, add the value to `missing`, or use try_cast(… as int), which gives NULL."
        if not column:
            fix = f"Correct the expression in {FILE}."
        elif may_be_totals(self._export, tried[0], None):
            fix = f"{REMOVE_IT} {fix}"
        return InputError(self._export.problem(tried[0], column, f"`{key}` fails: {cause}", fix))

    def _read(self, expression: str, key: str) -> list[str]:
        """The columns that an expression reads, once it is known to do nothing else."""
        nodes = _parse(expression, key)
        for node in nodes:
            if node["class"] not in _COMPUTING:
                raise key_refusal(key, "it may read only its own row of the survey", _ONE_ROW)
            if node["class"] == "FUNCTION" and node["function_name"].lower() not in _functions():
                cause = f"{shown(node['function_name'])} is not a function of a row's values"
                raise key_refusal(key, cause, _ONE_ROW)
            if _is_age_today(node):
                fix = "Give it the survey's date too, as in age(date '2026-03-01', Born::date)."
                raise key_refusal(key, "age() of one date depends on the day of the build", fix)
        parameters = {
            name
            for node in nodes
            if node["class"] == "LAMBDA"
            for name in _names(list(_nodes(node["lhs"])))
        }
        columns: dict[str, str] = {}
        for name in _names(nodes):
            known = [*(self._export.names | dict.fromkeys([SOURCE_FILE, SOURCE_ROW]))]
            found = [name] if name in known else [n for n in known if n.lower() == name.lower()]
            if len(found) == 1:
                if columns.setdefault(name.lower(), found[0]) != found[0]:
                    cause = f"SQL cannot tell {shown(name)} from {shown(columns[name.lower()])}"
                    raise key_refusal(key, cause, "Use one of them in an expression.")
            elif name not in parameters:
                raise InputError(self._export.no_such_column(name, key))
        return list(columns.values())


def over_limit(key: str) -> InputError:
    return key_refusal(key, f"it needs over {MOST_SECONDS} seconds or 1 GB", "Simplify it.")


def names_in(expression: str, key: str) -> list[str]:
    """The names that an expression reads, whether or not a file has them."""
    return _names(_parse(expression, key))


@lru_cache(maxsize=256)
def _parse(expression: str, key: str) -> list[dict[str, Any]]:
    """Every node of the expression's tree."""
    if len(expression) > MOST_CHARACTERS:
        raise key_refusal(key, f"it is over {MOST_CHARACTERS:,} characters long", "Shorten it.")
    # An expression that parses both bare and in brackets cannot close one of ours.
    for query in (f"select {expression}\n", f"select (\n{expression}\n)"):
        ((tree,),) = _parser().cursor().execute("select json_serialize_sql(?)", [query]).fetchall()
        try:
            parsed = json.loads(tree)
        except RecursionError:
            raise key_refusal(key, "it is nested too deeply", "Simplify it.") from None
        if parsed["error"] or len(parsed["statements"]) != 1:
            detail = _cause(parsed.get("error_message", "it is several statements"))
            fix = f"{_ONE_ROW} Text goes in 'single quotes', and a name in \"double\" ones."
            raise key_refusal(key, f"this is not an expression: {detail}", fix)
    return list(_nodes(parsed["statements"][0]["node"]))


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict):
            if "class" in node:
                yield node
            waiting += node.values()
        elif isinstance(node, list):
            waiting += node


def _names(nodes: list[dict[str, Any]]) -> list[str]:
    """The names that are read. In `Q1.lower()` the parser takes the column for a schema."""
    names = [node["column_names"][0] for node in nodes if node["class"] == "COLUMN_REF"]
    chained = [node.get("schema") for node in nodes if node["class"] == "FUNCTION"]
    return names + [name for name in chained if name and name != "main"]


def _is_age_today(node: dict[str, Any]) -> bool:
    if node["class"] != "FUNCTION" or node["function_name"].lower() != "age":
        return False
    is_chained = node.get("schema") not in (None, "", "main")
    return len(node["arguments"]) + is_chained < 2


def _texts(nodes: list[dict[str, Any]]) -> list[str]:
    """The texts in quotes, without what makes them a pattern."""
    literals = [node.get("literal", {}) for node in nodes if node["class"] == "CONSTANT"]
    texts = {found["text"].strip("%^$ ") for found in literals if found.get("kind") == "STRING"}
    return sorted(filter(None, texts), key=lambda text: (-len(text), text))


def _respelled(cells: pl.Series, texts: list[str]) -> pl.Series:
    """The cells with each of these texts written as it is there, whatever its case and spacing."""
    if not texts:
        return cells
    ways = (r"\s*".join(map(re.escape, "".join(text.split()))) for text in texts)
    pattern = re.compile("|".join(f"({way})" for way in ways), re.IGNORECASE)

    def as_in_condition(found: re.Match[str]) -> str:
        return found[0] if found[0] in texts else texts[(found.lastindex or 1) - 1]

    changed = {
        cell: pattern.sub(as_in_condition, unicodedata.normalize("NFKC", cell))
        for cell in cells.drop_nulls().unique()
    }
    return cells.replace(changed)


def _cause(error: object) -> str:
    text = re.sub(r"^[\w ]+ Error: | when casting from .*", "", str(error).partition("\n")[0])
    return shown(text, 200)[1:-1].rstrip(".")
