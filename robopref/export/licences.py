"""The licence gate: which datasets may leave the warehouse."""

from collections.abc import Sequence

import duckdb

from robopref.errors import RoboprefError


def gate(
    warehouse: duckdb.DuckDBPyConnection, *, include_unlicensed: bool, named: Sequence[str] = ()
) -> tuple[list[str], list[str]]:
    """The ids of the loaded datasets that may be passed on, and of those that are held back.

    `named` narrows the choice, and naming one that would be held back is an error.
    """
    rows = warehouse.execute(
        "select dataset, is_redistributable from datasets where status = 'loaded' order by 1"
    ).fetchall()
    loaded = [dataset for dataset, _ in rows]
    if absent := sorted(set(named) - set(loaded)):
        raise RoboprefError(
            f"--dataset {', '.join(absent)}: not in this warehouse, which has {', '.join(loaded)}."
        )
    wanted = [dataset for dataset in loaded if dataset in named or not named]
    held = [d for d, is_free in rows if d in wanted and not (is_free or include_unlicensed)]
    if named and held:
        raise RoboprefError(why_held(held))
    return [dataset for dataset in wanted if dataset not in held], held


def why_held(datasets: Sequence[str]) -> str:
    return (
        f"{', '.join(datasets)}: left out, as no licence allows redistribution. "
        "For your own use, pass --include-unlicensed."
    )
