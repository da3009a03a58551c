"""The limits that keep a chart readable, and the notes that say what they leave out."""

from collections.abc import Callable, Iterator, Sequence

from robopref.report.source import Record, T

#: Models that are drawn together, each in its own colour.
MOST_MODELS = 10
MOST_DOTS = 64
MOST_ROWS = 24
#: The menu of a chart that has more rows than that.
PAGE = "Rows"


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
