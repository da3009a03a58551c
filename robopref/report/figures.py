"""What a chart is made of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import inf

from robopref.report.series import Series
from robopref.report.source import Dataset, Record, Source, Task
from robopref.report.words import decimal


@dataclass(frozen=True)
class Dot:
    value: float
    series: Series
    low: float | None = None
    high: float | None = None
    #: A shift up or down within the row, from -1 to 1, so that close dots stay apart.
    lane: float = 0
    about: str = ""
    #: Where its bar starts, in a row of bars that lie end to end.
    start: float = 0


@dataclass(frozen=True)
class Row:
    label: str
    aside: str
    dots: Sequence[Dot]


@dataclass(frozen=True)
class DotPlot:
    x_title: str
    y_title: str
    rows: Sequence[Row]
    #: Values that the axis must reach. Without any it fits the dots and their intervals.
    reach: Sequence[float] = ()
    #: Where dashed lines run through all rows.
    guides: Sequence[float] = ()
    is_log: bool = False
    #: Whether each dot is the end of a bar.
    has_bars: bool = False
    #: Whether each dot of a row has a line of its own, with its value written beside it.
    has_lanes: bool = False
    #: The least and the most that a value can be. An interval is drawn no further.
    limits: tuple[float, float] | None = None


@dataclass(frozen=True)
class Scatter:
    """Drawn from the view's records, whose columns are x, y, a count and maybe an example."""

    x_title: str
    y_title: str
    scale: tuple[float, float]
    series: Series


@dataclass(frozen=True)
class Heatmap:
    """Drawn from the view's records, whose first columns are object, room and share."""

    colour_title: str


@dataclass(frozen=True)
class View:
    """One state of a chart's menus."""

    #: What each menu reads. One that does not apply to this view is empty.
    choices: dict[str, str]
    chart: DotPlot | Scatter | Heatmap
    n: str
    #: How to read the chart.
    method: str
    #: The query that gives its numbers, or else the command.
    sql: str
    records: Sequence[Record]
    #: Cautions, and what is left out.
    notes: Sequence[str] = ()
    #: Whether `--figures` writes it. The page saves any view.
    is_saved: bool = True
    #: What people were asked.
    asked: str = ""
    #: What the names in the chart stand for, a line each.
    key: Sequence[str] = ()
    #: The datasets that it links to, where it sets several side by side.
    datasets: Sequence[str] = ()


@dataclass(frozen=True)
class Chart:
    """A question that each dataset is asked."""

    id: str
    title: str
    views: Callable[[Source, Dataset], Iterator[View]]
    #: Whether it takes a whole row of the page.
    is_wide: bool = False


@dataclass(frozen=True)
class Section:
    id: str
    label: str
    question: str
    lead: str
    charts: Sequence[Chart]
    #: Why a dataset may lack it, where a reader would wonder.
    needs: str = ""


def support(task: Task) -> tuple[str, str]:
    """The column of `candidate_support` that best says what is liked, and its name."""
    if task.format.has_rating:
        return "mean_rating", "Mean rating"
    if task.format.has_first_choice:
        return "preferred_share", "Share choosing it first"
    return "positive_share", "Share selecting it"


def estimate(
    label: str, record: Record, column: str, of: Series, *, places: int = 3, ends: str = "ci"
) -> Row:
    """A row with one value, written out beside it. Its interval is `ends`_low to `ends`_high."""
    value, low, high = record[column], record.get(f"{ends}_low"), record.get(f"{ends}_high")
    if low is None:
        return Row(label, decimal(value, places), [Dot(value, of, about="no interval")])
    high = inf if high is None else high
    about = f"95% interval {decimal(low, 3)} to {decimal(high, 3)}"
    aside = f"{decimal(value, places)} [{decimal(low, places)}, {decimal(high, places)}]"
    return Row(label, aside, [Dot(value, of, low, high, about=about)])
