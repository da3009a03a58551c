"""A view as the data, parameters and sizes that a specification is filled with."""

import re
from collections.abc import Sequence
from copy import deepcopy
from hashlib import sha256
from math import isfinite
from typing import Any

from robopref.folding import unaccented
from robopref.output.quoting import plain
from robopref.report.figures import DotPlot, Heatmap, Scatter, View
from robopref.report.layout import is_shortened, laid_out, lines_of, width_of
from robopref.report.series import Series
from robopref.report.source import Record, Subject
from robopref.report.specs import specifications
from robopref.report.words import decimal

_LONGEST, _LONGEST_NOTE = 120, 1000
_PAPER_WIDTH, _NARROWEST_PLOT, _BESIDE_LANES = 600, 190, 60


def drawn(chart_id: str, title: str, subject: Subject, view: View) -> Record:
    """All that charts.js and `on_paper` need to draw a view."""
    match view.chart:
        case DotPlot():
            parts = _dots(view.chart)
        case Scatter():
            parts = _scatter(view.chart, view.records)
        case Heatmap():
            parts = _heatmap(view.chart, view.records)
    used_menus = {menu: choice for menu, choice in view.choices.items() if choice}
    chosen = (f"{menu}: {choice}" for menu, choice in used_menus.items())
    parts["params"] |= {
        "title": title,
        "context": " · ".join(map(_text, (subject.title, *chosen))),
        "isSynthetic": subject.is_synthetic,
        "n": view.n,
        "asked": _text(view.asked, _LONGEST_NOTE),
        "method": view.method,
        "key": [_text(line, _LONGEST_NOTE) for line in view.key] + _shortened_labels(view),
        "notes": [_text(note, _LONGEST_NOTE) for note in view.notes],
    }
    return parts | {
        "choices": view.choices,
        "name": _file_name(subject.id, chart_id, *used_menus.values()),
        "datasets": list(view.datasets),
        "isSaved": view.is_saved,
        "sql": view.sql if view.sql.startswith("robopref ") else _unindented(view.sql),
        "columns": list(view.records[0]),
        "table": [[_cell(value) for value in record.values()] for record in view.records],
    }


def _shortened_labels(view: View) -> list[str]:
    """In full, since a question that lacks its middle may seem to ask something else."""
    rows = view.chart.rows if isinstance(view.chart, DotPlot) else ()
    labels = (_text(row.label, _LONGEST_NOTE) for row in rows)
    return [f"In full: {label}" for label in labels if is_shortened(lines_of(label))]


def on_paper(view: Record) -> dict[str, Any]:
    """The whole specification of a saved chart, as charts.js also fills it."""
    specification: dict[str, Any] = deepcopy(specifications()["paper"][view["kind"]])
    values = view["params"] | {"wide": True, "isRoomy": True}
    for parameter in specification["params"]:
        parameter["value"] = values.get(parameter["name"], 0)
    specification["datasets"] = view["data"] or {"table": view["table"]}
    return specification | {"width": view["paperWidth"], "height": view["height"]}


def _file_name(*parts: str) -> str:
    """A name that every file system and LaTeX take as it is. Two may be the same."""
    words = []
    for part in parts:
        bare = unaccented(part)
        word = re.sub("[^a-z0-9]+", "-", bare.replace("'", "")).strip("-")
        if len(word) > 40 or not word or not bare.isascii():
            word = f"{word[:32]}-{sha256(part.encode()).hexdigest()[:6]}".lstrip("-")
        words.append(word)
    return "_".join(words)


def _unindented(sql: str) -> str:
    """The query without its indent in the source. Literals stay as they are."""
    indent = sql.removesuffix(sql.lstrip())
    return re.sub(f"('[^']*')|{indent}", lambda found: found[1] or "\n", sql).strip() + ";"


def _text(text: str, longest: int = _LONGEST) -> str:
    """Text that XML can hold, and that is short enough to draw."""
    text = re.sub("[\ufffe\uffff]", "", plain(text))
    return text if len(text) <= longest else f"{text[:longest]}…"


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _text(value, _LONGEST_NOTE)
    if isinstance(value, float):
        # A small p-value must not read as 0.
        return round(value, 4) if abs(value) >= 0.01 else float(f"{value:.3g}")
    return value


def _legend(series: Sequence[Series]) -> Record:
    names = [_text(one.name) for one in series]
    return {
        "names": names,
        # Short names can stand beside their dots, where many colours are hard to tell apart.
        "hasShortNames": len(names) > 2 and all(width_of(name) <= 110 for name in names),
        "legendColumns": 1 if any(width_of(name) > 200 for name in names) else 3,
        "colours": [one.colour for one in series],
        "shapes": [one.shape for one in series],
    }


def _axis(chart: DotPlot, low: float, high: float) -> tuple[float, float]:
    """The axis's ends, with room around the outermost marks."""
    if chart.has_bars:
        return low, high
    if chart.is_log:
        return low / 1.3, high * 1.3
    span = high - low or abs(high) / 8 or 0.1
    edge = span / 16
    # A lone interval that filled the axis would look wide, however narrow it is.
    margin = span if len(chart.rows) == 1 and not chart.reach else edge
    # No tick suggests a share or an alpha past 0 or 1.
    return (
        max(low - margin, -edge) if low >= 0 else low - margin,
        min(high + margin, 1 + edge) if high <= 1 else high + margin,
    )


def _log_ticks(low: float, high: float) -> list[float]:
    steps = (1, 2, 5) if high / low < 200 else (1,)
    ticks = (step * 10.0**power for power in range(-6, 7) for step in steps)
    return [tick for tick in ticks if low <= tick <= high]


def _dots(chart: DotPlot) -> Record:
    series = list(dict.fromkeys(dot.series for row in chart.rows for dot in row.dots))
    labels = [lines_of(_text(row.label, _LONGEST_NOTE)) for row in chart.rows]
    rows, places, (wide_height, narrow_height) = laid_out(chart, labels)
    dots: list[Record] = []
    for row, row_places in zip(chart.rows, places, strict=True):
        for dot, at in zip(row.dots, row_places, strict=True):
            value = "" if chart.has_bars else decimal(dot.value, 3)
            told = filter(None, (_text(row.label), _text(dot.series.name), value, dot.about))
            mark = {"at": at, "value": dot.value, "series": series.index(dot.series)}
            if dot.low is not None and dot.high is not None:
                least, most = chart.limits or (dot.low, dot.high)
                mark |= {"low": max(dot.low, least), "high": min(dot.high, most)}
            if chart.has_bars:
                mark["start"] = dot.start
            if chart.has_lanes:
                mark["text"] = decimal(dot.value)
            dots.append(mark | {"told": " · ".join(told)})
    # People's diamonds are drawn last, so that no model hides them.
    dots.sort(key=lambda dot: series[dot["series"]].shape == "diamond")
    ends = [*chart.reach, *(d[key] for d in dots for key in ("value", "low", "high") if key in d)]
    low, high = _axis(chart, min(ends), max(filter(isfinite, ends)))
    for interval in (dot for dot in dots if "high" in dot):
        interval["high"] = min(interval["high"], high)
    widest = max(width_of(line) for label in labels for line in [*label, chart.y_title])
    beside = _BESIDE_LANES if chart.has_lanes else max(width_of(row.aside) for row in chart.rows)
    room = widest + beside + 30
    return {
        "kind": "log_dots" if chart.is_log else "dots",
        "data": {
            "rows": rows,
            "dots": [] if chart.has_bars else dots,
            "bars": dots if chart.has_bars else [],
            "guides": [{"value": value} for value in chart.guides if low <= value <= high],
        },
        "params": {"low": low, "high": high, "xTitle": _text(chart.x_title)}
        | {"yTitle": _text(chart.y_title), "hasLanes": chart.has_lanes}
        | {"ticks": _log_ticks(low, high) if chart.is_log else []}
        | _legend(series),
        "height": wide_height,
        "paperWidth": max(_PAPER_WIDTH - room, _PAPER_WIDTH // 2),
        # Under that width, labels go above their rows.
        "narrow": {"under": room + _NARROWEST_PLOT, "height": narrow_height},
    }


def _scatter(chart: Scatter, points: Sequence[Record]) -> Record:
    low, high = chart.scale
    return {
        "kind": "scatter",
        "data": None,
        "params": {"low": low, "high": high, "most": max(p["n_candidates"] for p in points)}
        | {"xTitle": chart.x_title, "yTitle": chart.y_title}
        | _legend([chart.series]),
        "height": 340,
        "paperWidth": 400,
    }


def _heatmap(chart: Heatmap, cells: Sequence[Record]) -> Record:
    return {
        "kind": "heatmap",
        "data": None,
        "params": {"colourTitle": chart.colour_title} | _legend([]),
        "height": 16 * len({cell["object"] for cell in cells}),
        "paperWidth": 440,
    }
