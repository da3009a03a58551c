"""Keeping users' text as text, in SQL and in a spreadsheet."""

import re

_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"\s*[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?\s*")


def literal(value: object) -> str:
    """Text as a SQL string, for the places that take no parameter."""
    return "'" + str(value).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def spreadsheet_cell(text: str) -> str:
    """Text for a CSV that people read, behind an apostrophe where it would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
