"""From a task's `columns` to the export's columns, each with its conditions and candidate."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from ..levels import commonest_spellings
from ..problems import InputError, Problem, shown
from .export import Export
from .patterns import ROLES, fields_of, is_pattern, is_skipped, matching_names, without_fields
from .row_values import Lookup, lookup
from .schema import REPEAT, Column, Stated, Survey, Task, key_refusal
from .words import Words, nearest

SELF = "self"
#: A constant, or where each row says it.
Source = str | Lookup
#: What the columns that are answered together share: their scenario and factors.
Setting = tuple[Source | None, frozenset[tuple[str, Source]]]


@dataclass(frozen=True)
class Question:
    """One column of one task."""

    column: str
    key: str
    #: None where the factors alone define it.
    scenario: Source | None
    #: None where it is the row's, or the cell's.
    candidate: str | None
    #: Whether a cell names the candidates that were picked or ranked.
    names_options: bool
    labels: dict[str, str]
    has_own_labels: bool
    options: dict[str, str]
    factors: tuple[tuple[str, Source], ...] = ()
    #: The place that this column gives to the option in its cell.
    rank: int | None = None
    #: Whose answers the column holds, where people are columns.
    participant: str | None = None
    #: Whether any text in it ticks the box "Other".
    is_other_box: bool = False

    @cached_property
    def setting(self) -> Setting:
        return self.scenario, frozenset(self.factors)


def find_questions(
    export: Export, survey: Survey, name: str, key: str, task: Task, of_rows: Collection[str]
) -> list[Question]:
    """The columns under `key`, which is `columns` or `preferred`, in the export's order.

    `of_rows` are the columns that describe the rows, and so are nobody's answers.
    """
    questions: list[Question] = []
    problems: list[Problem] = []
    entries: Sequence[Column] = getattr(task, key)
    picks = task.picks or key == "preferred"
    for at, entry in enumerate(entries):
        place = f"tasks.{name}.{key}{f'.{at + 1}' if len(entries) > 1 else ''}"
        try:
            for column, fields in _matches(export, task, entry, place, of_rows).items():
                questions.append(_question(survey, name, task, entry, place, column, fields, picks))
                _check(questions[-1], task)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    if task.picks:
        questions += _other_boxes(export, task, questions)
    return _with_item_names(questions) if task.score and not task.repeats else questions


def _other_boxes(export: Export, task: Task, questions: Sequence[Question]) -> list[Question]:
    """Some tools have no box for "Other" but its text, which is all that some people give."""
    other, found = task.other or "other", export.other_boxes()
    have_one = {
        q.setting for q in questions if q.candidate == other or q.names_options or q.column in found
    }
    by_column, boxes = {q.column: q for q in questions}, []
    for name, before in found.items():
        last = by_column.get(before)
        if (
            last
            and last.candidate
            and not (last.setting in have_one or is_skipped(name, task.skip))
        ):
            options = last.options and last.options | {other: last.options.get(other, "")}
            boxes.append(
                replace(last, column=name, candidate=other, options=options, is_other_box=True)
            )
    return boxes


def _matches(
    export: Export, task: Task, entry: Column, key: str, of_rows: Collection[str]
) -> dict[str, dict[str, str]]:
    """Each matching column, with the ids that the pattern's fields take from its name."""
    if found := export.find(entry.column):
        return {found: {}}
    if not is_pattern(entry.column, key):
        raise InputError(export.no_such_column(entry.column, key))
    fields = fields_of(entry.column)
    stated = [*(role for role in ROLES if getattr(entry, role)), *entry.factors]
    for field in fields:
        if fields.count(field) > 1 or field in stated:
            raise key_refusal(key, f"the {field} is given twice", "Give it once.")
    names = list(export.names)
    if "participant" in fields:
        names = [name for name in names if name not in of_rows]
    levels = {field: Words(ids) for field, ids in (task.levels | entry.levels).items()}
    matches = matching_names(entry.column, names, levels)
    kept = {name: taken for name, taken in matches.items() if not is_skipped(name, task.skip)}
    if not kept:
        cause = f"no column {'that is not skipped ' if matches else ''}matches"
        fix = nearest(without_fields(entry.column), export.names)
        raise key_refusal(key, f"{cause} {shown(entry.column, 200)}", fix)
    # A pattern that matches nothing else, such as Q5_{candidate}_TEXT, asks for them by name.
    if answers := {n: taken for n, taken in kept.items() if n not in export.tool_columns}:
        export.passed_over.update(dict.fromkeys(name for name in kept if name not in answers))
        kept = answers
    else:
        export.asked_for.update(dict.fromkeys(kept))
    for taken in kept.values():
        for field in levels.keys() & taken.keys():
            taken[field] = levels[field].get(taken[field]) or taken[field]
    for factor in set(fields) - set(ROLES):
        spellings = commonest_spellings(Counter(taken[factor] for taken in kept.values()).items())
        for taken in kept.values():
            taken[factor] = spellings.get(taken[factor], taken[factor])
    return kept


def _question(
    survey: Survey,
    name: str,
    task: Task,
    entry: Column,
    key: str,
    column: str,
    fields: Mapping[str, str],
    picks: bool,
) -> Question:
    factors: dict[str, Source] = {}
    for factor, value in survey.factors.items():
        factors[factor] = lookup(value, f"survey.factors.{factor}")
    for factor, stated in task.factors.items():
        factors[factor] = _source(stated, f"tasks.{name}.factors.{factor}")
    factors |= {field: text for field, text in fields.items() if field not in ROLES}
    for factor, stated in entry.factors.items():
        factors[factor] = _source(stated, f"{key}.factors.{factor}")

    scenario: Source | None = fields.get("scenario")
    if entry.scenario:
        scenario = _source(entry.scenario, f"{key}.scenario", is_id=True)
    elif not scenario and survey.scenario:
        scenario = lookup(survey.scenario, "survey.scenario", is_id=True)
    elif not scenario and not factors:
        scenario = name

    candidate, options = entry.candidate or fields.get("candidate"), entry.options or task.options
    rank = _rank(entry.rank or fields.get("rank"), column, key)
    lists_options = bool(rank or (task.form.has_rank and task.separator and not candidate))
    by_row = bool(survey.candidate) and not (picks and options)
    if not (candidate or picks or by_row or lists_options):
        candidate = SELF
    return Question(
        column,
        key,
        scenario,
        candidate,
        lists_options or (picks and not (candidate or by_row)),
        task.labels | entry.labels,
        bool(entry.labels),
        options,
        tuple(factors.items()),
        rank,
        entry.participant or fields.get("participant"),
    )


def _source(stated: Stated, key: str, *, is_id: bool = False) -> Source:
    return stated.value or lookup(stated, key, is_id=is_id)


def _rank(text: str | None, column: str, key: str) -> int | None:
    if text is None:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 7 and int(text) > 0):
        cause = f"the rank of {shown(column)} is {shown(text)}, and ranks count from 1"
        fix = "Say which rank each place is, as in `levels: {rank: {First: 1, Second: 2}}`."
        raise key_refusal(key, cause, fix)
    return int(text)


def _with_item_names(questions: Sequence[Question]) -> list[Question]:
    """Where a scale's columns are listed without candidates, each is an item of its own name."""
    unnamed = Counter((q.setting, q.participant) for q in questions if q.candidate == SELF)
    if max(unnamed.values(), default=0) < 2:
        return list(questions)
    return [replace(q, candidate=q.column) if q.candidate == SELF else q for q in questions]


def _check(question: Question, task: Task) -> None:
    refuse = partial(key_refusal, question.key)
    column, candidate = shown(question.column), question.candidate
    if question.rank and not task.is_ranking:
        cause = f"{column} has a rank, and only the columns of a `ranking` are places"
        raise refuse(cause, "Write `format: ranking`, or give the field another name.")
    if question.rank and candidate:
        cause = f"{column} has a rank and a candidate"
        raise refuse(cause, "Use {rank} if a cell names an option, {candidate} if it is a rank.")
    if question.names_options and not question.options and task.picks:
        cause = f"the cells of {column} name options, and the task has no `options`"
        raise refuse(cause, "List them in order, as in `options: [ours, baseline]`.")
    if candidate == SELF and task.form.has_rank:
        cause = f"{column} has no candidate, and a ranking has a column for each"
        fix = (
            "Put {candidate} in the pattern, or give each column its `candidate`. If a column is "
            "a place, use {rank}. If one cell lists the options, give the task its `separator`."
        )
        raise refuse(cause, fix)
    if candidate and question.options and candidate not in question.options:
        cause = f"the candidate {shown(candidate)} of {column} is not among the `options`"
        raise refuse(cause, "Add it there, give the column a `candidate`, or `skip` the column.")
    if task.repeats == "keep" and REPEAT in dict(question.factors):
        cause = f"{column} has a factor `{REPEAT}`, which `repeats: keep` adds too"
        raise refuse(cause, "Rename the factor, or remove `repeats`.")
