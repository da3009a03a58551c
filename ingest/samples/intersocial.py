"""An invented InterSocialBench. Column names that its card does not give are our own."""

from pathlib import Path

import numpy as np
import polars as pl

from robopref.output.digests import sha256

from .intersocial_answers import human_answers, model_answers
from .intersocial_cases import BEHAVIOURS, CATEGORIES, NAMES, Cases, invent_cases
from .saving import write_json, write_json_lines

MODELS = ("Acorn", "Bramble", "Clover", "Dandelion", "Elder", "Fern", "Gorse")


def write(root: Path, seed: int, scale: int) -> None:
    rng = np.random.default_rng([seed, 2])
    data, cases = root / "data", invent_cases(rng)
    _write_manifests(rng, data, cases)
    labels, mask = human_answers(rng, cases)
    inventory = _inventory(len(MODELS) * scale)
    tables = {
        "human_labels_deidentified": labels,
        "observation_validity": mask,
        "behavior_categories": pl.DataFrame({"candidate_id": BEHAVIOURS, "category": CATEGORIES}),
        "model_inventory": inventory,
    }
    for name, table in tables.items():
        with (data / f"{name}.csv").open("wb") as file:
            table.write_csv(file)
    with (
        (data / "ai_candidate_judgments_full.csv").open("wb") as full,
        (data / "ai_candidate_judgments.csv").open("wb") as projection,
    ):
        for index, rows in enumerate(model_answers(seed, cases, inventory["export_id"].to_list())):
            rows.write_csv(full, include_header=index == 0)
            rows.drop("reason").write_csv(projection, include_header=index == 0)

    sums = {f"data/{path.name}": sha256(path) for path in sorted(data.iterdir())}
    write_json(root / "SHA256SUMS.json", sums)


def _write_manifests(rng: np.random.Generator, data: Path, cases: Cases) -> None:
    export_folds = rng.permutation(cases.folds)
    scenarios, questions = [], []
    for case, (case_id, shown) in enumerate(zip(cases.ids, cases.offered, strict=True)):
        candidates = [{"candidate_id": BEHAVIOURS[i], "name": NAMES[i]} for i in shown]
        scenarios.append(
            {"case_id": case_id, "scenario_text": cases.texts[case], "candidates": candidates}
        )
        focal = int(cases.appeal[case].argmax())
        questions.append(
            {
                "case_id": case_id,
                "fold": int(cases.folds[case]),
                "export_fold": int(export_folds[case]),
                "group_id": f"G{cases.groups[case] + 1:03}",
                "designer_focal_action": BEHAVIOURS[focal],
                "design_note": f"设计备注：本题围绕“{NAMES[focal]}”编写",
                "candidate_ids": [BEHAVIOURS[i] for i in shown],
            }
        )
    write_json_lines(data / "case_manifest.jsonl", scenarios)
    write_json_lines(data / "question_manifest_with_candidates.jsonl", questions)


def _inventory(count: int) -> pl.DataFrame:
    """The seventh model has no name, and several lack a temperature or a date."""
    return pl.DataFrame(
        {
            "export_id": f"model_{index + 1:02}",
            "model_name": None if index == 6 else f"Toy-{MODELS[index % 7]}-{index // 7 + 1}",
            "temperature": None if index % 3 == 1 else 0.7,
            "collected_on": None if index % 2 else f"2026-03-{index % 28 + 1:02}",
        }
        for index in range(count)
    )
