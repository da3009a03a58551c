"""Do the intervals cover, and are the tests' false positives rare? Seeded, through the real models.

Exits with 1 if an interval covers less than 85% or a test has more than 7% false positives,
or if the few-shot curve rises without lasting tastes or stays flat with them, or if 1% of clean
studies are stopped.
"""

import argparse
import itertools
import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from robopref.cli.terminal import print_table
from simulate_designs import DESIGNS, false_effects
from simulate_experiments import EXPERIMENTS, false_positives
from simulate_gains import GAIN_SHAPES, GAINS, personal_gains
from simulate_models import run_model
from simulate_shots import curves
from simulate_stops import FORMATS, trials
from simulate_studies import Floats, Study, load

Random = np.random.Generator
Design = Callable[[Random], Study]

SHAPES = [(10, 1800), (100, 210), (200, 15), (20, 20)]
PERSON_SD = 0.5
#: The population's figures, where a rating is scenario (SD 1) + person + noise (SD 1).
ALPHA = 1 / (2 + PERSON_SD**2)
ORDINAL_ALPHA = 6 / math.pi * math.asin(ALPHA / 2)
MAE = math.sqrt(2 / math.pi * (1 + PERSON_SD**2))
LEAST_COVERAGE, MOST_FALSE_POSITIVES = 0.85, 0.07
MOST_FALSE_STOPS = 0.01
ANSWERS_AT_ONCE = 500_000


class Result(NamedTuple):
    design: str
    figure: str
    studies: int
    value: float
    #: None for a figure without a target.
    is_met: bool | None = None


def ratings(
    random: Random,
    people: int,
    scenarios: int,
    person_sd: float = PERSON_SD,
    traits: int = 0,
    trait_share: float = 0,
) -> Study:
    """`trait_share` is the share of the people's variance that their first trait explains."""
    truth, (own, *profiles) = (
        random.normal(size=scenarios),
        random.normal(size=(traits + 2, people)),
    )
    person = math.sqrt(trait_share) * profiles[0] + math.sqrt(1 - trait_share) * own
    answers = truth + person_sd * person[:, None] + random.normal(size=(people, scenarios))
    profile = np.transpose(profiles[:traits]) if traits else None
    return Study(answers[..., None], traits=profile, predictions=truth)


def two_raters(random: Random, person_sd: float) -> Study:
    study = ratings(random, 12, 100, person_sd)
    is_asked = random.random(study.answers.shape).argsort(axis=0) < 2
    return replace(study, answers=np.where(is_asked, study.answers, np.nan))


def choices(
    random: Random, people: int, scenarios: int, personas: int = 0, traits: int = 0
) -> Study:
    """Four options, and everyone, person or persona, draws from the same preferences."""
    appeal = random.normal(size=(scenarios, 4)) + random.gumbel(
        size=(people + personas, scenarios, 4)
    )
    chosen: Floats = 1.0 * (appeal == appeal.max(axis=2, keepdims=True))
    return Study(
        chosen, "choice", random.normal(size=(people, traits)) if traits else None, personas
    )


def simulate(design: Design, n: int, *views: str) -> list[pl.DataFrame]:
    """Each view's rows for `n` studies of a design."""
    at_once = max(1, ANSWERS_AT_ONCE // design(np.random.default_rng(0)).answers.size)
    random, found = np.random.default_rng(0), []
    for start in range(0, n, at_once):
        with load(design(random) for _ in range(min(at_once, n - start))) as db:
            found.append([db.table(run_model(db, view)).pl() for view in views])
    return [pl.concat(frames) for frames in zip(*found, strict=True)]


def _covered(design: str, figure: str, rows: pl.DataFrame, truth: float, n: int) -> Result:
    # A study without an interval counts against it.
    share = len(rows.filter(pl.col("ci_low") <= truth, pl.col("ci_high") >= truth)) / n
    return Result(design, f"{figure}: coverage", n, share, share >= LEAST_COVERAGE)


def coverage(people: int, scenarios: int, n: int) -> Iterator[Result]:
    design = partial(ratings, people=people, scenarios=scenarios)
    alphas, board = simulate(design, n, "reliability", "leaderboard")
    name = f"{people} people × {scenarios:,} ratings"
    yield _covered(name, "interval alpha", alphas.filter(level="interval"), ALPHA, n)
    yield _covered(name, "ordinal alpha", alphas.filter(level="ordinal"), ORDINAL_ALPHA, n)
    yield _covered(name, "mae", board.filter(run="truth", subset="all", metric="mae"), MAE, n)


def perfect_model(personas: int, n: int) -> Iterator[Result]:
    design = partial(choices, people=19, scenarios=30, personas=personas)
    (rows,) = simulate(design, n, "model_alignment")
    name = f"a perfect model, {personas} personas"
    for figure in ("js_divergence", "choice_distance"):
        yield Result(name, f"{figure}: mean", n, float(rows[figure].to_numpy().mean()))
    ends = rows.select(ci_low="distance_low", ci_high="distance_high")
    yield _covered(name, "choice_distance", ends, 0, n)


def new_people(random: Random, people: int, scenarios: int, k: int) -> Study:
    """Ratings, each scenario's predicted by the mean of k people who rated nothing else."""
    study = ratings(random, people, scenarios)
    error = random.normal(scale=math.sqrt((1 + PERSON_SD**2) / k), size=scenarios)
    assert study.predictions is not None
    return replace(study, predictions=study.predictions + error)


def equivalents(n: int) -> Iterator[Result]:
    """Is the mean of k new people worth k, within a tenth, and does the interval say so?"""
    for k in (1, 4):
        for people, scenarios in [(20, 20), (10, 300)]:
            shape = f"{people} people × {scenarios}"
            yield from _worth(
                f"{shape} ratings",
                partial(new_people, people=people, scenarios=scenarios, k=k),
                k,
                n,
            )
            yield from _worth(
                f"{shape} choices",
                partial(choices, people=people, scenarios=scenarios, personas=k),
                k,
                n,
            )
    # Few scenarios give the lowest coverage, which takes more studies to tell from the target.
    yield from _worth(
        "200 people × 15 ratings", partial(new_people, people=200, scenarios=15, k=4), 4, 5 * n
    )


def _worth(name: str, design: Design, k: int, n: int) -> Iterator[Result]:
    (board,) = simulate(design, n, "leaderboard")
    rows = board.filter(
        pl.col("run").is_in(["truth", "persona_vote:model"]), metric="people_equivalent"
    )
    name, median = f"{name}, by {k} more", float(np.median(rows["value"].to_numpy()))
    yield Result(name, "people_equivalent: median", n, median, abs(median / k - 1) <= 0.1)
    yield _covered(
        name, "people_equivalent", rows.with_columns(pl.col("ci_high").fill_null(math.inf)), k, n
    )


def gains(n: int) -> Iterator[Result]:
    for shape, gain in itertools.product(GAIN_SHAPES, GAINS):
        answers = f"{shape.people} people × {shape.answers_each} of {shape.scenarios}"
        rows = personal_gains(shape, gain, 2 * n)
        yield _covered(f"{answers} {shape.format}s", f"personal_gain of {gain}", rows, gain, 2 * n)


def rejections(name: str, design: Design, effects: set[str], n: int) -> Iterator[Result]:
    """`effects` are the questions whose true answer is yes."""
    (rows,) = simulate(design, n, "personalization_tests")
    for question in sorted(set(rows["question"])):
        share = len(rows.filter(pl.col("p_value") <= 0.05, question=question)) / n
        if question in effects:
            yield Result(name, f"{question}: power", n, share)
        else:
            yield Result(
                name, f"{question}: false positives", n, share, share <= MOST_FALSE_POSITIVES
            )


def intervals(n: int) -> Iterator[Result]:
    for people, scenarios in SHAPES:
        yield from coverage(people, scenarios, n)
    for personas in (4, 16):
        yield from perfect_model(personas, n)


def tests(n: int) -> Iterator[Result]:
    ten = partial(ratings, people=10, scenarios=20, traits=9)
    differ, both = {"people_differ"}, {"people_differ", "traits_matter"}
    yield from rejections("10 people alike", partial(ten, person_sd=0), set(), 5 * n)
    yield from rejections("10 people who differ, not by trait", ten, differ, 5 * n)
    chosen = partial(choices, people=30, scenarios=10, traits=3)
    yield from rejections("30 people alike, choosing", chosen, set(), 5 * n)
    yield from rejections(
        "2 raters a scenario, alike", partial(two_raters, person_sd=0), set(), 5 * n
    )
    lenient = partial(two_raters, person_sd=PERSON_SD)
    yield from rejections("2 raters a scenario, who differ", lenient, differ, n)
    for people in (10, 30):
        by_trait = partial(ten, people=people, trait_share=0.8)
        yield from rejections(f"{people} people who differ by 1 trait of 9", by_trait, both, n)


def experiments(n: int) -> Iterator[Result]:
    for experiment in EXPERIMENTS:
        for test, share, has_target in false_positives(experiment, 10 * n):
            is_met = share <= MOST_FALSE_POSITIVES if has_target else None
            name = f"{experiment.name}, no sphericity"
            yield Result(name, f"{test}: false positives", 10 * n, share, is_met)


def designs(n: int) -> Iterator[Result]:
    for shape in DESIGNS:
        n_studies = 5 * n * shape.effort
        for test, share in false_effects(shape, n_studies):
            name = f"{test}: false positives"
            yield Result(shape.name, name, n_studies, share, share <= MOST_FALSE_POSITIVES)


def shots(n: int) -> Iterator[Result]:
    """A target is about the mean of the studies, which a quarter as many settle."""
    n = max(n // 4, 1)
    for design, k, top1, is_met in curves(n):
        yield Result(design, f"own_history with {k} shots: top1", n, top1, is_met)


def stops(n: int) -> Iterator[Result]:
    found = list(trials(max(n // 2, 2)))
    groups = {name: [t for t in found if t.format == name] for name in FORMATS}
    groups["5 to 10 people"] = [t for t in found if t.n_people <= 10]
    groups["12 to 500 people"] = [t for t in found if t.n_people > 10]
    for design, own in (groups | {"all": found}).items():
        share = sum(bool(trial.alarms) for trial in own) / len(own)
        # One format's studies are too few to tell 0.5% from 1%.
        is_met = None if design in FORMATS else share < MOST_FALSE_STOPS
        yield Result(f"clean studies, {design}", "stopped", len(own), share, is_met)


def main() -> None:
    parts = {"intervals": intervals, "tests": tests, "experiments": experiments, "shots": shots}
    parts |= {"stops": stops, "designs": designs, "equivalents": equivalents, "gains": gains}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument(
        "--studies", type=int, default=200, help="five or ten times this under a null"
    )
    options = parser.parse_args()
    chosen = [parts[options.only]] if options.only else parts.values()
    results = [result for part in chosen for result in part(options.studies)]
    verdicts = {True: "met", False: "MISSED", None: ""}
    print_table(
        ("design", "figure", "studies", "result", "target"),
        [
            (r.design, r.figure, str(r.studies), f"{r.value:.3f}", verdicts[r.is_met])
            for r in results
        ],
    )
    sys.exit(any(result.is_met is False for result in results))


if __name__ == "__main__":
    main()
