"""Keys of a `dataset.yml` that can be read, and probably do not say what was meant."""

import difflib
from collections.abc import Sequence

from ..landing import Landing
from ..problems import shown
from .patterns import ROLES, fields_of, is_skipped
from .people import People
from .schema import FILE
from .task_judgments import Answers


def check_description(landing: Landing, people: People, answers: Sequence[Answers]) -> None:
    answer_columns = {question.column for question in people.questions}
    for each in answers:
        _check_idle_keys(landing, each)
        _check_constants(landing, each, answer_columns)


def _check_idle_keys(landing: Landing, answers: Answers) -> None:
    task, key = answers.task, f"{FILE}, key `tasks.{answers.name}"
    unmatched = [s for s in task.skip if not any(is_skipped(n, [s]) for n in answers.export.names)]
    for skip in unmatched:
        landing.note_finding("skip_without_column", f"{key}.skip`: no column matches {shown(skip)}")
    entries = [*task.columns, *task.preferred]
    fields = {f for e in entries if not answers.export.find(e.column) for f in fields_of(e.column)}
    for field in sorted(fields):
        if field.lower() not in ROLES and (
            meant := difflib.get_close_matches(field, ROLES, 1, 0.85)
        ):
            landing.note_finding(
                "misspelt_field",
                f"{key}.columns`: {{{field}}} is read as a factor. Did you mean {{{meant[0]}}}?",
            )
    for field in sorted({*task.levels, *(f for entry in entries for f in entry.levels)} - fields):
        landing.note_finding("misspelt_field", f"{key}.levels`: no pattern has a field {{{field}}}")


def _check_constants(landing: Landing, answers: Answers, answer_columns: set[str]) -> None:
    """A scenario may well be named after the column of its answers, so those do not count."""
    stated = {f"factors.{name}": value for name, value in answers.task.factors.items()}
    for key in ("columns", "preferred"):
        for at, entry in enumerate(getattr(answers.task, key), 1):
            stated |= {f"{key}.{at}.factors.{name}": v for name, v in entry.factors.items()}
            if entry.scenario:
                stated[f"{key}.{at}.scenario"] = entry.scenario
    for key, value in stated.items():
        if value.value in answers.export.names and value.value not in answer_columns:
            landing.note_finding(
                "constant_spelled_like_column",
                f"{FILE}, key `tasks.{answers.name}.{key}`: {shown(value.value)} is read as a "
                "constant, and the export has a column of that name. To read its cells, write "
                f"{{column: {value.value}}}",
            )
