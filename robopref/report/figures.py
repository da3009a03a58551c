"""What a chart is made of, and the limits that keep one readable."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import TypeVar

from robopref.ingest.replies import PROMPT_CAVEATS
from robopref.report.source import Dataset, Record, Source, Task

#: Models that are drawn together, each in its own colour.
MOST_MODELS = 10
MOST_DOTS = 64
MOST_ROWS = 24
#: The menu of a chart that has more rows than that.
PAGE = "Rows"

INK, BLUE, AMBER, GREY = "#1c2733", "#2166ac", "#a85400", "#7b8794"
MODEL_COLOURS = (
    *("#2b83ba", "#e6772e", "#2a9d6f", "#cc4c8b", "#7e62c4"),
    *("#c2a100", "#56c1d6", "#9c6644", "#8fbc45", "#d63b3b"),
)
T = TypeVar("T")


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    shape: str = "circle"


PEOPLE = Series("People", INK, "diamond")
BASELINE = Series("Baseline", GREY, "square")
MODEL = Series("Model", BLUE)
RUN = Series("Run with robopref's prompts", "#c2410c", "triangle-up")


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


def named(dataset: Dataset, model: str) -> str:
    return f"{model} (run)" if model in dataset.runs else model


def series_of(dataset: Dataset, model: str | None) -> Series:
    return PEOPLE if model is None else RUN if model in dataset.runs else MODEL


def about_models(dataset: Dataset, shown: Iterable[str | None]) -> list[str]:
    """What a reader must be told of how these models were asked."""
    models = set(filter(None, shown))
    notes = [dataset.model_note] if dataset.model_note and models - dataset.runs else []
    if dataset.id in PROMPT_CAVEATS and models & dataset.runs:
        notes.append(PROMPT_CAVEATS[dataset.id])
    return notes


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


def counted(n: int, one: str, many: str = "") -> str:
    return f"{n:,} {one if n == 1 else many or one + 's'}"


def count(values: Iterable[int], unit: str = "") -> str:
    """`n = 12 scenarios`, or a range where the rows differ."""
    low, high = min(listed := list(values)), max(listed)
    return f"n = {low:,}{f' to {high:,}' if high > low else ''} {unit}".strip()


def decimal(value: float, places: int = 2) -> str:
    return f"{round(value, places) + 0:,.{places}f}".replace("-", "−").replace("inf", "∞")


def signed(value: float, places: int = 2) -> str:
    return f"{'+' if round(value, places) > 0 else ''}{decimal(value, places)}"


def probability(name: str, value: float) -> str:
    return f"{name} < 0.001" if value < 0.001 else f"{name} = {decimal(value, 3)}"


def first(items: Sequence[T], most: int, what: str, notes: list[str]) -> list[T]:
    """At most so many, with a note where that leaves some out."""
    if len(items) > most:
        notes.append(f"Shows the first {most:,} of {len(items):,} {what}.")
    return list(items[:most])


def pages(items: Sequence[T], most: int = MOST_ROWS) -> Iterator[tuple[str, Sequence[T]]]:
    """As many at a time as a chart holds, each lot with its name in a menu."""
    for start in range(0, len(items), most):
        lot = items[start : start + most]
        place = f"{start + 1} to {start + len(lot)} of {len(items)}"
        yield place if len(lot) < len(items) else "", lot


def extremes(
    ranked: Sequence[Record], is_kept: Callable[[Record], bool], most: int, notes: list[str]
) -> tuple[list[Record], list[Record]]:
    """A ranking's rows to draw, and those to list: both its ends, and all that must be kept."""
    others = [at for at, record in enumerate(ranked) if not is_kept(record)]

    def ends(size: int) -> list[Record]:
        middle = set(others[size // 2 : -(size // 2)])
        return [record for at, record in enumerate(ranked) if at not in middle]

    if len(others) > MOST_ROWS:
        notes.append(f"Shows the {MOST_ROWS // 2} at each end of {len(others):,} models.")
    return ends(MOST_ROWS), ends(max(most, MOST_ROWS))


def undefined(names: Sequence[str], notes: list[str]) -> None:
    if names:
        notes.append(f"Undefined, so not drawn: {some(names)}.")


def cautions(labelled: dict[str, Record]) -> Iterator[str]:
    """Each caution of these rows once, with the rows that it is about unless it is about all."""
    whom = defaultdict(list)
    for label, record in labelled.items():
        for caution in filter(None, (record.get("caution") or "").split("; ")):
            whom[caution.rstrip(".")].append(label)
    for caution, labels in whom.items():
        about = f" ({some(labels)})" if len(labels) < len(labelled) else ""
        yield f"Caution{about}: {caution}."


def some(names: Sequence[str]) -> str:
    return "; ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")
