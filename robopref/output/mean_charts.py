"""What every chart of means has: series, a point with its interval, and a caption."""

import textwrap
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from robopref.output.chart_files import COLOURS, CONFIG, SHAPES, write_chart
from robopref.output.paper_tables import SYNTHETIC
from robopref.output.quoting import plain

Spec = dict[str, Any]


def series_looks(names: list[str], **options: object) -> list[Spec]:
    """The colour and the shape of the field `series`."""
    # With one shape fewer than colours, no two of many series look alike.
    return [
        {"field": "series", "type": "nominal", **options}
        | {"scale": {"domain": names, "range": list(islice(cycle(looks), len(names)))}}
        for looks in (COLOURS, SHAPES if len(names) <= len(SHAPES) else SHAPES[:-1])
    ]


def mean_layers(
    encoding: Spec,
    channel: str,
    shape: Spec,
    ends: tuple[str, str] = ("ci_low", "ci_high"),
    **point: object,
) -> list[Spec]:
    """An interval between the fields `ends`, its caps, and a point at `channel`'s own field."""
    low, high = (encoding | {channel: encoding[channel] | {"field": end}} for end in ends)
    # Where a point has its own words for a screen reader, they tell of its interval too.
    line = {"type": "rule", "strokeWidth": 1.5, "aria": "description" not in point}
    cap = {"type": "tick", "size": 7, "thickness": 1.5, "opacity": 1, "aria": False}
    cap["orient"] = "vertical" if channel == "x" else "horizontal"
    dot = {"type": "point", "filled": True, "size": 50, "opacity": 1}
    dot |= {"stroke": "white", "strokeWidth": 0.7}
    return [
        {"mark": line, "encoding": low | {f"{channel}2": {"field": ends[1]}}},
        {"mark": cap, "encoding": low},
        {"mark": cap, "encoding": high},
        {"mark": dot | point, "encoding": encoding | {"shape": shape}},
    ]


def write_means(file: Path, layout: Spec, caption: list[str], is_synthetic: bool) -> None:
    lines = [line for text in caption for line in textwrap.wrap(plain(text), 80)]
    title = {"text": lines + [SYNTHETIC] * is_synthetic, "orient": "bottom", "anchor": "start"}
    write_chart(layout | {"title": title, "config": CONFIG, "background": "white"}, file)
