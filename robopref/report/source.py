"""The warehouse, as the report reads it."""

from dataclasses import dataclass
from typing import Any

import duckdb

from robopref.export.licences import gate
from robopref.quoting import literal
from robopref.warehouse import records

Record = dict[str, Any]


@dataclass(frozen=True)
class Dataset:
    id: str
    title: str
    is_synthetic: bool
    is_redistributable: bool
    #: Whether its wording and images stay out of the page.
    is_withheld: bool
    licence: str | None
    citation: str | None
    url: str | None


class Source:
    def __init__(self, connection: duckdb.DuckDBPyConnection, include_unlicensed: bool) -> None:
        self._connection = connection
        _, held = gate(connection, include_unlicensed=include_unlicensed)
        loaded = self.rows("""
            select dataset as id, title, is_synthetic, is_redistributable, licence, citation, url
            from datasets where status = 'loaded' order by is_synthetic, dataset""")
        self.datasets = [Dataset(**row, is_withheld=row["id"] in held) for row in loaded]

    def rows(self, query: str) -> list[Record]:
        return records(self._connection, query)

    def values(self, query: str) -> list[Any]:
        return [row[0] for row in self._connection.execute(query).fetchall()]

    def tasks(self, dataset: Dataset, view: str) -> dict[str, Record]:
        """The tasks that have rows in a view. Those that ask for a first choice lead."""
        tasks = self.rows(f"""
            from tasks semi join {view} using (dataset, task)
            where {matching(dataset=dataset.id)}
            order by format != 'verdict', format != 'choice', format != 'ranking', task""")
        return {task["task"]: task for task in tasks}


def matching(**values: str) -> str:
    return " and ".join(f"{column} = {literal(value)}" for column, value in values.items())


def among(column: str, values: list[str]) -> str:
    return f"{column} in ({', '.join(map(literal, values))})" if values else "false"
