"""Housekeep: a pickled array of signed ranks, the object splits, and three runs' scores."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ..landing import Landing
from ..problems import refusal
from ..readers.pickles import read_pickled
from ..readers.settings_files import read_yaml
from ..readers.text import GET_AGAIN
from ..rules import Rules

SCHEMAS = {
    "ranks": ("room_receptacle", "object", "slot", "value integer"),
    "splits": ("object", "split"),
    "scores": ("run", "object", "room", "receptacle", "value double"),
}
_RANKS, _SPLITS = "amt_data/data.npy", "amt_data/splits.yaml"
_IN_REPOSITORY = "cos_eor/scripts/orm/"


def land(landing: Landing) -> None:
    landing.require(_RANKS, _SPLITS)
    pins = read_yaml(Path(__file__).parents[1] / "pinned.yml", "pinned.yml")["housekeep"]["files"]

    def read(file: str) -> dict[str, Any]:
        return read_pickled(landing.path(file), file, pins[_IN_REPOSITORY + file])

    data = read(_RANKS)
    slots = [str(slot + 1) for slot in range(data["ranks"].shape[2])]
    axes = {"room_receptacle": data["room_receptacles"], "object": data["objects"], "slot": slots}
    landing.write("ranks", _cells(landing, _RANKS, data["ranks"], axes))
    _land_splits(landing, data["objects"])

    runs = []
    for file in (f for f in landing.release.hashes if f.endswith("/orr_scores.npy")):
        if _IN_REPOSITORY + file not in pins:
            landing.note_finding("unpinned_runs_not_read", file)
            continue
        run = read(file)
        axes = {"object": run["objects"], "room": run["rooms"], "receptacle": run["receptacles"]}
        cells = _cells(landing, file, run["scores"], axes)
        runs.append(cells.with_columns(run=pl.lit(file.split("/")[1])))
    landing.write("scores", pl.concat(runs) if runs else [])


def _cells(landing: Landing, file: str, array: Any, axes: dict[str, Sequence[str]]) -> pl.DataFrame:
    """One row per cell, in the array's order."""
    landing.path(file, rows=array.size)
    indices = np.indices(array.shape).reshape(array.ndim, -1)
    labels = {
        name: pl.Series(list(map(str, labels))).gather(index)
        for (name, labels), index in zip(axes.items(), indices, strict=True)
    }
    cells = pl.DataFrame(labels | {"value": pl.Series(array.ravel())})
    return cells.with_row_index("source_row", 1).with_columns(source_file=pl.lit(file))


def _land_splits(landing: Landing, objects: Sequence[str]) -> None:
    splits = read_yaml(landing.path(_SPLITS), _SPLITS).get("objects")
    if not isinstance(splits, dict) or not all(isinstance(v, list) for v in splits.values()):
        raise refusal(_SPLITS, "objects", "this does not list the objects of each split", GET_AGAIN)
    listed = [(str(name).strip(), split) for split, names in splits.items() for name in names]
    landing.path(_SPLITS, rows=len(listed))
    landing.write(
        "splits",
        (
            {"object": name, "split": split, "source_file": _SPLITS, "source_row": row}
            for row, (name, split) in enumerate(listed, 1)
        ),
    )
    rules = Rules(landing, "splits").unique("object").refers("ranks", _RANKS, "object")
    rules.one_of("split", ("train", "val", "test"), any_case=False)
    for name in sorted(set(objects) - {name for name, _ in listed}):
        landing.problems.add(_SPLITS, "objects", f"{name} is in no split", GET_AGAIN)
