"""Whether groups of people, or conditions that the same people saw, differ."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING

from robopref.warehouse import connect

if TYPE_CHECKING:
    from pathlib import Path

    import polars as pl


def compare(
    dataset: str,
    by: str,
    db: str | Path | None = None,
    *,
    task: str | None = None,
    per: str | Sequence[str] | None = None,
    measure: str | None = None,
) -> pl.DataFrame:
    """Compare each pair of groups, giving a polars frame with intervals, p and q.

    `by` is a participant attribute (between people), or `candidate` or `scenario_group` (within
    people). `per` is `scenario`, `candidate` or both, for a row each in place of a pooled one.
    `measure` chooses between `preferred_share` and `positive_share` where a task has both. What
    was left out comes as a warning, and bad input raises `RoboprefError`.
    """
    # Imported here, so that `import robopref` stays instant.
    import polars as pl

    from robopref.comparing.comparison import compare_groups

    splits = [per] if isinstance(per, str) else list(per or ())
    with connect(db) as warehouse:
        comparison = compare_groups(warehouse, dataset, by, task=task, per=splits, measure=measure)
    for note in comparison.notes:
        warnings.warn(note, stacklevel=2)
    return pl.DataFrame(comparison.table)
