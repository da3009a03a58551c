"""A scenario's id, where factors or repeated answers tell a person's responses apart.

The rows here are one task's answers, from a survey or a long table. Each has `participant_id`,
`named` (the scenario that the study names, if any) and a column for each factor.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

import polars as pl

from .landing import Landing
from .problems import shown
from .survey.schema import REPEAT, key_refusal

JOINT = "|"
#: How each scenario of a task came about. `once` is its id without the number of a repeat.
LINEAGE = dict.fromkeys(("task", "scenario_id", "once", "named", "scenario_group"), pl.String)
FACTORS = dict.fromkeys(("task", "participant_id", "scenario_id", "factor", "value"), pl.String)


def factor_columns(factors: Iterable[str]) -> dict[str, str]:
    """The factor of each column, named otherwise since a factor may be called `value` or `row`."""
    return {f"factor {at}": factor for at, factor in enumerate(factors)}


def with_ids(
    rows: pl.DataFrame,
    task: str,
    factors: Sequence[str],
    answered: pl.Expr | bool = True,
    within: Sequence[str] = ("participant_id",),
) -> pl.DataFrame:
    """Add `once`. A named scenario takes in the factors that vary within someone's answers."""
    if not (columns := list(factor_columns(factors))):
        return rows.with_columns(once="named")
    varying = (
        rows.filter(answered, pl.col("named").is_not_null())
        .group_by(*within, "named")
        .agg(pl.col(columns).n_unique() > 1)
        .group_by("named")
        .agg(pl.col(columns).any())
    )
    varies = {named: flags for named, *flags in varying.iter_rows()}
    conditions = rows.select("named", *columns).unique(maintain_order=True)
    parts = []
    for named, *levels in conditions.iter_rows():
        if named is None:
            parts.append(tuple(levels))
        else:
            flags = varies.get(named, ())
            parts.append((named, *(v for v, flag in zip(levels, flags, strict=False) if flag)))
    ids = _joined(dict.fromkeys(parts), task)
    conditions = conditions.with_columns(once=pl.Series([ids[p] for p in parts], dtype=pl.String))
    return rows.join(conditions, ["named", *columns], nulls_equal=True, maintain_order="left")


def _joined(
    conditions: Iterable[tuple[str | None, ...]], task: str
) -> dict[tuple[str | None, ...], str]:
    """A level that is NULL keeps an empty place only where two ids would else be the same."""
    ids = {parts: JOINT.join(filter(None, parts)) or task for parts in conditions}
    taken = Counter(ids.values())
    for parts, short in ids.items():
        if taken[short] > 1 and any(parts):
            ids[parts] = JOINT.join(part or "" for part in parts)
    for twice, count in Counter(ids.values()).items():
        if count > 1:
            cause = f"two different conditions would both be the scenario {shown(twice)}"
            fix = f"Use `labels` or `levels` to rename the values that have {JOINT} in them."
            raise key_refusal(f"tasks.{task}", cause, fix)
    return ids


def repeat_numbers(trials: Iterable[tuple[str, str, Sequence[Hashable]]]) -> list[int]:
    """Which answer to its scenario each trial is, from its person, scenario and what it asked.

    What was asked together stays together, also where an earlier trial left some of it blank.
    """
    latest: dict[tuple[str, str], dict[Hashable, int]] = defaultdict(dict)
    numbers = []
    for person, scenario, asked in trials:
        seen = latest[person, scenario]
        numbers.append(1 + max(seen.get(item, 0) for item in asked))
        seen.update(dict.fromkeys(asked, numbers[-1]))
    return numbers


def with_repeats(rows: pl.DataFrame, task: str, repeats: str, landing: Landing) -> pl.DataFrame:
    """Add `scenario_id` to numbered answers. With `first`, a notice counts those left out."""
    is_repeat = pl.col(REPEAT) > 1
    if repeats == "keep":
        numbered = pl.format("{}#{}", "once", REPEAT)
        return rows.with_columns(scenario_id=pl.when(is_repeat).then(numbered).otherwise("once"))
    if n := rows.filter(is_repeat).n_unique(["participant_id", "once", REPEAT]):
        landing.notes.append(f"task {task}: {n:,} repeated answer(s) are left out for the first.")
    return rows.filter(~is_repeat).drop(REPEAT).with_columns(scenario_id="once")


def lineage(rows: pl.DataFrame, task: str) -> pl.DataFrame:
    """Scenarios are grouped only in a task where some were split or repeated."""
    found = rows["scenario_id", "once", "named"].unique(maintain_order=True).rows()
    for twice, count in Counter(scenario for scenario, *_ in found).items():
        if count > 1:
            cause = f"{shown(twice)} is the name of one scenario, and the id that another would get"
            raise key_refusal(f"tasks.{task}", cause, "Rename that scenario.")
    is_grouped = any(scenario != (named or once) for scenario, once, named in found)
    groups = [(named or once) if is_grouped else None for _, once, named in found]
    listed = [(task, *row, group) for row, group in zip(found, groups, strict=True)]
    return pl.DataFrame(listed, LINEAGE, orient="row")


def response_factors(rows: pl.DataFrame, task: str, factors: Sequence[str]) -> pl.DataFrame:
    """A row for each response and factor that has a value."""
    names = factor_columns(factors)
    if REPEAT in rows.columns:
        names[REPEAT] = REPEAT
    if not names:
        return pl.DataFrame(schema=FACTORS)
    key = ["participant_id", "scenario_id"]
    return (
        rows.select(*key, pl.col(list(names)).cast(pl.String))
        .unique(key, keep="first", maintain_order=True)
        .unpivot(index=key, variable_name="factor")
        .drop_nulls("value")
        .with_columns(pl.col("factor").replace(names), task=pl.lit(task))
        .select(*FACTORS)
    )
