"""`describe --participants`: who was analysed, and who was not."""

import statistics
from collections import Counter
from collections.abc import Iterator

from robopref.analyses.frame import Frame
from robopref.analyses.outcomes import item_outcomes
from robopref.analyses.results import Result, Row, Sentence, Table
from robopref.analyses.study import SOURCES, Kind, Study, natural, number, some
from robopref.output.paper_tables import Cell, Notation, Rounded
from robopref.privacy.personal import looks_personal
from robopref.privacy.typed_text import free_text
from robopref.warehouse.flow import Flow, participant_flow, worded

_SUMMARY = ("mean", "sd", "median", "min", "max")
_COLUMNS: dict[str, type] = (
    dict.fromkeys(("dataset", "attribute", "level"), str)
    | {"n": int}
    | dict.fromkeys(("share", *_SUMMARY), float)
)
_MOST_LEVELS = 12
#: A few small whole numbers are more likely the codes of categories than a quantity.
_MOST_CODES, _HIGHEST_CODE = 7, 10


def describe_people(study: Study) -> Result:
    frame = Frame(study, item_outcomes(study), [])
    ((n,),) = frame.rows("select count(distinct participant_key) from frame")
    if frame.has_slots:
        study.notices.append("n counts slots that different people filled.")
    flow = participant_flow(study.warehouse, study.dataset)
    found = [*_steps(flow or Flow(n, {}), n), *_attributes(frame, n)]
    rows = [dict.fromkeys(_COLUMNS) | {"dataset": study.dataset} | row for row in found]
    caption = f"{study.dataset}: the {n:,} {frame.units} with valid answers"
    caption += f"{f' to {study.task}' if study.task else ''}{frame.conditions}."
    said = [Sentence("The whole study", flow.sentence)] if flow else []
    return Result(
        _COLUMNS, rows, lambda: [_table(rows, caption, said)], study.is_synthetic, study.notices
    )


def _steps(flow: Flow, n_valid: int) -> Iterator[Row]:
    """`n_valid` is of the task and conditions that were asked for, and the flow of the study."""
    steps = {"in the files": flow.in_files} | {worded(why): n for why, n in flow.excluded.items()}
    if flow.analysed > n_valid:
        steps["without a valid answer"] = flow.analysed - n_valid
    for level, count in (steps | {"with valid answers": n_valid}).items():
        yield {"attribute": "participants", "level": level, "n": count}


def _attributes(frame: Frame, n_people: int) -> Iterator[Row]:
    personal = []
    for kind in (Kind.PERSON, Kind.TRAIT):
        source = SOURCES[kind]
        found = frame.rows(f"""
            select {source.name_column}, list(value::varchar)
            from {source.table} semi join frame using (participant_key)
            where value is not null group by 1""")
        for name, values in sorted(found, key=lambda row: natural(row[0])):
            is_typed = free_text(name, Counter(values)) == set(values)
            if kind is Kind.PERSON and (is_typed or looks_personal(name, set(values))):
                personal.append(name)
                continue
            rows = _summarised(values, is_trait=kind is Kind.TRAIT)
            if len(values) < n_people:
                rows.append({"level": "(no answer)", "n": n_people - len(values)})
            for row in rows:
                yield row | {"attribute": name, "share": row["n"] / n_people}
    if personal:
        frame.study.notices.append(f"Left out, as they look personal: {some(personal)}.")


def _summarised(values: list[str], *, is_trait: bool) -> list[Row]:
    numbers = [value for value in map(number, values) if value is not None]
    is_quantity = len(set(numbers)) > _MOST_CODES or max(numbers, default=0) > _HIGHEST_CODE
    if is_trait or (len(numbers) == len(values) and is_quantity):
        sd = statistics.stdev(numbers) if len(numbers) > 1 else None
        summary = (
            statistics.mean(numbers),
            sd,
            statistics.median(numbers),
            min(numbers),
            max(numbers),
        )
        return [{"n": len(numbers)} | dict(zip(_SUMMARY, summary, strict=True))]
    counts = Counter(values)
    by_size = sorted(counts, key=lambda level: (-counts[level], natural(level)))
    shown, rest = by_size[:_MOST_LEVELS], by_size[_MOST_LEVELS:]
    rows: list[Row] = [{"level": level, "n": counts[level]} for level in sorted(shown, key=natural)]
    if rest:
        rows.append({"level": f"({len(rest):,} rarer values)", "n": sum(counts[v] for v in rest)})
    return rows


def _table(rows: list[Row], caption: str, said: list[Sentence]) -> Table:
    header = ["attribute", "level", Notation("*n*"), "%"]
    has_quantities = any(row["mean"] is not None for row in rows)
    if has_quantities:
        header += map(Notation, ("*M*", "*SD*", "*Mdn*", "min", "max"))
    cells = []
    for at, row in enumerate(rows):
        is_repeated = at > 0 and rows[at - 1]["attribute"] == row["attribute"]
        line: list[Cell] = [None if is_repeated else row["attribute"], row["level"], row["n"]]
        line.append(Rounded(row["share"] and 100 * row["share"], 1))
        if has_quantities:
            line += [Rounded(row[name], 2) for name in _SUMMARY]
        cells.append(line)
    return Table(header, cells, caption, said)
