"""`make bench`: each speed target as a ratio of medians, measured side by side."""

import argparse
import json
import math
import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from crowds import SHAPES, write_study
from measure import Run, measure
from robopref import connect
from robopref.terminal import print_table

#: Our figures under the names that the peer gives them.
FIGURES = {
    "reliability": """
        select concat_ws('/', task, coalesce(model, '(people)'), level), alpha from reliability""",
    "scenario_agreement": """
        select concat_ws('/', task, coalesce(model, '(people)'), scenario_id, name), value
        from scenario_agreement
        unpivot (value for name in (plurality_share, pairwise_agreement, entropy_bits))""",
    "model_alignment": """
        select model || '/' || name, value
        from model_alignment
        unpivot (value for name in (top_choice_match, js_divergence, spearman,
            matched_distinct_human, matched_distinct_model))""",
    "leaderboard": """
        select concat_ws('/', task, run, metric), value from leaderboard where subset = 'all'""",
}
PREDICTIONS = """
    select dataset, scenario_id, candidate_id, -position as score
    from candidates join scenarios using (dataset, scenario_key) where dataset = 'intersocial'"""
REPLIES = """
    copy (
        select custom_id, {{'status_code': 200, 'body': {{'choices': [{{
            'finish_reason': 'stop',
            'message': {{'content': arg_min(candidate_id, hash(custom_id, candidate_id))}}
        }}]}}}} as response
        from read_csv('{folder}/ids.csv')
        join scenarios using (scenario_id)
        join candidates using (dataset, scenario_key)
        where dataset = 'intersocial' group by custom_id
    ) to '{folder}/replies.jsonl' (format json)"""
FLOOR = {
    "dbt_project.yml": "{name: floor, profile: floor, flags: {send_anonymous_usage_stats: false}}",
    "profiles.yml": "floor: {target: a, outputs: {a: {type: duckdb, path: floor.duckdb}}}",
    "models/one.sql": "select 1 as one",
}
#: The work, what it is set against, the highest ratio allowed, and the most gigabytes.
TARGETS = [
    ("raw files to all answers", "peer: all", None, 4),
    ("cold build", "floor", 5, 4),
    ("unchanged build", "floor", 0.3, 4),
    ("--help", "floor", 0.15, 4),
    ("sql 'select 1'", "floor", 0.15, 4),
    ("score", "floor", 0.5, 4),
    ("score a run", "floor", 0.5, 4),
    ("compare", "floor", 0.5, 4),
    *((question, f"peer: {question}", 0.1, 4) for question in FIGURES),
    ("study: crowd", "study: tiny", 3, 2),
    ("study: models", "study: tiny", 3, 2),
    ("study: rankings", "study: tiny", None, 1.5),
    ("scale 10", "scale 1", 3, 4),
    ("scale 100", "scale 10", 10, 4),
]
PARTS = ("datasets", "stored", "studies", "scales")
Runs = Iterator[tuple[str, Run]]


def cold_build(folder: Path, *raw: Path) -> Run:
    shutil.rmtree(folder, ignore_errors=True)
    return build(folder, *raw)


def build(folder: Path, *raw: Path) -> Run:
    return measure("robopref", "build", "--db", folder / "w.duckdb", *(f"--raw={r}" for r in raw))


def peer(question: str, db: Path, *raw: Path) -> Run:
    """Runs the peer, and stops unless each of its figures equals the warehouse's."""
    run = measure("python", Path(__file__).with_name("peer.py"), question, *raw)
    for view, theirs in json.loads(run.output).items():
        with connect(db) as warehouse:
            ours = dict(warehouse.execute(FIGURES[view]).fetchall())
        wrong = [
            f"{name}: the peer has {value}, the warehouse {ours.get(name)}"
            for name, value in theirs.items()
            if ours.get(name) is None or not math.isclose(ours[name], value, abs_tol=1e-9)
        ]
        if wrong or not theirs:
            sys.exit("\n".join([f"{view} differs from the peer's:", *wrong[:10]]))
    return run


def read_views(db: Path, *views: str) -> Run:
    return measure("duckdb", "-readonly", "-csv", db, "-c", ";".join(f"from {v}" for v in views))


def write_answered_run(db: Path, folder: Path) -> None:
    """InterSocialBench under the 16 types, each reply naming one of its scenario's candidates."""
    shutil.rmtree(folder, ignore_errors=True)
    measure(
        "robopref", "prompts", "intersocial", folder, "--model=m", "--personas=mbti", "--db", db
    )
    with connect(db) as warehouse:
        warehouse.execute(REPLIES.format(folder=folder))


def time_datasets(work: Path, real: Path) -> Runs:
    db, sample = work / "five" / "w.duckdb", work / "sample1"
    yield "floor", measure("dbt", "build", "--no-partial-parse", cwd=work / "floor")
    yield "cold build", (cold := cold_build(db.parent, sample, real))
    seconds = cold.seconds + read_views(db, *FIGURES).seconds
    yield "raw files to all answers", replace(cold, seconds=seconds)
    yield "peer: all", peer("all", db, sample, real)
    yield "unchanged build", build(db.parent, sample, real)
    yield "--help", measure("robopref", "--help")
    yield "sql 'select 1'", measure("robopref", "sql", "select 1", "--db", db)
    with connect(db) as warehouse:
        warehouse.sql(PREDICTIONS).write_csv(str(work / "mine.csv"))
    yield "score", measure("robopref", "score", work / "mine.csv", "--db", db)
    write_answered_run(db, work / "run")
    yield "score a run", measure("robopref", "score", work / "run", "--db", db)
    yield "compare", measure("robopref", "compare", "persim", "--by=gender", "--db", db)


def one_round(work: Path, real: Path, parts: Sequence[str], scales: Sequence[int]) -> Runs:
    db = work / "five" / "w.duckdb"
    if "datasets" in parts or "stored" in parts:
        yield from time_datasets(work, real)
    for question in FIGURES if "stored" in parts else ():
        yield question, read_views(db, question)
        yield f"peer: {question}", peer(question, db, work / "sample1", real)
    for shape in SHAPES if "studies" in parts else ():
        yield f"study: {shape}", cold_build(work / "other", work / shape)
    for scale in scales:
        yield f"scale {scale}", cold_build(work / "other", work / f"sample{scale}")


def report(runs: dict[str, list[Run]]) -> None:
    seconds = {name: statistics.median(run.seconds for run in each) for name, each in runs.items()}
    rows = []
    for name, against, most, gigabytes in (target for target in TARGETS if target[0] in runs):
        ratio = seconds[name] / seconds[against]
        peak = max(run.peak_bytes for run in runs[name]) / 1e9
        is_met = ratio <= (most or math.inf) and peak <= gigabytes
        rows.append(
            (
                name,
                f"{seconds[name]:.2f}",
                against,
                f"{seconds[against]:.2f}",
                f"{ratio:.3f}",
                str(most or ""),
                f"{peak:.2f} of {gigabytes}" if seconds[name] > 5 else "",
                "met" if is_met else "MISSED",
            )
        )
    print_table(
        ("work", "seconds", "against", "seconds", "ratio", "at most", "peak GB", "target"), rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path, help="a folder with the real Housekeep and SocNav1")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--largest", type=int, choices=[1, 10, 100], default=100)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    real = options.real.resolve()
    if not (any(real.rglob("amt_data")) and any(real.rglob("raw_data"))):
        sys.exit(f"{real} lacks Housekeep or SocNav1. Run `robopref fetch housekeep socnav1`.")
    scales = [s for s in (1, 10, 100) if s <= options.largest and "scales" in options.only]
    runs = defaultdict(list)
    with tempfile.TemporaryDirectory(prefix="robopref-bench-") as folder:
        work = Path(folder)
        (work / "floor" / "models").mkdir(parents=True)
        for name, text in FLOOR.items():
            (work / "floor" / name).write_text(text)
        for scale in {1, *scales}:
            measure("robopref", "sample", work / f"sample{scale}", "--scale", scale)
        for shape in SHAPES:
            write_study(shape, work / shape)
        for number in range(1, options.rounds + 1):
            for name, run in one_round(work, real, options.only, scales):
                print(f"Round {number}: {name}, {run.seconds:.2f} s", flush=True)
                runs[name].append(run)
    report(runs)


if __name__ == "__main__":
    main()
