"""A query's means as views: a dot and an interval for each, and the words that go with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from robopref.report.figures import DotPlot, Row, View, estimate
from robopref.report.limits import MOST_DOTS, MOST_ROWS, PAGE, first, pages
from robopref.report.means import Grouping, Means
from robopref.report.series import MODEL_COLOURS, PEOPLE, Series
from robopref.report.source import Record, grouped
from robopref.report.words import count
from robopref.warehouse.task_formats import Shape

#: Rows of one chart, over all its pages.
_MOST_LISTED = 12 * MOST_ROWS
_SHAPES = ("circle", "square", "triangle-up")
_AVERAGED = {
    "people": "Each person's answers are averaged first. ",
    "scenario groups": "Each scenario group's answers are averaged first. ",
}
_AXES = {
    "mean_rank": "Mean rank (1 is first)",
    "preferred_share": "Share choosing it first",
    "positive_share": "Share selecting it",
}


def distinct(records: Sequence[Record], column: str) -> list[str]:
    return list(dict.fromkeys(r[column] for r in records))


@dataclass(frozen=True)
class MeanPlot:
    #: One task, or several that come to one number in the same range.
    tasks: Sequence[Means]
    sql: str
    choices: dict[str, str]
    by_option: bool
    grouping: Grouping | None = None
    is_saved: bool = True
    notes: Sequence[str] = ()

    def single(self, records: Sequence[Record], column: str, heading: str) -> Iterator[View]:
        """A row for each record."""
        notes: list[str] = []
        listed = first([r for r in records if r["mean"] is not None], _MOST_LISTED, "rows", notes)
        for page, lot in pages(listed):
            rows = [_row(r[column], r, PEOPLE) for r in lot]
            yield self._view(page, heading, rows, lot, notes)

    def laned(
        self, records: Sequence[Record], column: str, heading: str, lane: str, *, most: int = 0
    ) -> Iterator[View]:
        """A row for each value of `column`, in which each value of `lane` has its own colour."""
        # A bare number in a legend would not say what it is a number of.
        of = f"{self.grouping.name_of(lane)} " if self.grouping and lane != "option" else ""
        series = {
            name: Series(of + name if name[:1].isdigit() else name, colour, shape)
            for name, colour, shape in zip(distinct(records, lane), MODEL_COLOURS, cycle(_SHAPES))
        }
        lines = grouped((r for r in records if r["mean"] is not None), lambda r: r[column])
        notes: list[str] = []
        listed = first(list(lines), _MOST_LISTED, "rows", notes)
        for page, names in pages(listed, most or MOST_DOTS // max(len(series), 1)):
            rows = [
                Row(name, "", [_row(name, r, series[r[lane]]).dots[0] for r in lines[name]])
                for name in names
            ]
            lot = [r for name in names for r in lines[name]]
            yield self._view(page, heading, rows, lot, notes)

    def _view(
        self, page: str, heading: str, rows: list[Row], records: Sequence[Record], notes: list[str]
    ) -> View:
        lead = self.tasks[0]
        low, high = limits = lead.limits(by_option=self.by_option)
        is_share = self._measure().endswith("share")
        chart = DotPlot(
            self._axis(low, high),
            heading,
            rows,
            reach=(0,) if is_share else limits,
            has_lanes=not rows[0].aside,
            limits=limits,
        )
        unit = lead.unit(self.grouping)
        method = f"{_AVERAGED.get(unit, '')}Bars are 95% t intervals over {unit}"
        if is_share:
            method += ", or Wilson's where each gives 0 or 1"
        ends = [r[end] for r in records for end in ("ci_low", "ci_high") if r[end] is not None]
        if not all(low <= end <= high for end in ends):
            method += f", drawn only from {low:g} to {high:g}"
        return View(
            # Tasks side by side come in pages already.
            self.choices | {PAGE: self.choices.get(PAGE, page)},
            chart,
            count((r["n"] for r in records), unit),
            f"{method}.",
            self.sql,
            records,
            [*self._cautions(), *self.notes, *notes],
            is_saved=self.is_saved,
            asked=self._asked(),
            key=self._key(),
        )

    def _asked(self) -> str:
        if not self.tasks[0].dataset.shows_questions:
            return ""
        questions = {means.task.question for means in self.tasks}
        labels = {means.task.labels for means in self.tasks}
        # Of several tasks, only what they share.
        told = [questions.pop()] if len(questions) == 1 else []
        # A score may have been stretched to other numbers than those that were labelled.
        is_as_rated = all(m.limits(by_option=self.by_option) == m.task.scale for m in self.tasks)
        if len(labels) == 1 and is_as_rated and (named := labels.pop()):
            told.append(f"({named})")
        return " ".join(filter(None, told))

    def _key(self) -> list[str]:
        """Each task's question, where they differ, since a task's name tells no direction."""
        questions = {means.task.name: means.task.question for means in self.tasks}
        if not self.tasks[0].dataset.shows_questions or len(set(questions.values())) == 1:
            return []
        return [f"{name}: {question}" for name, question in questions.items() if question]

    def _axis(self, low: float, high: float) -> str:
        if self.tasks[0].task.format.shape == Shape.ONE_OPTION:
            return "Share choosing it"
        return _AXES.get(self._measure(), f"{self._quantity()}, from {low:g} to {high:g}")

    def _measure(self) -> str:
        lead = self.tasks[0]
        return "score" if lead.task.score and not self.by_option else lead.measure

    def _quantity(self) -> str:
        scores = [bool(means.task.score) and not self.by_option for means in self.tasks]
        if all(scores):
            return "Mean score"
        return "Mean score or rating" if any(scores) else "Mean rating"

    def _cautions(self) -> Iterator[str]:
        lead = self.tasks[0]
        if not lead.dataset.has_identified_people:
            yield "People are not identified, so the intervals ignore who answered."
        for means in (means for means in self.tasks if means.task.note):
            name = f"{means.task.name}: " if len(self.tasks) > 1 else ""
            yield f"{name}{means.task.note}"
        if not self.by_option:
            return
        if lead.has_unworded_options:
            yield "The study's files give no wording for these, so they go by their ids."
        if lead.has_numbered_options:
            yield (
                "They are numbered, since their names may not be redistributed. "
                "--include-unlicensed names them."
            )
        if lead.has_varied_wording:
            yield "An option's wording differs between scenarios, so it is known by its id."
        if lead.has_varied_options:
            yield "Scenarios offer different options. Each counts only where it was offered."


def _row(label: str, r: Record, series: Series) -> Row:
    row = estimate(label, r, "mean", series, places=2)
    (dot,) = row.dots
    return replace(row, dots=[replace(dot, about=f"{dot.about} · n = {r['n']:,}")])
