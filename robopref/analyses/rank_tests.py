"""SciPy's rank tests on people's means, each with its effect size."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from robopref.analyses.observations import Floats
from robopref.analyses.results import Row

#: Up to this many people, SciPy's Wilcoxon test is exact even with ties.
_MOST_ENUMERATED = 13


def rank_test(samples: Sequence[Floats], *, is_within: bool) -> Row:
    """Within people, the samples hold the same people in the same order.

    The numbers are None where nothing varies, or each sample is one person.
    """
    everything = np.concatenate(samples)
    spread = float(np.ptp(everything))
    name = {
        (False, False): "Mann-Whitney",
        (True, False): "Wilcoxon",
        (False, True): "Kruskal-Wallis",
        (True, True): "Friedman",
    }[is_within, len(samples) > 2]
    row = {"test": name} | dict.fromkeys(("statistic", "p_value", "effect_size", "df"))
    if spread <= 1e-14 * np.abs(everything).max() or max(map(len, samples)) < 2:
        return row

    if name == "Wilcoxon":
        return row | _wilcoxon(tied(samples[0] - samples[1], spread))
    samples = [tied(sample - everything.min(), spread) for sample in samples]
    df = len(samples) - 1
    if name == "Mann-Whitney":
        u, p = map(float, stats.mannwhitneyu(*samples))
        size = 2 * u / (len(samples[0]) * len(samples[1])) - 1
        return row | {"statistic": u, "p_value": p, "effect_size": size}
    if name == "Kruskal-Wallis":
        h, p = map(float, stats.kruskal(*samples))
        size = h / (len(everything) - 1)
        return row | {"statistic": h, "p_value": p, "effect_size": size, "df": df}
    if not np.ptp(samples, axis=0).any():
        return row
    chi2, p = map(float, stats.friedmanchisquare(*samples))
    size = chi2 / (len(samples[0]) * df)
    return row | {"statistic": chi2, "p_value": p, "effect_size": size, "df": df}


def tied(values: Floats, spread: float) -> Floats:
    """In the same order, and equal where only rounding differs, as 13/3 - 4 and 10/3 - 3 do."""
    # Times π, a simple fraction never lies just where rounding could go either way.
    return np.round(values / spread * np.pi, 10)


def _wilcoxon(differences: Floats) -> Row:
    changed = differences[differences != 0]
    if not changed.size:
        return {}
    ranks = stats.rankdata(np.abs(changed))
    above, below = float(ranks[changed > 0].sum()), float(ranks[changed < 0].sum())
    w = min(above, below)
    if len(differences) > _MOST_ENUMERATED:
        p = float(stats.wilcoxon(differences).pvalue)
    else:
        # The same p as SciPy's, which tries the signs one by one and takes 2 seconds a pair.
        is_above = np.arange(2 ** len(ranks))[:, None] >> np.arange(len(ranks)) & 1
        p = min(1.0, 2 * float(np.mean(is_above @ ranks <= w)))
    return {"statistic": w, "p_value": p, "effect_size": (above - below) / (above + below)}
