"""Hedges' g as metafor has it, and the people that a replication needs.

g is over the pooled SD in both designs, so that studies between and within people compare.
"""

import math

from scipy import special

from robopref.analyses.results import Row

_Z = float(special.ndtri(0.975))
_POWER = 0.8
#: A smaller effect would need billions of people.
_SMALLEST_EFFECT = 1e-4


def between(difference: float, pooled_sd: float, n: int, m: int) -> Row:
    """metafor's SMD, for groups of n and m people."""
    g = _correction(n + m - 2) * difference / pooled_sd
    row = _with_interval(g, 1 / n + 1 / m + g**2 / (2 * (n + m)))
    return row | {"n_for_80_power": people_for_power(g, 2)}


def within(
    difference: float, variance: float, versus_variance: float, of_differences: float, n: int
) -> Row:
    """metafor's SMCRP. `of_differences` is the variance of the n people's differences."""
    row: Row = {"n_for_80_power": people_for_power(difference / math.sqrt(of_differences), 1)}
    # A side that does not vary has no correlation with the other.
    if min(variance, versus_variance) <= 1e-20 * of_differences:
        return row
    r = (variance + versus_variance - of_differences) / (2 * math.sqrt(variance * versus_variance))
    freedom = 2 * (n - 1) / (1 + r**2)
    if freedom <= 1 + 1e-9:
        return row
    g = _correction(freedom) * difference / math.sqrt((variance + versus_variance) / 2)
    return row | _with_interval(g, max(2 * (1 - r), 0) / n + g**2 * (1 + r**2) / (4 * n))


def people_for_power(effect: float, n_groups: int) -> int | None:
    """The people in all with whom a two-sided t-test at .05 finds the effect 4 times in 5.

    With one group the test is paired, and the effect is d_z.
    """
    if abs(effect) < _SMALLEST_EFFECT:
        return None

    def power(n: int) -> float:
        freedom, shift = n_groups * (n - 1), abs(effect) * math.sqrt(n / n_groups)
        return float(special.nctdtr(freedom, -shift, special.stdtrit(freedom, 0.025)))

    # A t-test needs a few more people than a z-test does.
    n = max(2, int(n_groups * ((_Z + special.ndtri(_POWER)) / effect) ** 2))
    while power(n) < _POWER:
        n += 1
    return n * n_groups


def _correction(freedom: float) -> float:
    logarithm = math.lgamma(freedom / 2) - math.lgamma((freedom - 1) / 2)
    return math.exp(logarithm) / math.sqrt(freedom / 2)


def _with_interval(g: float, variance: float) -> Row:
    margin = _Z * math.sqrt(variance)
    return {"g": g, "g_low": g - margin, "g_high": g + margin}
