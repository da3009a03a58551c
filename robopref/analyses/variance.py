"""The analysis of variance of a factorial design, between people, within them or both.

The sums of squares are of type III, so every group counts alike whatever its size.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from scipy import special

from robopref.analyses.observations import Floats, Ints, subsets_of
from robopref.analyses.results import Row

#: An error this small beside the whole variation is only rounding.
_ROUNDING = 1e-20


def analyse_variance(
    means: Floats, groups: Ints, between: Sequence[int], within: Sequence[int]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...], Row]]:
    """`means` has a row for each person and a column for each cell within people.

    `groups` gives each person's cell between people, none of which is empty. `between` and
    `within` give each factor's number of levels. In both kinds of cell, the last varies fastest.
    An effect comes after the places of its factors among those between people and those within.
    """
    size = float(np.abs(means).max())
    means = means - means.mean()
    sizes = np.bincount(groups)
    group_means = np.zeros((len(sizes), means.shape[1]))
    np.add.at(group_means, groups, means / sizes[groups, None])
    residuals = means - group_means[groups]
    all_error = float((residuals**2).sum())
    least_error = max(_ROUNDING * float((means**2).sum()), means.size * (size * 1e-15) ** 2)
    for inner in subsets_of(range(len(within))):
        contrasts = _contrasts(tuple(within), inner)
        errors = residuals @ contrasts.T
        error = float((errors**2).sum())
        for outer in subsets_of(range(len(between))):
            if not inner and not outer:
                continue
            weights = _contrasts(tuple(between), outer)
            df, df_error = len(weights) * len(contrasts), (len(means) - len(sizes)) * len(contrasts)
            if error <= least_error:
                yield outer, inner, {"df": df, "df_error": df_error}
                continue
            estimates = weights @ group_means @ contrasts.T
            scaled = np.linalg.solve(weights / sizes @ weights.T, estimates)
            squares = max(0.0, float((estimates * scaled).sum()))
            f = squares / df / (error / df_error)
            epsilon = _greenhouse_geisser(errors)
            row = f_test(f, df, df_error, epsilon) | {
                "epsilon": epsilon if inner else None,
                "effect_size": squares / (squares + error),
                "generalized_eta2": squares / (squares + all_error),
            }
            yield outer, inner, row


def f_test(f: float, df: int, df_error: float, epsilon: float = 1) -> Row:
    return {
        "statistic": f,
        "df": df,
        "df_error": df_error,
        "p_value": float(special.fdtrc(df * epsilon, df_error * epsilon, f)),
        "p_uncorrected": float(special.fdtrc(df, df_error, f)),
        "effect_size": f * df / (f * df + df_error),
    }


@cache
def _contrasts(levels: tuple[int, ...], chosen: tuple[int, ...]) -> Floats:
    """Orthonormal rows that span the chosen factors' interaction, averaged over the others."""
    product: Floats = np.ones((1, 1))
    for at, count in enumerate(levels):
        rows = _helmert(count)
        product = np.kron(product, rows[1:] if at in chosen else rows[:1]).astype(np.float64)
    return product


def _helmert(levels: int) -> Floats:
    """The mean, and then each level against those before it."""
    rows = np.tril(np.ones((levels, levels)), -1) - np.diag(np.arange(levels))
    rows[0] = 1
    normalized: Floats = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return normalized


def _greenhouse_geisser(errors: Floats) -> float:
    if errors.shape[1] == 1:
        return 1.0
    products = errors.T @ errors
    return float(np.trace(products) ** 2 / (len(products) * (products**2).sum()))
