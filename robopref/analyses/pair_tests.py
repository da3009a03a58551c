"""The tests of each pair of one name's levels, exact or from a model."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from robopref.analyses import effect_sizes
from robopref.analyses.design import Design
from robopref.analyses.layout import layout_of
from robopref.analyses.mixed_model import Fit, fit
from robopref.analyses.model_terms import Model, model_of
from robopref.analyses.observations import Floats, Unanalysable, determines
from robopref.analyses.options import Measure
from robopref.analyses.outcomes import reaches_items
from robopref.analyses.results import Row

#: Answers that do not vary leave only rounding, which is no ground for certainty.
_ROUNDING = 1e-14


@dataclass(frozen=True)
class Pair:
    row: Row
    design: Design
    #: None under an exact test.
    model: Model | None = None


def pairs_of(design: Design, ranks: bool = False) -> list[Pair]:
    if not design.reasons:
        return [Pair(row, design) for row in _exact_rows(design, ranks)]
    if are_rivals(design):
        return list(_rival_pairs(design))
    return list(_modelled_pairs(design))


def are_rivals(design: Design) -> bool:
    """Whether the named levels are options of which one's gain is another's loss.

    Random intercepts cannot hold answers that go against each other, and would make p too small.
    """
    rows = design.rows
    return (
        rows.outcome.measure in (Measure.preferred_share, Measure.mean_rank)
        and reaches_items([variable.name for variable in rows.named])
        and len(np.unique(rows.response_keys)) < len(rows.values)
    )


def _exact_rows(design: Design, ranks: bool) -> Iterator[Row]:
    layout = layout_of(design)
    samples, is_within = layout.samples(), bool(layout.within)
    rounding = _ROUNDING * float(np.abs(layout.means).max())
    means = {level: float(sample.mean()) for level, sample in samples.items()}
    variances = {
        level: float(sample.var(ddof=1)) for level, sample in samples.items() if len(sample) > 1
    }
    for sides in itertools.combinations(sorted(samples), 2):
        first, second = (samples[side] for side in sides)
        row = _sides(sides, [means[side] for side in sides], [len(first), len(second)], is_within)
        row["test"] = "paired t" if is_within else "Welch t"
        # One person shows nothing of how people vary, so no interval could be honest.
        if all(side in variances for side in sides):
            spreads = variances[sides[0]], variances[sides[1]]
            if is_within:
                row |= _paired(row, *spreads, float((first - second).var(ddof=1)), rounding)
            else:
                row |= _welch(row, *spreads, rounding)
        yield row | _rank_test(first, second, is_within) if ranks else row


def _paired(row: Row, first: float, second: float, of_differences: float, rounding: float) -> Row:
    if math.sqrt(of_differences) <= rounding:
        return {}
    difference, n = row["difference"], row["n"]
    return (
        _t_test(difference, math.sqrt(of_differences / n), n - 1)
        | effect_sizes.within(difference, first, second, of_differences, n)
        | {"effect_size": difference / math.sqrt(of_differences)}
    )


def _welch(row: Row, first: float, second: float, rounding: float) -> Row:
    difference, n, m = row["difference"], row["n"], row["versus_n"]
    pooled_sd = math.sqrt(((n - 1) * first + (m - 1) * second) / (n + m - 2))
    if pooled_sd <= rounding:
        return {}
    variance = first / n + second / m
    freedom = variance**2 / ((first / n) ** 2 / (n - 1) + (second / m) ** 2 / (m - 1))
    return (
        _t_test(difference, math.sqrt(variance), freedom)
        | effect_sizes.between(difference, pooled_sd, n, m)
        | {"effect_size": (1 - 3 / (4 * (n + m - 2) - 1)) * difference / pooled_sd}
    )


def _rank_test(first: Floats, second: Floats, is_within: bool) -> Row:
    # Imported here, since it takes as long to load as the rest of the command does to run.
    from robopref.analyses.rank_tests import rank_test

    row = rank_test([first, second], is_within=is_within) | {"ci_low": None, "ci_high": None}
    if min(len(first), len(second)) < 2:
        row |= dict.fromkeys(("statistic", "p_value", "effect_size"))
    return row


def _modelled_pairs(design: Design) -> Iterator[Pair]:
    model = model_of(design)
    fitted, (name,) = fit(model), design.rows.named
    has_level = np.zeros((len(name.levels), design.rows.n_people), bool)
    has_level[name.codes, design.rows.people] = True
    for first, second in _places_of_pairs(design):
        weights = np.zeros(len(name.levels))
        weights[[first, second]] = 1, -1
        row = _sides(
            (name.levels[first], name.levels[second]),
            fitted.means[[first, second]].tolist(),
            has_level[[first, second]].sum(axis=1).tolist(),
            is_within=bool((has_level[first] & has_level[second]).any()),
        )
        if min(row["n"], row["versus_n"]) > 1:
            row |= _model_test(fitted, weights, fitted.total_sd)
        yield Pair(row | {"test": model.test}, design, model)


def _rival_pairs(design: Design) -> Iterator[Pair]:
    """A model for each pair, of the difference in each answer that had both to choose from."""
    rows, (name,) = design.rows, design.rows.named
    at_level = [np.flatnonzero(name.codes == level) for level in range(len(name.levels))]
    refusals, is_any_tested = [], False
    for first, second in _places_of_pairs(design):
        keys = rows.response_keys[at_level[first]], rows.response_keys[at_level[second]]
        _, ones, others = np.intersect1d(*keys, return_indices=True)
        if not len(ones):
            continue
        ones, others = at_level[first][ones], at_level[second][others]
        ours, theirs = rows.values[ones], rows.values[others]
        both = replace(rows.at(ones), values=ours - theirs, named=[])
        sides = name.levels[first], name.levels[second]
        row = _sides(sides, [ours.mean(), theirs.mean()], [both.n_people] * 2, is_within=True)
        factors = [each.at(ones) for each in design.others]
        is_sampled = design.is_sampled and not determines(both.crossed([]), both.group.codes)
        model = None
        try:
            model = model_of(replace(design, rows=both, others=factors, is_sampled=is_sampled))
            fitted = fit(model)
        except Unanalysable as cause:
            refusals.append(cause)
            yield Pair(row | {"test": model.test if model else "mixed_model"}, design, model)
            continue
        middle, half = (row["value"] + row["versus_value"]) / 2, float(fitted.means[0]) / 2
        row |= {"value": middle + half, "versus_value": middle - half, "difference": 2 * half}
        row |= _model_test(fitted, np.ones(1), math.sqrt((ours.var() + theirs.var()) / 2))
        is_any_tested = True
        yield Pair(row | {"test": model.test}, design, model)
    if refusals and not is_any_tested:
        raise refusals[0]


def _places_of_pairs(design: Design) -> Iterator[tuple[int, int]]:
    levels = design.rows.named[0].levels
    return itertools.combinations(sorted(range(len(levels)), key=levels.__getitem__), 2)


def _sides(sides: tuple[str, str], values: list[float], ns: list[int], is_within: bool) -> Row:
    return {
        "group": sides[0],
        "versus": sides[1],
        "value": float(values[0]),
        "versus_value": float(values[1]),
        "difference": float(values[0] - values[1]),
        "n": ns[0],
        "versus_n": ns[1],
        "design": "within" if is_within else "between",
    }


def _model_test(fitted: Fit, weights: Floats, sd: float) -> Row:
    difference, error, freedom = fitted.contrast(weights)
    row = _t_test(difference, error, freedom)
    row |= {"g": difference / sd, "g_low": row["ci_low"] / sd, "g_high": row["ci_high"] / sd}
    return row | {"effect_size": row["g"]}


def _t_test(difference: float, error: float, freedom: float) -> Row:
    margin = float(special.stdtrit(freedom, 0.975)) * error
    return {
        "ci_low": difference - margin,
        "ci_high": difference + margin,
        "p_value": 2 * float(special.stdtr(freedom, -abs(difference) / error)),
        "statistic": difference / error,
        "df": float(freedom),
    }
