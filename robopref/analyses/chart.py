"""The chart of `describe`: each person's point, and each cell's mean with its interval.

A dataset's text enters only as data, as a title or as a parameter, never as an expression.
"""

import itertools
import textwrap
from collections.abc import Sequence
from pathlib import Path

from robopref.analyses.cells import interval_words, person_means
from robopref.analyses.frame import Frame
from robopref.analyses.outcomes import Outcome
from robopref.analyses.results import Row
from robopref.analyses.study import Name
from robopref.errors import RoboprefError
from robopref.output.chart_files import COLOURS, SHAPES
from robopref.output.mean_charts import Spec, mean_layers, series_looks, write_means
from robopref.output.quoting import plain

MOST_TASKS, MOST_CELLS, MOST_POINTS = 6, 120, 20_000
_GOLDEN_RATIO = (5**0.5 - 1) / 2
#: People's means in rising order, by their cell's task and levels.
Means = dict[tuple[str, ...], list[float]]


def save_chart(
    file: Path, frame: Frame, names: dict[str, Name], rows: list[Row], levels: list[str]
) -> None:
    """`names` are by their column in the rows, and `levels` has the SQL for each one's level."""
    if (n_tasks := len(frame.outcomes)) > MOST_TASKS:
        raise RoboprefError(
            f"--figure: a chart shows at most {MOST_TASKS} tasks, and here are {n_tasks:,}. "
            "Name one with --task."
        )
    if len(rows) > MOST_CELLS:
        raise RoboprefError(
            f"--figure: a chart shows at most {MOST_CELLS} cells, and here are {len(rows):,}. "
            "Choose some with --task or --where."
        )
    has_points = sum(row["n"] for row in rows) <= MOST_POINTS
    if not has_points:
        frame.study.notices.append(
            f"The chart has only means, as over {MOST_POINTS:,} points blur."
        )
    plots = [
        _Plot(frame, names, outcome, rows, f"levels_{at}")
        for at, outcome in enumerate(frame.outcomes)
    ]
    query = f"select task, levels, list(own order by own) from ({person_means(levels)})"
    points = {(task, *cell): own for task, cell, own in frame.rows(f"{query} group by all")}
    specification = {
        "params": [{"name": plot.parameter, "value": plot.labels} for plot in plots],
        "vconcat": [plot.specification(points if has_points else None) for plot in plots],
        "resolve": {"scale": {"color": "independent", "shape": "independent"}},
    }
    fewest, most = min(row["n"] for row in rows), max(row["n"] for row in rows)
    n = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    dots = f" Small points are {frame.units}." * has_points
    caption = [f"Means with 95% {interval_words(frame)}, n = {n} each.{dots}"]
    caption += [f"Only answers{frame.conditions}."] * bool(frame.kept)
    write_means(file, specification, caption, frame.study.is_synthetic)


def _worded(name: str) -> str:
    return plain(name).replace("_", " ")


class _Plot:
    """One task. The first name runs along the axis, the second gives colours, the rest panels."""

    def __init__(
        self,
        frame: Frame,
        names: dict[str, Name],
        outcome: Outcome,
        rows: list[Row],
        parameter: str,
    ) -> None:
        self.outcome, self.parameter, self.columns = outcome, parameter, list(names)
        self.rows = [row for row in rows if row["task"] == outcome.task]
        self.titles = {column: _worded(name.text) for column, name in names.items()}
        self.levels = {
            column: sorted({row[column] for row in self.rows}, key=frame.order(name, outcome.task))
            for column, name in names.items()
            if self.rows[0][column] is not None
        }
        rest = list(self.levels)
        self.axis = rest.pop(0) if rest else None
        self.series = rest.pop(0) if rest and len(self.levels[rest[0]]) <= len(COLOURS) else None
        self.facets = rest
        ticks = [plain(level) for level in self.levels[self.axis]] if self.axis else ["everyone"]
        self.n_series = len(self.levels[self.series]) if self.series else 1
        # Many or long labels are read more easily beside the plot than under it.
        self.is_upright = len(ticks) * self.n_series <= 16 and max(map(len, ticks)) <= 12
        self.labels = [textwrap.wrap(tick, 44, max_lines=3, placeholder="…") for tick in ticks]

    def specification(self, means: Means | None) -> Spec:
        marks = [self._mean_point(row) for row in self.rows]
        data = [mark | {"kind": "mean"} for mark in marks]
        if means:
            data += self._points(marks, means)
        facets = list(dict.fromkeys(m["facet"] for m in sorted(marks, key=lambda m: m["order"])))
        if self.series and not self.is_upright:
            gaps = itertools.product(facets, range(1, len(self.labels)))
            data += [{"kind": "gap", "place": at - 0.5, "facet": facet} for facet, at in gaps]
        plot = self._size() | {"layer": self._layers(self._value_axis(data))}
        if not self.facets:
            return plot | {"data": {"values": data}}
        facet = {"field": "facet", "type": "nominal", "sort": facets}
        return {"data": {"values": data}, "facet": facet, "columns": 2, "spec": plot}

    def _layers(self, value: Spec) -> list[Spec]:
        along, across = ("x", "y") if self.is_upright else ("y", "x")
        colour, shape = self._series_encodings()
        level = {along: self._level_axis()}
        point = level | {across: value, "color": colour}
        gap = {"type": "rule", "color": "#bbb", "strokeWidth": 0.5}
        person = {"type": "circle", "size": 13, "opacity": 0.35}
        layers = [
            ("gap", {"mark": gap, "encoding": level}),
            ("person", {"mark": person, "encoding": point}),
            *(("mean", layer) for layer in mean_layers(point, across, shape)),
        ]
        return [
            layer | {"transform": [{"filter": {"field": "kind", "equal": kind}}]}
            for kind, layer in layers
        ]

    def _size(self) -> Spec:
        n_levels = len(self.labels)
        if self.is_upright:
            return {"width": max(n_levels * max(26 * self.n_series + 12, 70), 200), "height": 190}
        # Rows move closer together for as long as that keeps the chart on one page.
        roomy = 20 * self.n_series + 14
        tightest = max(10 * self.n_series + 4, 12 * max(map(len, self.labels)) + 4)
        return {"width": 260, "height": n_levels * max(min(roomy, 600 // n_levels), tightest)}

    def _mean_point(self, row: Row) -> Row:
        at = {column: levels.index(row[column]) for column, levels in self.levels.items()}
        series = at[self.series] if self.series else 0
        slot = (at[self.axis] if self.axis else 0) + (
            series - (self.n_series - 1) / 2
        ) * self._width
        return {
            "place": slot + 0.24 * self._width,
            "series": plain(row[self.series]) if self.series else "",
            "facet": ", ".join(f"{self.titles[c]}: {plain(row[c])}" for c in self.facets),
            "order": [at[column] for column in self.facets],
            "value": row["mean"],
            "ci_low": row["ci_low"],
            "ci_high": row["ci_high"],
        }

    @property
    def _width(self) -> float:
        """The room of one cell, where the levels on the axis are 1 apart."""
        return (0.84 if self.series else 0.64) / self.n_series

    def _points(self, marks: Sequence[Row], means: Means) -> list[Row]:
        """Beside the mean, and spread evenly so that equal answers do not hide each other."""
        points = []
        for row, mark in zip(self.rows, marks, strict=True):
            cell = row["task"], *(row[column] for column in self.columns)
            for count, mean in enumerate(means[cell]):
                away = (0.2 + 0.42 * (count * _GOLDEN_RATIO % 1)) * self._width
                points.append(
                    {"kind": "person", "place": mark["place"] - away, "value": mean}
                    | {"series": mark["series"], "facet": mark["facet"]}
                )
        return points

    def _level_axis(self) -> Spec:
        axis = {
            "values": list(range(len(self.labels))),
            "labelExpr": f"{self.parameter}[datum.value]",
            "title": self.titles[self.axis] if self.axis else None,
            "grid": False,
            "labelOverlap": False,
        }
        scale = {"domain": [-0.5, len(self.labels) - 0.5], "reverse": not self.is_upright}
        scale |= {"nice": False, "zero": False}
        return {"field": "place", "type": "quantitative", "scale": scale, "axis": axis}

    def _value_axis(self, data: list[Row]) -> Spec:
        outcome = self.outcome
        ends = ("value", "ci_low", "ci_high")
        drawn = [row[end] for row in data for end in ends if row.get(end) is not None]
        drawn += outcome.ends or (1, 2)
        scale = {"domain": [min(drawn), max(drawn)], "nice": False, "zero": False, "padding": 7}
        if outcome.measure == "mean_rank":
            scale["reverse"] = self.is_upright
        axis = {"title": textwrap.wrap(_worded(outcome.title), 40), "tickCount": 5}
        return {"field": "value", "type": "quantitative", "scale": scale, "axis": axis}

    def _series_encodings(self) -> list[Spec]:
        if not self.series:
            return [{"value": COLOURS[0]}, {"value": SHAPES[0]}]
        names = [plain(level) for level in self.levels[self.series]]
        legend = {"direction": "vertical", "titleOrient": "top"} if len("".join(names)) > 50 else {}
        return series_looks(names, title=self.titles[self.series], legend=legend)
