"""`compare`: each pair of a name's levels, with its interval, p and effect size."""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import partial

from robopref.analyses import in_r, sentences
from robopref.analyses.comparison_table import comparison_tables
from robopref.analyses.corrections import add_holm, add_q_values
from robopref.analyses.covariates import covariate_names, prepare_covariates
from robopref.analyses.design import (
    FEW_SCENARIOS,
    Design,
    analyse_each,
    check_model_count,
    check_scenarios,
    design_of,
)
from robopref.analyses.frame import Frame
from robopref.analyses.observations import Observations, observations_of
from robopref.analyses.options import Scenarios
from robopref.analyses.outcomes import outcomes_of, reaches_items
from robopref.analyses.pair_tests import Pair, are_rivals, pairs_of
from robopref.analyses.results import Result, Row
from robopref.analyses.study import CANDIDATE, SCENARIO, SCENARIO_GROUP, Kind, Name, Study, some
from robopref.errors import RoboprefError

MOST_ROWS = 200_000
MOST_GROUPS = 12
_MOST_FIXED_NOTICES = 10
_ALWAYS_WITHIN = (CANDIDATE, SCENARIO_GROUP)
_COLUMNS: dict[str, type] = (
    dict.fromkeys(("dataset", "task", "scenario_id", "candidate_id", "measure"), str)
    | {"group": str, "versus": str, "value": float, "versus_value": float, "difference": float}
    | dict.fromkeys(("ci_low", "ci_high", "p_value", "q_value"), float)
    | {"n": int, "versus_n": int}
    | dict.fromkeys(("statistic", "df", "effect_size", "p_holm"), float)
    | dict.fromkeys(("test", "design", "scenarios", "formula"), str)
    | {"g": float, "g_low": float, "g_high": float, "n_for_80_power": int}
)
#: The options that only ever stand against one other, with answers that mirror each other.
_CHOICES_OF_TWO = """
    with
        offers as (
            select task, case when ? then scenario end as scenario_id,
                list(candidate order by candidate) as options,
                sum(answer) = case measure when 'mean_rank' then 3 else 1 end as is_mirrored
            from frame where measure in ('preferred_share', 'mean_rank')
            group by task, measure, scenario, response_key
        )
    select task, scenario_id, option, min(options)
    from (select *, unnest(options) as option from (select distinct * from offers))
    group by all
    having min(options) = max(options) and len(min(options)) = 2 and bool_and(is_mirrored)"""


def compare_groups(
    study: Study,
    by: Sequence[str],
    *,
    per: Sequence[str] = (),
    scenarios: str | None = None,
    ranks: bool = False,
    covariates: Sequence[str] = (),
) -> Result:
    name = _only_name(study, by)
    _check_per(name, per)
    check_scenarios(scenarios, ranks)
    adjusted = covariate_names(study, covariates, [name])
    of_items = reaches_items([name, *study.where]) or "candidate" in per
    outcomes = outcomes_of(study, study.tasks, of_items=of_items, prefers_ranks=False)
    frame = Frame(study, outcomes, [name, *adjusted, *study.factors])
    frame.drop_unanswered()
    frame.drop_without(name)

    observed = _observations(frame, name, per, prepare_covariates(frame, adjusted))
    designs = [design_of(frame, rows, scenarios) for rows in observed]
    rivals = [design for design in designs if design.reasons and are_rivals(design)]
    check_model_count(frame, sum(math.comb(len(d.rows.named[0].levels), 2) for d in rivals))
    tested = analyse_each(frame, designs, partial(pairs_of, ranks=ranks), ranks=ranks)
    pairs = [pair for _, its_pairs in tested for pair in its_pairs]
    if not pairs:
        raise _nothing_to_compare(frame, name, per)
    rows = [_row(frame, pair) for pair in pairs]
    n_tests = _correct(frame, rows, per)
    _note_pooling(frame, name, per, rows)
    study.notices += _notices(frame, name, designs, rows)
    tables = partial(comparison_tables, frame, name, rows, pairs, n_tests)
    return Result(_COLUMNS, rows, tables, study.is_synthetic, study.notices)


def _only_name(study: Study, by: Sequence[str]) -> Name:
    if len(by) != 1:
        raise RoboprefError(
            "compare takes one --by. `robopref anova` tests several names and their interactions, "
            "and `--where NAME=VALUE` compares at one level of another name."
        )
    return study.grouping(by[0])


def _check_per(name: Name, per: Sequence[str]) -> None:
    if unknown := set(per) - {"scenario", "candidate"}:
        raise RoboprefError(f"--per takes scenario or candidate, and not {min(unknown)}.")
    clash = "candidate" if reaches_items([name]) else "scenario"
    if name.kind is Kind.BUILT_IN and clash in per:
        raise RoboprefError(
            f"--by {name.text} with --per {clash} leaves each row one side only. Leave out --per."
        )


def _observations(
    frame: Frame, name: Name, per: Sequence[str], covariates: dict[Name, bool]
) -> list[Observations]:
    """Those that have two sides to compare."""
    split = [
        outcome.task
        for outcome in frame.outcomes
        if "candidate" in per or (outcome.needs_candidate and not reaches_items([name]))
    ]
    side, per_scenario = frame.column(name), "scenario" in per
    ((n_sides,),) = frame.rows(f"select count(distinct {side}) from frame")
    if name.kind is Kind.PERSON and n_sides > MOST_GROUPS:
        raise RoboprefError(
            f"--by {name.text}: it has {n_sides:,} values, and at most {MOST_GROUPS} groups are "
            "compared. Put the values into bands. For a number, use `robopref correlate`, or "
            "declare it a trait and read `trait_associations`."
        )
    ((n_pairs,),) = frame.rows(
        f"""
        select coalesce(sum(n * (n - 1) // 2), 0) from (
            select count(distinct {side}) as n from frame
            group by task, case when ? then scenario end,
                case when list_contains(?::varchar[], task) then candidate end
        )""",
        per_scenario,
        split,
    )
    if n_pairs > MOST_ROWS:
        raise RoboprefError(
            f"--by {name.text}: {frame.study.dataset} gives {n_pairs:,} pairs, and at most "
            f"{MOST_ROWS:,} are compared. Name a --task, leave out --per, or compare by something "
            "else."
        )
    if not n_pairs:
        return []
    found = observations_of(frame, [name], covariates, per_scenario=per_scenario, split_tasks=split)
    return [
        rows
        for rows in found
        if len(rows.named[0].levels) > 1
        and (name not in _ALWAYS_WITHIN or rows.is_within(rows.named[0]))
    ]


def _nothing_to_compare(frame: Frame, name: Name, per: Sequence[str]) -> RoboprefError:
    place = f"--by {name.text}: {frame.study.dataset}"
    if name in _ALWAYS_WITHIN:
        return RoboprefError(
            f"{place} has nobody with valid answers on two {name.text.replace('_', ' ')}s of one "
            "task. If each person saw one condition, make it a factor and compare by that."
        )
    ((n_sides,),) = frame.rows(f"select count(distinct {frame.column(name)}) from frame")
    way_out = "Leave out --per." if per and n_sides > 1 else "Choose another name."
    return RoboprefError(f"{place} has no two groups with valid answers to compare. {way_out}")


def _row(frame: Frame, pair: Pair) -> Row:
    rows, model = pair.design.rows, pair.model
    is_sampled = model.samples_scenarios if model else pair.design.is_sampled
    place = {
        "dataset": frame.study.dataset,
        "task": rows.outcome.task,
        "scenario_id": rows.scenario_id,
        "candidate_id": rows.candidate_id,
        "measure": str(rows.outcome.measure),
        "scenarios": str(Scenarios.sampled if is_sampled else Scenarios.fixed),
        "formula": model and in_r.formula(frame, model),
    }
    return dict.fromkeys(_COLUMNS) | place | pair.row


def _correct(frame: Frame, rows: list[Row], per: Sequence[str]) -> int:
    """Adds Holm's p and q, and gives the number of tests. Both rows of a choice of two are one."""
    choices = {
        (task, scenario_id, option): tuple(options)
        for task, scenario_id, option, options in frame.rows(_CHOICES_OF_TWO, "scenario" in per)
    }
    tests: dict[tuple[object, ...], list[Row]] = {}
    for row in (row for row in rows if row["p_value"] is not None):
        place = row["task"], row["scenario_id"], row["candidate_id"]
        key = *place[:2], choices.get(place, place[2]), row["group"], row["versus"]
        tests.setdefault(key, []).append(row)
    firsts = [first for first, *_ in tests.values()]
    add_q_values(firsts)
    add_holm(firsts)
    for first, *mirrors in tests.values():
        for mirror in mirrors:
            mirror |= {"q_value": first["q_value"], "p_holm": first["p_holm"]}
    return len(tests)


def _note_pooling(frame: Frame, name: Name, per: Sequence[str], rows: list[Row]) -> None:
    pooled = [row["task"] for row in rows if row["candidate_id"] is None]
    if name != CANDIDATE:
        frame.note_averaged(pooled, "add `--per candidate` or `--where candidate=ID`")
    if name == CANDIDATE or CANDIDATE in frame.kept or len(pooled) < len(rows):
        frame.note_reversed()
        if "scenario" not in per and name != SCENARIO:
            frame.note_changing_texts("use --per scenario")
    frame.note_slots()


def _notices(frame: Frame, name: Name, designs: list[Design], rows: list[Row]) -> Iterator[str]:
    compared = {design.rows.outcome.task for design in designs}
    if idle := [outcome.task for outcome in frame.outcomes if outcome.task not in compared]:
        yield f"No row for {some(idle)}, where there are not two sides to compare."
    if untested := sum(row["p_value"] is None for row in rows):
        yield (
            f"{untested:,} of {len(rows):,} rows have no interval or p: a side has one person, "
            "or too little varies."
        )
    if opposed := sum((row["effect_size"] or 0) * row["difference"] < -1e-9 for row in rows):
        yield (
            f"In {opposed:,} row(s) the effect size and the difference have opposite signs, since "
            "a few people outweigh the rest in the means."
        )
    if name == SCENARIO_GROUP:
        yield "Intervals are over people, and so hold for these very scenarios."
    few = [d for d in designs if d.is_sampled and len(d.rows.group.levels) < FEW_SCENARIOS]
    yield from itertools.islice(_fixed_results(frame, few), _MOST_FIXED_NOTICES)


def _fixed_results(frame: Frame, designs: list[Design]) -> Iterator[str]:
    """Over few scenarios an interval is so wide that the reader needs both results."""
    for sampled in designs:
        design = design_of(frame, sampled.rows, Scenarios.fixed)
        for pair in [] if design.reasons else pairs_of(design):
            if pair.row.get("p_value") is not None:
                yield (
                    f"{design.rows.place}, {pair.row['group']} against {pair.row['versus']}: "
                    f"`--scenarios fixed` gives {sentences.difference(pair.row).replace('*', '')}."
                )
