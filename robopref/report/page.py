"""Putting the page together, within its size."""

import subprocess
import sys
from base64 import b64encode
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from robopref import __version__
from robopref.errors import RoboprefError
from robopref.report import (
    across,
    agreement,
    differences,
    explorer,
    flow,
    leaderboard,
    models,
    personalization,
    preferences,
    rooms,
    scales,
)
from robopref.report.charts import drawn
from robopref.report.figures import View
from robopref.report.limits import MOST_MODELS
from robopref.report.overview import overview, recomputed
from robopref.report.source import Record, Source, Subject
from robopref.report.specs import FONT, VEGA_LITE, specifications
from robopref.report.words import counted, decimal

MOST_BYTES = 15_000_000
#: How every report begins, and so how an earlier one is known.
OPENING = '<!doctype html>\n<html lang="en" data-made-by="robopref report">\n'
SECTIONS = [
    preferences.SECTION,
    differences.SECTION,
    scales.SECTION,
    rooms.SECTION,
    agreement.SECTION,
    models.SECTION,
    leaderboard.SECTION,
    personalization.SECTION,
]
#: How many models a menu or a table of numbers holds: the first that leaves half the page free.
_MODEL_LIMITS = (Source.most_models, 50, MOST_MODELS)
_SCRIPTS = (
    *("elements.js", "address.js", "search.js", "charts.js", "plan.js", "ratings.js"),
    *("scenario.js", "explorer.js", "datasets.js"),
)
_BUNDLE_VEGA = f"""
import sys, vl_convert
script = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;", "{VEGA_LITE}")
sys.stdout.buffer.write(script.encode())"""


@dataclass(frozen=True)
class Page:
    html: bytes
    #: Every state of every chart.
    views: list[Record]
    #: What the size limit kept out, in sentences.
    omissions: list[str]


def render(source: Source, most_bytes: int = MOST_BYTES) -> Page:
    with ThreadPoolExecutor() as pool:
        vega = pool.submit(_vega)
        # Most of the time goes to small queries, each of which keeps only one core busy.
        explored = pool.submit(lambda: explorer.collections(source.second()))
        figures, figure_data = _figures_within(source, most_bytes // 2)
    scripts = [vega.result(), "\n".join(map(_asset, _SCRIPTS))]
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters |= {"decimal": decimal, "thousands": "{:,}".format}
    environment.filters |= {"counted": counted, "recomputed": recomputed}
    template = environment.from_string(
        _asset("page.html.jinja"),
        overview(source)
        | {
            "opening": OPENING,
            "version": __version__,
            "sections": SECTIONS,
            "figures": figures,
            "figure_data": figure_data,
            "style": f"body {{ font-family: {FONT}; }}\n{_asset('page.css')}",
            "scripts": scripts,
            "hashes": [b64encode(sha256(script.encode()).digest()).decode() for script in scripts],
        },
    )

    whole = explored.result()
    # Measured with every notice in it that leaving scenarios out could add.
    notices = {c["id"]: _omission(c["title"], c["total"], c["total"]) for c in whole}
    frame = template.render(collections="", omissions=notices, explored=notices)
    kept = explorer.within(whole, most_bytes - 1 - len(frame.encode()))
    omissions = {
        c["id"]: _omission(c["title"], len(c["scenarios"]), c["total"])
        for c in kept
        if len(c["scenarios"]) < c["total"]
    }
    kept = [collection for collection in kept if collection["scenarios"]]
    html = template.render(
        collections=explorer.as_json(kept), omissions=omissions, explored=[c["id"] for c in kept]
    ).encode()
    if len(html) >= most_bytes:
        raise RoboprefError(
            f"The charts alone take {len(html) / 1e6:.1f} MB, and a report stays under "
            f"{most_bytes / 1e6:g} MB. Report on fewer datasets, with --dataset."
        )
    views = [view for figure in figures for view in figure["views"]]
    return Page(html, views, list(omissions.values()))


def _figures_within(source: Source, room: int) -> tuple[list[Record], str]:
    """The charts and their JSON, with as many models as there is room for."""
    for limit in _MODEL_LIMITS:
        source.most_models = limit
        figures = _figures(source)
        drawings = {"specs": specifications(), "figures": {f["id"]: f["views"] for f in figures}}
        if len(figure_data := explorer.as_json(drawings)) < room:
            break
    return figures, figure_data


def _figures(source: Source) -> list[Record]:
    """Each chart that has something to show: those across datasets, then each dataset's."""
    figures = []
    subject, datasets = across.subject_of(source)
    # The report of one dataset opens on that dataset.
    for answer in across.ANSWERS if len(source.datasets) > 1 else ():
        if views := list(answer.views(source, datasets)):
            figure = _figure(answer.id, answer.title, subject, views)
            figures.append(figure | {"answer": answer, "dataset": None, "is_wide": True})
    charts = [(section.id, chart) for section in SECTIONS for chart in section.charts]
    for dataset in source.datasets:
        for section, chart in [*charts, ("about", flow.CHART)]:
            if views := list(chart.views(source, dataset)):
                figure = _figure(chart.id, chart.title, dataset, views)
                figures.append(
                    figure | {"section": section, "dataset": dataset, "is_wide": chart.is_wide}
                )
    names: Counter[str] = Counter()
    for view in (view for figure in figures for view in figure["views"]):
        names[name := view["name"]] += 1
        if names[name] > 1:
            view["name"] += f"--{names[name]}"
    return figures


def _figure(chart_id: str, title: str, subject: Subject, views: list[View]) -> Record:
    return {
        "id": f"{subject.id}-{chart_id}",
        "title": title,
        "is_synthetic": subject.is_synthetic,
        "views": [drawn(chart_id, title, subject, view) for view in views],
    }


def _omission(title: str, kept: int, total: int) -> str:
    return (
        f"To keep the page small, it holds {kept:,} of the {total:,} scenarios of "
        f"{title}, taken in order of id. The charts cover them all."
    )


@cache
def _vega() -> str:
    """In a process of its own, since vl-convert would hold up every thread for seconds."""
    done = subprocess.run([sys.executable, "-P", "-c", _BUNDLE_VEGA], capture_output=True)
    if done.returncode:
        fault = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RoboprefError(f"The charts' script could not be made: {fault}\nReinstall robopref.")
    return done.stdout.decode()


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")
