"""Where each row of a dot plot lies, in pixels from its top.

A place is a pair: for a wide chart, whose labels stand left of their rows, and for a narrow one,
whose labels stand above them.
"""

import unicodedata
from collections.abc import Sequence
from textwrap import wrap

from robopref.report.figures import DotPlot, Row
from robopref.report.source import Record

LINE = 14
_LABEL_WIDTH, _PHONE_WIDTH, _MOST_LINES = 286, 300, 5
#: How far a dot's `lane` of 1 moves it.
_SHIFT = 7

Place = tuple[int, int]


def width_of(text: str) -> int:
    """Roughly, in pixels. It chooses a layout, and Vega then measures exactly."""
    return round(sum(13 if unicodedata.east_asian_width(c) in "WF" else 6.5 for c in text))


def lines_of(label: str) -> list[str]:
    """A label that is too long even for several lines keeps its end, where names tend to differ."""
    fits = _LABEL_WIDTH * len(label) // max(width_of(label), 1) or 1
    lines = wrap(label, fits, break_on_hyphens=False) or [""]
    if len(lines) > _MOST_LINES:
        return [*lines[: _MOST_LINES - 1], f"…{label[1 - fits :]}"]
    return lines


def is_shortened(lines: Sequence[str]) -> bool:
    return len(lines) == _MOST_LINES and lines[-1].startswith("…")


def laid_out(
    chart: DotPlot, labels: Sequence[Sequence[str]]
) -> tuple[list[Record], list[list[Place]], Place]:
    """Each row with the places of its label, aside and rule; those of its dots; and the foot."""
    rows, dots = [], []
    wide_top = narrow_top = 0
    for row, lines in zip(chart.rows, labels, strict=True):
        shifts = _shifts(chart, row)
        band = 2 * max(map(abs, shifts), default=0) + LINE
        text = LINE * len(lines)

        wide_height = max(band, text) + LINE
        wide_middle = wide_top + wide_height // 2

        if row.aside and width_of(lines[-1]) + width_of(row.aside) + 10 > _PHONE_WIDTH:
            above = text + LINE
        else:
            above = text
        first_line = narrow_top + 6 + LINE // 2
        narrow_middle = narrow_top + 8 + above + band // 2
        narrow_height = above + band + 16

        rule = (wide_middle, narrow_middle)
        if chart.has_lanes:
            # Between the rows, since through the middle it would seem to belong to one lane.
            rule = (wide_top + wide_height, narrow_top + narrow_height)
        label_at = (wide_middle - (text - LINE) // 2, first_line)
        aside_at = (wide_middle, first_line + above - LINE)
        rows.append(
            {
                "label": lines,
                "aside": row.aside,
                "labelAt": label_at,
                "asideAt": aside_at,
                "at": rule,
            }
        )
        dots.append([(wide_middle + shift, narrow_middle + shift) for shift in shifts])
        wide_top += wide_height
        narrow_top += narrow_height
    return rows, dots, (wide_top, narrow_top)


def _shifts(chart: DotPlot, row: Row) -> list[int]:
    """How far each dot lies under the row's middle."""
    if chart.has_lanes:
        return [LINE * at - LINE * (len(row.dots) - 1) // 2 for at in range(len(row.dots))]
    return [round(_SHIFT * dot.lane) for dot in row.dots]
