"""Numbers, lists and cautions as a chart words them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from robopref.report.source import Record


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
