"""Who made each dataset and where it is published, as far as its source says."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from robopref.output.latex import latex
from robopref.output.quoting import plain, plain_lines
from robopref.warehouse.dbt_files import seed_rows
from robopref.warehouse.opening import records

if TYPE_CHECKING:
    import duckdb

#: After a name, BibTeX would take any of these for the surname.
_EDITOR = re.compile(r"[,\s]*\((eds?|editors?|hrsg|hg)\.?\)$|,\s*(eds?\.|editors?)$", re.IGNORECASE)


@dataclass(frozen=True)
class Credit:
    dataset: str
    #: The title of the work to cite, which for a benchmark is its paper.
    title: str
    authors: list[str]
    year: int | None
    arxiv: str | None
    url: str | None
    citation: str | None
    is_built_in: bool
    is_loaded: bool
    is_synthetic: bool


def credits(warehouse: duckdb.DuckDBPyConnection) -> dict[str, Credit]:
    """By dataset. A built-in one's paper stands only in its seed."""
    seed = {row["dataset"]: row for row in seed_rows("known_datasets")}
    rows = records(warehouse, "from datasets order by dataset")
    return {row["dataset"]: _credit(row | seed.get(row["dataset"], {})) for row in rows}


def _credit(row: dict[str, Any]) -> Credit:
    return Credit(
        row["dataset"],
        title=row.get("paper") or row["title"],
        authors=[name.strip() for name in (row["authors"] or "").split(";") if name.strip()],
        year=int(row["year"]) if row["year"] else None,
        arxiv=row.get("arxiv") or None,
        url=row["url"] or None,
        citation=row["citation"],
        is_built_in="paper" in row,
        is_loaded=row["status"] == "loaded",
        is_synthetic=row["is_synthetic"],
    )


def bibtex(credit: Credit) -> str:
    """An entry with the facts that we have. A study that gives its own entry keeps that."""
    if re.match(r"@\w+\s*\{", credit.citation or ""):
        return plain_lines(credit.citation or "")
    is_in_words = not (credit.is_built_in or (credit.authors and credit.year))
    editors = [name for name in credit.authors if _EDITOR.search(name)]
    fields = {
        # The inner braces keep the capitals of names such as SocNav1.
        "title": f"{{{_text(credit.title)}}}",
        "author": " and ".join(_name(name) for name in credit.authors if not _EDITOR.search(name)),
        "editor": " and ".join(_name(_EDITOR.sub("", name)) for name in editors),
        "year": credit.year,
        "eprint": credit.arxiv,
        "archivePrefix": credit.arxiv and "arXiv",
        "url": re.sub(r"[\\{}\s]", lambda m: f"%{ord(m[0]):02X}", plain(credit.url or "")),
        "note": _text(credit.citation or "") if is_in_words else None,
    }
    lines = [f"  {name} = {{{value}}}," for name, value in fields.items() if value]
    return "\n".join([f"@misc{{{credit.dataset},", *lines, "}"])


def _text(text: str) -> str:
    """BibTeX counts even an escaped brace, so a lone one would swallow the entry."""
    return latex(text).replace(r"\{", r"\textbraceleft{}").replace(r"\}", r"\textbraceright{}")


def _name(author: str) -> str:
    """A group's name is braced, lest BibTeX take it for several people."""
    has_note = author.endswith(")") and "," not in author
    is_group = " and " in author.lower() or author.count(",") > 2 or has_note
    return f"{{{_text(author)}}}" if is_group else _text(author)
