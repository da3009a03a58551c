"""`tidy`: the frame with a row for each person and scenario, and a column for each variable."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from robopref.analyses.frame import Frame
from robopref.analyses.options import Measure
from robopref.analyses.outcomes import Outcome, outcome, outcomes_of, reaches_items
from robopref.analyses.results import Result, Table, claim_name
from robopref.analyses.study import CANDIDATE, SOURCES, Kind, Study, natural, some
from robopref.errors import RoboprefError
from robopref.export.licences import gate
from robopref.privacy.withholding import withhold
from robopref.warehouse.task_formats import Shape

MOST_COLUMNS, MOST_CELLS = 10_000, 200_000_000
#: The first columns.
IDS = {
    "dataset": "The dataset",
    "participant_id": "The person",
    "scenario_id": "The scenario",
    "scenario_group": "Related scenarios",
}
_OPTION_IDS = {"candidate": "The option", "category": "Related options"}
#: Written so that reading it as a number loses nothing, as it would of 007.
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")
_MEANINGS = {
    Shape.ONE_OPTION: "1 if chosen",
    Shape.VERDICTS: "verdict",
    Shape.OPTION_SET: "1 if selected",
    Shape.ORDERED_LIST: "rank from 1, blank if not listed",
    Shape.GRADED_LISTS: "1, 2, ... among the fit; -1, -2, ... among the unfit; 0 if implausible",
}


@dataclass(frozen=True)
class Column:
    kind: str
    label: str
    values: pl.Series


def tidy_columns(
    study: Study, *, include_unlicensed: bool, include_personal: bool, long: bool
) -> list[Column]:
    if study.measure and not long:
        raise RoboprefError("tidy takes --measure only with --long, which has one column a task.")
    gate(study.warehouse, include_unlicensed=include_unlicensed, named=[study.dataset])
    # From here on, the warehouse's tables lack what looks personal.
    study.notices += withhold(
        study.warehouse, [study.dataset], has_attributes=True, include_personal=include_personal
    )
    outcomes = outcomes_of(study, study.tasks, of_items=True, prefers_ranks=False)
    if not long and not reaches_items(study.where):
        outcomes += [outcome(each, Measure.score) for each in study.tasks if each["is_scale"]]
    frame = Frame(study, outcomes, [])
    if frame.has_slots:
        study.notices.append("participant_id is a slot, which different people filled.")

    labels = IDS | (_OPTION_IDS if long else {})
    places = ", ".join(["participant_id", "scenario", "scenario_group", *list(labels)[len(IDS) :]])
    frame.rows(f"""
        create or replace temp table lines as
        select row_number() over (order by {places}) - 1 as line, *
        from (select distinct participant_key, scenario_key, {places} from frame)""")
    query = f"select ?, {places} from lines order by line"
    ids = study.warehouse.sql(query, params=[study.dataset]).pl()
    if not long:
        _check_size(frame, len(ids))
    columns = [
        Column("id", label, values.alias(name))
        for (name, label), values in zip(labels.items(), ids, strict=True)
    ]
    if study.is_synthetic:
        marks = pl.Series("is_synthetic", [True] * len(ids))
        columns.append(Column("id", "Invented, and no evidence about people", marks))
    columns += [*_names(frame, len(ids)), *(_outcomes if long else _answers)(frame, len(ids))]
    return list(_uniquely_named(study, columns))


def codebook(
    study: Study, columns: list[Column], written: list[Column], file: str | Path | None, long: bool
) -> Result:
    """`written` are the columns under the names that they have in the file."""
    rows = [
        {"column": column.values.name, "kind": column.kind, "label": column.label}
        | {"n": column.values.count()}
        for column in written
    ]
    unit = "person, scenario and option" if long else "person and scenario"
    caption = (
        f"{file} has {len(columns[0].values):,} rows, one for each {unit} of "
        f"{study.dataset}, and these columns. n counts the rows that have a value."
    )
    table = Table(list(rows[0]), [list(row.values()) for row in rows], caption)
    types = {"column": str, "kind": str, "label": str, "n": int}
    data = pl.DataFrame([column.values for column in columns])
    return Result(types, rows, lambda: [table], study.is_synthetic, study.notices, data)


def _check_size(frame: Frame, n_rows: int) -> None:
    ((n_items,),) = frame.rows("select count(distinct (task, candidate)) from frame")
    if n_items > MOST_COLUMNS or n_items * n_rows > MOST_CELLS:
        raise RoboprefError(
            f"{frame.study.dataset} would have {n_rows:,} rows and {n_items:,} columns of answers, "
            f"and tidy writes at most {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells. Narrow it "
            "with --task or --where, or read the long view `judgment_details` with `robopref sql`."
        )


def _spread(name: str, n_rows: int, lines: pl.Series, values: pl.Series) -> pl.Series:
    """A column that has these values in these rows, and is blank in the others."""
    places = pl.repeat(None, n_rows, dtype=pl.UInt32, eager=True)
    places.scatter(lines, pl.arange(len(lines), dtype=pl.UInt32, eager=True))
    return values.gather(places).alias(name)


def _names(frame: Frame, n_rows: int) -> Iterator[Column]:
    for kind in (Kind.FACTOR, Kind.PERSON, Kind.TRAIT, Kind.SCENARIO):
        source = SOURCES[kind]
        found = frame.study.warehouse.sql(f"""
            select distinct {source.name_column} as name, line, value
            from (select distinct participant_key, scenario_key, response_key from frame)
            inner join lines using (participant_key, scenario_key)
            inner join {source.table} using ({source.key})
            where value is not null""").pl()
        parts = {str(name): part for (name,), part in found.group_by("name")}
        for name in sorted(parts, key=natural):
            lines, values = parts[name]["line"], parts[name]["value"]
            if lines.n_unique() < len(lines):
                raise RoboprefError(
                    f"{name}: a person answered one scenario's tasks under different levels of "
                    "this factor, which one row cannot hold. Write a file for each --task."
                )
            if kind in (Kind.PERSON, Kind.SCENARIO):
                values = _as_numbers(values)
            yield Column(str(kind), name, _spread(name, n_rows, lines, values))


def _as_numbers(texts: pl.Series) -> pl.Series:
    different = texts.unique().to_list()
    if not all(map(_PLAIN_NUMBER.fullmatch, different)):
        return texts
    return texts.cast(pl.Float64 if any("." in text for text in different) else pl.Int64)


def _outcomes(frame: Frame, n_rows: int) -> Iterator[Column]:
    found = frame.study.warehouse.sql("""
        select task, line, answer
        from frame inner join lines using (participant_key, scenario_key, candidate)
        where frame.category is not distinct from lines.category""").pl()
    parts = found.partition_by("task", as_dict=True)
    for each in frame.outcomes:
        if (part := parts.get((each.task,))) is not None:
            values = _spread(each.task, n_rows, part["line"], part["answer"])
            yield Column("item", each.title, values)


def _answers(frame: Frame, n_rows: int) -> Iterator[Column]:
    found = frame.study.warehouse.sql("""
        select task, candidate, line, answer, outcome, rank,
            case outcome when 'fit' then rank when 'unfit' then -rank when 'implausible' then 0 end
            as signed_rank
        from frame inner join lines using (participant_key, scenario_key)""").pl()
    parts = found.partition_by("task", "candidate", as_dict=True)
    wordings = {
        (task, id): wording
        for task, id, *wording in frame.rows(
            """
            select task, candidate_id, case when min(text) = max(text) then min(text) end,
                bool_or(is_reversed)
            from candidates where dataset = ? group by all""",
            frame.study.dataset,
        )
    }
    candidates: dict[str, list[str]] = {}
    for task, candidate in parts:
        if candidate is not None:
            candidates.setdefault(task, []).append(candidate)
    scores = {each.task: each for each in frame.outcomes if each.measure is Measure.score}
    questions = {each["task"]: each["question"] for each in frame.study.tasks}

    for each in frame.outcomes:
        task = each.task
        if each.measure is Measure.score or task not in candidates:
            continue
        ids = sorted(candidates[task], key=frame.order(CANDIDATE, task))
        if task in scores:
            part = parts[task, None]
            values = _spread(task, n_rows, part["line"], part["answer"])
            yield Column("score", scores[task].title, values)
        elif each.format.shape in (Shape.ONE_OPTION, Shape.VERDICTS):
            first = pl.concat(parts[task, id] for id in ids).filter(answer=1)
            # Several firsts are no single choice, and the columns of the options show them.
            first = first.filter(first["line"].is_unique())
            values = _spread(task, n_rows, first["line"], first["candidate"])
            yield Column("choice", f"{task} (the option that came first)", values)
        for id in ids:
            part = parts[task, id]
            name = task if ids == ["self"] and task not in scores else f"{task}_{id}"
            text, is_backwards = wordings[task, id]
            meaning = _meaning(each) + (
                ", as answered; the score reverses it" if is_backwards else ""
            )
            label = f"{text or (questions[task] if id == 'self' else None) or name} ({meaning})"
            yield Column("item", label, _spread(name, n_rows, part["line"], _item(each, part)))


def _meaning(measured: Outcome) -> str:
    if measured.format.shape is Shape.RATINGS:
        return measured.words.replace("mean rating", "rating")
    return _MEANINGS[measured.format.shape]


def _item(measured: Outcome, answers: pl.DataFrame) -> pl.Series:
    match measured.format.shape:
        case Shape.RATINGS:
            return answers["answer"]
        case Shape.VERDICTS:
            return answers["outcome"]
        case Shape.ORDERED_LIST:
            return answers["rank"]
        case Shape.GRADED_LISTS:
            return answers["signed_rank"]
    return answers["answer"].cast(pl.Int32)


def _uniquely_named(study: Study, columns: list[Column]) -> Iterator[Column]:
    taken: set[str] = set()
    renamed = []
    for column in columns:
        name = claim_name(column.values.name, taken)
        if name != column.values.name:
            renamed.append(f"the {column.kind} {column.values.name} is {name}")
        yield replace(column, values=column.values.alias(name))
    if renamed:
        study.notices.append(f"Since two columns would share a name, {some(renamed)}.")
