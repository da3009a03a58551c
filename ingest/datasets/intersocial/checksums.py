"""Comparing the files that were read with the release's `SHA256SUMS.json`."""

import re
from collections.abc import Iterator
from typing import Any

from ...landing import Landing
from ...problems import InputError
from ...readers.json_records import read_value
from ...readers.text import TextFile

FILE = "SHA256SUMS.json"


def compare_checksums(landing: Landing) -> None:
    if not landing.has(FILE):
        return
    read = [
        file for file in landing.files if file.startswith("data/") and not file.endswith(".yml")
    ]
    try:
        listed = dict(_hashes(read_value(TextFile(landing.path(FILE), FILE)), ""))
    except InputError as error:
        landing.note_finding("checksums_differ", str(error.problems[0]))
        return
    for file in sorted(read):
        name = file.rpartition("/")[2]
        stated = [h for place, h in listed.items() if name in re.split(r"[/\\]", place)]
        if landing.files[file]["sha256"] not in stated:
            landing.note_finding(
                "checksums_differ", f"{file} {'differs' if stated else 'is not listed'}"
            )


def _hashes(value: Any, place: str) -> Iterator[tuple[str, str]]:
    """Each hash with the keys above it and the text beside it, one of which names its file."""
    if isinstance(value, str):
        if found := re.search(r"\b[0-9a-fA-F]{64}\b", value):
            yield f"{place}/{value.replace(' ', '/')}", found[0].lower()
    elif isinstance(value, list):
        for number, item in enumerate(value):
            yield from _hashes(item, f"{place}/{number}")
    elif isinstance(value, dict):
        beside = "/".join(v for v in value.values() if isinstance(v, str) and "." in v)
        for key, item in value.items():
            yield from _hashes(item, f"{place}/{beside}/{key}")
