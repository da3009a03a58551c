"""Each person's mean in each cell, which makes the person the unit of an analysis."""

from collections.abc import Sequence

from robopref.analyses.frame import Frame
from robopref.analyses.outcomes import outcomes_of, reaches_items
from robopref.analyses.study import CANDIDATE, SCENARIO, Name, Study, some
from robopref.errors import RoboprefError


def frame_of_cells(study: Study, names: Sequence[Name], covariates: Sequence[Name] = ()) -> Frame:
    """The answers that have a value and a level of every name, with all of their factors."""
    outcomes = outcomes_of(study, study.tasks, of_items=reaches_items([*names, *study.where]))
    frame = Frame(study, outcomes, [*names, *covariates, *study.factors])
    frame.drop_unanswered()
    for name in names:
        frame.drop_without(name)
    answered = frame.tasks()
    wanted = " and ".join(name.text for name in names) or "a value"
    if not answered:
        to_task = f" to {study.task}" if study.task else ""
        raise RoboprefError(
            f"{study.dataset}: no valid answer{to_task}{frame.conditions} has {wanted}. "
            "Choose another --by or --task."
        )
    if idle := [outcome.task for outcome in outcomes if outcome.task not in answered]:
        study.notices.append(
            f"No row for {some(idle)}: no valid answer{frame.conditions} has {wanted}."
        )
    frame.outcomes = [outcome for outcome in outcomes if outcome.task in answered]
    return frame


def note_pooling(frame: Frame, names: Sequence[Name], split_tasks: Sequence[str] = ()) -> None:
    """Say what a cell's mean hides. `split_tasks` have a row for each candidate anyway."""
    if CANDIDATE not in names:
        pooled = [outcome.task for outcome in frame.outcomes if outcome.task not in split_tasks]
        frame.note_averaged(pooled, "add `--by candidate` or `--where candidate=ID`")
    if CANDIDATE in (*names, *frame.kept) or split_tasks:
        frame.note_reversed()
        if SCENARIO not in names:
            frame.note_changing_texts("add `--by scenario` or `--where scenario=ID`")
    frame.note_slots()


def interval_words(frame: Frame) -> str:
    has_shares = any(outcome.is_share for outcome in frame.outcomes)
    return "t intervals" + ", or Wilson's where each person's share is 0 or 1" * has_shares


def person_means(levels: Sequence[str]) -> str:
    """A query, given the SQL for each name's level."""
    return f"""
        select task, [{", ".join(levels)}]::varchar[] as levels, participant_key,
            favg(answer) as own
        from frame group by {", ".join(["task", *levels, "participant_key"])}"""
