"""Each kind of chart in Vega-Lite, for the page and for paper.

A dataset's text enters only as data and as the values of parameters, never as an expression.
"""

from copy import deepcopy
from functools import cache
from typing import Any

import altair as alt
from altair.utils.schemapi import debug_mode

from robopref.output.chart_files import PAPER_FONT
from robopref.output.mean_charts import Spec, mean_layers
from robopref.report.layout import LINE
from robopref.report.limits import MOST_MODELS
from robopref.report.series import AMBER, INK

VEGA_LITE = alt.VEGALITE_VERSION.rpartition(".")[0]
# Vega measures text in the page, so these are the page's fonts.
FONT = (
    '-apple-system, "Segoe UI", Roboto, "Liberation Sans", Arial, "PingFang SC", '
    '"Microsoft YaHei", "Noto Sans CJK SC", sans-serif'
)
_MUTED, _LINE = "#55626f", "#e3e8ed"
_PARAMETERS = (
    *("title", "context", "asked", "n", "method", "key", "notes", "isSynthetic"),
    *("ticks", "xTitle", "yTitle", "colourTitle", "names", "colours", "shapes"),
    *("low", "high", "most", "wide", "legendColumns", "hasLanes", "hasShortNames", "isRoomy"),
)

_TEXT_BESIDE_A_DOT = "datum.text + (hasShortNames && isRoomy ? ' ' + names[datum.series] : '')"
_ROOM_FOR_THAT_TEXT = "hasLanes ? (hasShortNames && isRoomy ? 110 : 30) : 0"
_SENTENCES = r"join([context, asked, n + '. ' + method, join(key, ' '), join(notes, ' ')], '\n')"
# Lines end at a space. Text without any may be in a wide script, so it breaks at half the length.
_LINE_BREAKS = r"regexp('(.{1,108})(?:\\s+|$)|(.{54})', 'g')"
_CAPTION = rf"split(trim(replace({_SENTENCES}, {_LINE_BREAKS}, '$1$2\n')), '\n')"


@cache
def specifications() -> dict[str, Spec]:
    # Validating each part as it is made takes seconds.
    with debug_mode(False):
        marks = {"dots": _dots("linear"), "log_dots": _dots("log")}
        marks |= {"scatter": _scatter(), "heatmap": _heatmap()}
        return {
            medium: {kind: _finished(drawn, medium == "paper") for kind, drawn in marks.items()}
            for medium in ("page", "paper")
        }


def _expr(code: str) -> alt.ExprRef:
    return alt.ExprRef(expr=code)


def _layered(*layers: alt.Chart) -> Spec:
    return alt.LayerChart(layer=list(layers)).to_dict(validate=False)


def _series() -> Spec:
    """A series is known by its place in `names`, since two may share a name."""
    colours, shapes = (
        alt.Scale(
            domain=_expr("sequence(length(names))"),
            range=[_expr(f"{looks}[{at}]") for at in range(MOST_MODELS + 1)],
        )
        for looks in ("colours", "shapes")
    )
    legend = alt.Legend(labelExpr="names[datum.value]", title=None)
    return {
        "color": alt.Color("series:N", scale=colours, legend=legend),
        "shape": alt.Shape("series:N", scale=shapes, legend=legend),
    }


def _dots(scale_type: Any) -> Spec:
    """A label stands left of its row where there is room, and above it on a phone."""
    scale = alt.Scale(type=scale_type, domain=[_expr("low"), _expr("high")], nice=False)
    axis = alt.Axis(tickCount=_expr("width < 320 ? 4 : 6"), format=",~r", grid=True, domain=False)
    if scale_type == "log":
        axis.values, axis.tickCount = _expr("ticks"), 12
    else:
        scale.zero = False
    x = alt.X("value:Q", scale=scale, axis=axis, title="xTitle")
    y = alt.Y(
        "y:Q",
        # layout.py gives each place in pixels.
        scale=alt.Scale(domain=[_expr("height"), 0], nice=False),
        axis=alt.Axis(
            labels=False,
            ticks=False,
            grid=False,
            domain=False,
            titleAngle=0,
            titleAlign=_expr("wide ? 'right' : 'left'"),
            titleX=_expr("wide ? -10 : 0"),
            titleY=-4,
        ),
        title="yTitle",
    )

    def placed(data: str, field: str = "at") -> Any:
        chart = alt.Chart(alt.NamedData(data))
        return chart.transform_calculate(y=f"datum.{field}[wide ? 0 : 1]").encode(y=y)

    dots = placed("dots")
    chart = _layered(
        placed("rows").mark_rule(color=_LINE, aria=False),
        alt.Chart(alt.NamedData("guides"))
        .mark_rule(color=_MUTED, strokeDash=[4, 3], opacity=_expr("wide ? 1 : 0.4"), aria=False)
        .encode(x=x),
        placed("rows", "labelAt")
        .mark_text(
            align=_expr("wide ? 'right' : 'left'"),
            dx=_expr("wide ? -10 : 0"),
            lineHeight=LINE,
            limit=_expr("wide ? 0 : max(width, 300)"),
            text=_expr("datum.label"),
            description=_expr("join(datum.label, ' ')"),
        )
        .encode(x=alt.value(0)),
        placed("rows", "asideAt")
        .mark_text(
            align=_expr("wide ? 'left' : 'right'"),
            dx=_expr("wide ? 12 : 0"),
            color=_MUTED,
            aria=False,
        )
        .encode(x=alt.value("width"), text="aside:N"),
        dots.transform_filter("isValid(datum.text)")
        .transform_calculate(end="isValid(datum.high) ? datum.high : datum.value")
        .mark_text(
            align="left",
            dx=9,
            fontSize=11.5,
            color=_MUTED,
            aria=False,
            text=_expr(_TEXT_BESIDE_A_DOT),
        )
        .encode(x=alt.X("end:Q", scale=scale, axis=axis, title="xTitle")),
        # Keeps room for the text of a dot at the axis's end, which Vega's one pass at fitting cuts.
        placed("rows")
        .mark_rule(opacity=0, aria=False, x2Offset=_expr(_ROOM_FOR_THAT_TEXT))
        .encode(x=alt.value(0), x2=alt.value("width")),
        placed("bars")
        .mark_rule(strokeWidth=14)
        .encode(
            x=x, x2="start:Q", color=_series()["color"], tooltip="told:N", description="told:N"
        ),
    )
    means = dots.mark_point().encode(x=x, **_series())
    means = means.to_dict(validate=False, context={"top_level": False})
    shape, told = means["encoding"].pop("shape"), {"expr": "datum.told"}
    size = {"expr": "indexof(['circle', 'square'], shapes[datum.series]) < 0 ? 120 : 70"}
    layers = mean_layers(
        means["encoding"], "x", shape, ("low", "high"), size=size, tooltip=told, description=told
    )
    chart["layer"] += [deepcopy(means | layer) for layer in layers]
    return chart


def _scatter() -> Spec:
    scale = alt.Scale(domain=[_expr("low"), _expr("high")], nice=False, zero=False, padding=12)
    axis = alt.Axis(tickCount=5, format=",~r", domain=False)
    x = alt.X("x:Q", scale=scale, axis=axis, title="xTitle")
    y = alt.Y("y:Q", scale=scale, axis=axis, title="yTitle")
    diagonal = (
        alt.Chart(alt.sequence(0, 1))
        .transform_calculate(x="low", y="low", end="high")
        .mark_rule(color=_MUTED, strokeDash=[4, 3], aria=False)
        .encode(x=x, y=y, x2="end:Q", y2="end:Q")
    )
    told = (
        "'people ' + datum.x + ' · model ' + datum.y + ' · difference ' "
        "+ format(datum.y - datum.x, '+.3~r') + ' · n = ' + datum.n "
        "+ (datum[3] ? (datum.n > 1 ? ', such as ' : ': ') + datum[3] : '')"
    )
    sizes = alt.Size(
        "n:Q",
        scale=alt.Scale(
            type="sqrt", domain=[0, _expr("most")], range=[16, _expr("min(40 + 30 * most, 500)")]
        ),
        legend=alt.Legend(
            title="Options",
            titleOrient="left",
            values=_expr("most > 5 ? [1, round(most / 4 + 1), most] : most > 1 ? [1, most] : [1]"),
            format=",d",
        ),
    )
    points = (
        alt.Chart(alt.NamedData("table"))
        .transform_calculate(x="datum[0]", y="datum[1]", n="datum[2]")
        .transform_calculate(told=told)
        .mark_point(
            filled=True,
            fillOpacity=0.5,
            opacity=1,
            strokeWidth=1,
            fill=_expr("colours[0]"),
            stroke=_expr("colours[0]"),
        )
        .encode(x=x, y=y, size=sizes, tooltip="told:N", description="told:N")
    )
    return _layered(diagonal, points)


def _heatmap() -> Spec:
    bare: Spec = {"ticks": False, "domain": False, "labelLimit": 130, "labelPadding": 5}
    cells = (
        alt.Chart(alt.NamedData("table"))
        .transform_calculate(object="datum[0]", room="datum[1]", share="datum[2]")
        .transform_calculate(told="join([datum[0], datum[1], format(datum[2], '.0%')], ' · ')")
        .mark_rect(stroke="white", strokeWidth=1)
        .encode(
            x=alt.X(
                "room:N",
                axis=alt.Axis(labelAngle=-90, labelFontSize=11, labelOverlap=False, **bare),
                title="Room",
            ),
            y=alt.Y(
                "object:N",
                axis=alt.Axis(labelFontSize=11, labelOverlap=False, **bare),
                title="Object",
            ),
            color=alt.Color(
                "share:Q",
                scale=alt.Scale(domain=[0, 1], range=["#f1f5f9", "#6aaed6", "#08306b"]),
                legend=alt.Legend(format=".0%", gradientLength=140, titleLimit=0),
                title="colourTitle",
            ),
            tooltip="told:N",
            description="told:N",
        )
    )
    return _layered(cells)


def _finished(marks: Spec, is_paper: bool) -> Spec:
    # In the drawing itself, so that a cropped copy still carries it.
    warning = "isSynthetic ? 'SYNTHETIC DATA' : ''"
    if is_paper:
        title = alt.TitleParams(
            _expr("(isSynthetic ? 'SYNTHETIC DATA: ' : '') + title"),
            color=_expr(f"isSynthetic ? '{AMBER}' : '{INK}'"),
            fontSize=15,
            subtitleColor=_MUTED,
            subtitleFontSize=11.5,
            subtitleLineHeight=15,
            subtitlePadding=6,
            anchor="start",
            offset=14,
        )
    else:
        title = alt.TitleParams(_expr(warning), color=AMBER, fontSize=12, anchor="end", offset=0)
    titles: Spec = {"titleColor": _MUTED, "titleFontSize": 12, "titleFontWeight": 600}
    # Set on an empty chart, since each step would copy every layer.
    frame: Spec = (
        alt.LayerChart(title=title)
        .configure(
            font=PAPER_FONT if is_paper else FONT,
            padding=10 if is_paper else 3,
            autosize=alt.AutoSizeParams(type="pad" if is_paper else "fit-x", contains="padding"),
        )
        .configure_view(stroke=None)
        .configure_text(fontSize=12.5, color=INK)
        .configure_axis(
            gridColor=_LINE,
            tickColor=_LINE,
            labelColor=_MUTED,
            labelFontSize=12,
            labelFlush=False,
            labelOverlap=True,
            labelSeparation=6,
            titlePadding=8,
            **titles,
        )
        .configure_legend(
            orient="bottom",
            columns=_expr("legendColumns"),
            labelColor=INK,
            labelFontSize=12,
            labelLimit=0,
            symbolOpacity=1,
            **titles,
        )
        .to_dict(validate=False)
    )
    specification = deepcopy(marks) | {key: frame[key] for key in ("title", "config")}
    specification["params"] = [{"name": name, "value": 0} for name in _PARAMETERS]
    # Altair's schema takes no parameter as a subtitle or as an axis title, though Vega does.
    if is_paper:
        specification["title"]["subtitle"] = {"signal": _CAPTION}
    for layer in specification["layer"]:
        for channel in layer["encoding"].values():
            if channel.get("title") in _PARAMETERS:
                channel["title"] = {"signal": channel["title"]}
            # The page lists the series in HTML, which wraps.
            if channel.get("field") == "series" and not is_paper:
                channel["legend"] = None
    return specification
