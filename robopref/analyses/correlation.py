"""`correlate`: Pearson's or Spearman's correlation of each pair of variables."""

import itertools
import math
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from scipy import special, stats

from robopref.analyses import sentences
from robopref.analyses.corrections import add_q_values
from robopref.analyses.frame import Frame
from robopref.analyses.observations import Floats
from robopref.analyses.options import Point
from robopref.analyses.rank_tests import tied
from robopref.analyses.results import Result, Row, Sentence, Table
from robopref.analyses.study import Study
from robopref.analyses.variables import Values, values_of
from robopref.errors import RoboprefError
from robopref.output.paper_tables import Cell, Estimate, Notation, PValue

_COLUMNS: dict[str, type] = (
    dict.fromkeys(("dataset", "x", "y"), str)
    | dict.fromkeys(("r", "ci_low", "ci_high", "p_value", "q_value"), float)
    | {"n": int}
)
_FEWEST_POINTS = 3


def correlate_variables(
    study: Study, variables: Sequence[str], *, per: str = Point.person, ranks: bool = False
) -> Result:
    if per not in tuple(Point):
        raise RoboprefError(f"--per takes person or scenario, and not {per}.")
    if len(variables) < 2:
        raise RoboprefError("correlate needs two or more tasks or attributes to relate.")
    point = Point(per)
    frame, values = values_of(study, variables, point)
    rs, ns = _correlations(values, ranks)
    units = {Point.person: frame.units, Point.scenario: "scenarios"}
    if ns.max() < _FEWEST_POINTS:
        raise RoboprefError(
            f"{study.dataset}: a correlation needs {_FEWEST_POINTS} {units[point]} with both "
            f"values, and no pair here has more than {ns.max()}. Check --per and --where."
        )
    rows = []
    for (x, y), n, numbers in zip(
        itertools.combinations(variables, 2), ns.tolist(), _tests(rs, ns, ranks), strict=True
    ):
        rows.append(
            dict.fromkeys(_COLUMNS) | {"dataset": study.dataset, "x": x, "y": y, "n": n} | numbers
        )
    add_q_values(rows)
    if point is Point.person:
        frame.note_slots()
    else:
        _note_related_scenarios(frame)
    if undefined := sum(row["r"] is None for row in rows):
        study.notices.append(
            f"{undefined:,} of {len(rows):,} pairs have no correlation: one side does not vary, "
            f"or under {_FEWEST_POINTS} {units[point]} have both values."
        )
    if ns.min() < (n_points := len(set().union(*values))):
        study.notices.append(
            f"Each pair takes the {units[point]} that have both values: as few as {ns.min():,} "
            f"of {n_points:,}."
        )
    tables = partial(_tables, frame, rows, point, units[point], ranks)
    return Result(_COLUMNS, rows, tables, study.is_synthetic, study.notices)


def _note_related_scenarios(frame: Frame) -> None:
    ((n_scenarios, n_groups),) = frame.rows("""
        select count(distinct scenario), count(distinct scenario_group)
        from frame where scenario_group is not null""")
    if n_groups < n_scenarios:
        frame.study.notices.append(
            f"{n_scenarios:,} scenarios fall in {n_groups:,} scenario group(s), as repeats and "
            "variants do, and each counts as a point. If they are alike within a group, p is too "
            "small and the interval too narrow. --where can keep one level."
        )


def _correlations(values: list[Values], ranks: bool) -> tuple[Floats, np.ndarray]:
    """Each pair's r, NaN where it has none, and its number of points."""
    keys = sorted(set().union(*values))
    table = np.array([[variable.get(key, np.nan) for key in keys] for variable in values])
    is_known = ~np.isnan(table)

    # Most pairs share their points, so 200 variables are ranked 200 times and not 40,000.
    @cache
    def standardized(variable: int, shared: bytes) -> Floats | None:
        kept: Floats = table[variable, np.frombuffer(shared, bool)]
        if len(kept) < _FEWEST_POINTS or np.ptp(kept) <= 1e-14 * np.abs(kept).max():
            return None
        if ranks:
            kept = stats.rankdata(tied(kept - kept.min(), float(np.ptp(kept))))
        centred: Floats = kept - kept.mean()
        return centred / float(np.linalg.norm(centred))

    rs, ns = [], []
    for pair in itertools.combinations(range(len(values)), 2):
        shared = is_known[pair[0]] & is_known[pair[1]]
        x, y = (standardized(variable, shared.tobytes()) for variable in pair)
        rs.append(np.nan if x is None or y is None else float(x @ y))
        ns.append(np.count_nonzero(shared))
    return np.array(rs).clip(-1, 1), np.array(ns)


def _tests(r: Floats, n: np.ndarray, ranks: bool) -> list[Row]:
    """The interval is Fisher's, which for Spearman takes Bonett and Wright's wider variance."""
    with np.errstate(divide="ignore", invalid="ignore"):
        p_value = 2 * special.stdtr(n - 2, -np.abs(r) * np.sqrt((n - 2) / (1 - r**2)))
        variance = (1 + r**2 / 2 if ranks else 1) / np.where(n > 3, n - 3, np.nan)
        margin = special.ndtri(0.975) * np.sqrt(variance)
        low, high = np.tanh(np.arctanh(r) - margin), np.tanh(np.arctanh(r) + margin)
    columns = {"r": r, "ci_low": low, "ci_high": high, "p_value": p_value}
    known = ([None if math.isnan(x) else x for x in c.tolist()] for c in columns.values())
    return [dict(zip(columns, row, strict=True)) for row in zip(*known, strict=True)]


def _tables(frame: Frame, rows: list[Row], point: Point, units: str, ranks: bool) -> list[Table]:
    symbol = "ρ" if ranks else "*r*"
    has_several = len(rows) > 1
    caption = (
        f"{frame.study.dataset}: {'Spearman' if ranks else 'Pearson'} correlations over "
        f"{units}{frame.conditions}. Answers are averaged for each {point} first. "
        "Brackets hold 95% intervals."
    )
    if any(outcome.measure == "mean_rank" for outcome in frame.outcomes):
        caption += " In a ranking, 1 is first."
    header = ["x", "y", f"{symbol} [95% CI]", "*p*", "*n*"]
    if has_several:
        caption += " q is Benjamini-Hochberg's, over these rows."
        header.insert(4, "*q*")
    lines, said = [], []
    for row in rows:
        line: list[Cell] = [row["x"], row["y"], Estimate(row["r"], row["ci_low"], row["ci_high"])]
        line.append(PValue(row["p_value"]))
        if has_several:
            line.append(PValue(row["q_value"]))
        lines.append([*line, row["n"]])
        if row["r"] is not None:
            said.append(Sentence(f"{row['x']} with {row['y']}", _sentence(row, symbol)))
    return [Table(list(map(Notation, header)), lines, caption, said)]


def _sentence(row: Row, symbol: str) -> Notation:
    parts = [f"{symbol}({row['n'] - 2}) = {sentences.bounded(row['r'])}"]
    if row["ci_low"] is not None:
        low, high = (sentences.bounded(row[end]) for end in ("ci_low", "ci_high"))
        parts.append(f"95% CI [{low}, {high}]")
    return Notation(", ".join([*parts, sentences.p_value(row["p_value"])]))
