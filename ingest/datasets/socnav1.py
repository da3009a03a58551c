"""SocNav1: one file of JSON Lines per rater."""

import json

import polars as pl

from .. import published
from ..landing import Landing
from ..readers import find_columns
from ..readers.shapes import parsed
from ..rules import Rules

_FIELDS = ("identifier", "score", "room", "humans", "objects", "links")
SCHEMAS = {"ratings": ("rater", *_FIELDS)}
_IN_ORDER = json.JSONEncoder(sort_keys=True)


def land(landing: Landing) -> None:
    frames = []
    for file in landing.release.hashes:
        if file.startswith("raw_data/") and file.endswith(".json"):
            sheet = landing.sheet(file, set(_FIELDS))
            columns = find_columns(sheet, _FIELDS, ())
            frames.append(
                sheet.frame().select(
                    "source_row",
                    "source_line",
                    source_file=pl.lit(file),
                    rater=pl.lit(file.removeprefix("raw_data/").removesuffix(".json")),
                    **{name: f"c{at}" for name, at in columns.items()},
                )
            )
    landing.require("raw_data/a.json")
    # The files spell one scene with its keys in different orders.
    in_order = (pl.col(part).map_elements(_sorted, pl.String) for part in ("humans", "objects"))
    landing.write("ratings", pl.concat(frames).with_columns(in_order))
    ratings = Rules(landing, "ratings")
    ratings.filled("identifier").unique("rater", "identifier")
    ratings.number("score", *published.scale("socnav1", "position"))
    for part in _FIELDS[2:]:
        ratings.refuse(
            f"coalesce(try(json_type({part})), '') != 'ARRAY'",
            [f"'{part}'"],
            "{} is not a list".format,
        )
    for letter in "abcdefghijkl":
        if not landing.has(file := f"raw_data/{letter}.json"):
            landing.note_finding("missing_files", file)


def _sorted(text: str) -> str:
    return _IN_ORDER.encode(parsed(text))
