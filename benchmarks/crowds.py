"""Invented studies of the shapes that strain a build: `crowds.py FOLDER [SHAPE]...`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import yaml
from numpy.typing import NDArray

TRAITS = ("openness", "trust", "tidiness")
Tables = dict[str, pl.DataFrame]
Study = tuple[dict[str, Any], Tables]


def _ids(prefix: str, numbers: NDArray[Any]) -> pl.Series:
    return prefix + pl.Series(numbers.ravel()).cast(pl.String).str.zfill(5)


def _judgments(person: Any, scenario: Any, candidate: Any, value: Any) -> pl.DataFrame:
    person, scenario, candidate, value = np.broadcast_arrays(person, scenario, candidate, value)
    return pl.DataFrame(
        {
            "participant_id": _ids("p", person),
            "scenario_id": _ids("s", scenario),
            "candidate_id": _ids("c", candidate),
            "value": value.ravel().astype(int),
        }
    )


def _people(random: np.random.Generator, n: int) -> pl.DataFrame:
    return pl.DataFrame(
        {"participant_id": _ids("p", np.arange(n)), "arm": random.choice(["a", "b"], n)}
        | {trait: random.integers(1, 8, n) for trait in TRAITS}
    )


def _choices(random: np.random.Generator, people: int, scenarios: int) -> Study:
    asked = np.array([random.choice(scenarios, 10, replace=False) for _ in range(people)])
    appeal = random.normal(size=(scenarios, 4))[asked] + random.gumbel(size=(people, 10, 4))
    chosen = appeal == appeal.max(axis=2, keepdims=True)
    judgments = _judgments(np.arange(people)[:, None, None], asked[..., None], np.arange(4), chosen)
    return {"format": "choice"}, {"judgments": judgments, "participants": _people(random, people)}


def _models(random: np.random.Generator) -> Study:
    rating = 3 + random.normal(size=800) + random.normal(0, 0.5, (300, 1))
    rating = np.clip(np.round(rating + random.normal(size=(300, 800))), 1, 5)
    names = _ids("p", np.arange(100, 300))
    models = pl.DataFrame({"participant_id": names, "participant_kind": "llm", "model": names})
    items = np.arange(800)
    return {"format": "rating", "scale": [1, 5]}, {
        "judgments": _judgments(np.arange(300)[:, None], items, 0, rating),
        "participants": pl.concat([_people(random, 100), models], how="diagonal"),
        "scenarios": pl.DataFrame({"scenario_id": _ids("s", items), "fold": items % 5}),
    }


def _rankings(random: np.random.Generator) -> Study:
    appeal = random.normal(0, 0.5, 2000) + random.gumbel(size=(1000, 2000))
    best = np.argsort(-appeal, axis=1)[:, :5]
    return {"format": "ranking"}, {
        "judgments": _judgments(np.arange(1000)[:, None], 0, best, np.arange(1, 6)),
        "participants": _people(random, 1000),
        "candidates": pl.DataFrame(
            {"scenario_id": "s00000", "candidate_id": _ids("c", np.arange(2000))}
        ),
    }


SHAPES: dict[str, Callable[[np.random.Generator], Study]] = {
    "tiny": lambda random: _choices(random, people=12, scenarios=10),
    "crowd": lambda random: _choices(random, people=20_000, scenarios=2_000),
    "models": _models,
    "rankings": _rankings,
}


def write_study(shape: str, folder: Path) -> None:
    task, tables = SHAPES[shape](np.random.default_rng(0))
    folder.mkdir(parents=True, exist_ok=True)
    description = {
        "id": shape,
        "title": f"Invented: {shape}",
        "synthetic": True,
        "tasks": {"answer": task},
        "traits": {trait: [1, 7] for trait in TRAITS},
    }
    (folder / "dataset.yml").write_text(yaml.safe_dump(description))
    for name, table in tables.items():
        table.write_csv(folder / f"{name}.csv")


if __name__ == "__main__":
    for shape in sys.argv[2:] or SHAPES:
        write_study(shape, Path(sys.argv[1], shape))
