"""Writing the report: whole, at once, and only ever over an earlier report or chart."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

from robopref.errors import RoboprefError
from robopref.output.chart_files import CHART, is_unchanged_chart, write_chart
from robopref.output.quoting import plain
from robopref.output.whole_files import Ours, replaced
from robopref.report.charts import on_paper
from robopref.report.page import OPENING, Page, render
from robopref.report.source import Record, Source
from robopref.report.specs import VEGA_LITE
from robopref.report.words import counted, some
from robopref.warehouse.opening import connect

_SUFFIXES = (".svg", ".pdf")
_log = logging.getLogger(__name__)


def write_report(
    file: Path,
    db: Path | None,
    *,
    include_unlicensed: bool,
    figures: Path | None = None,
    datasets: Sequence[str] = (),
    include_personal: bool = False,
) -> None:
    if file.is_dir():
        raise RoboprefError(f"{file} is a folder. Name a file, such as {file / 'report.html'}.")
    report = Ours("a robopref report", lambda file: file.is_file() and _is_report(file))
    report.require(file)
    if figures:
        nearest = next(path for path in (figures, *figures.parents) if os.path.lexists(path))
        if not nearest.is_dir():
            raise RoboprefError(f"{nearest} is a file. Name a folder after --figures.")
        if figures.resolve().is_relative_to(file.resolve()):
            raise RoboprefError(f"{file} cannot be both the page and the folder of its charts.")
    with connect(db) as connection:
        source = Source(connection, include_unlicensed, datasets, include_personal)
        page = render(source)
    saved = [view for view in page.views if view["isSaved"]]
    if figures:
        CHART.require(*figure_files(figures, saved))
    with replaced(file, report) as partial:
        partial.write_bytes(page.html)

    _log.info(
        f"Wrote {file} ({len(page.html) / 1e6:.1f} MB): {', '.join(d.id for d in source.datasets)}."
    )
    if figures:
        _save_figures(figures, saved)
    _log_cautions(source, page, include_unlicensed, bool(figures))


def figure_files(folder: Path, views: Sequence[Record]) -> list[Path]:
    return [folder / f"{view['name']}{suffix}" for view in views for suffix in _SUFFIXES]


def _save_figures(folder: Path, views: list[Record]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    files = figure_files(folder, views)
    earlier = sum(file.exists() for file in files)
    for view in views:
        write_chart(on_paper(view), *figure_files(folder, [view]), version=VEGA_LITE)
    instead = f", in place of {earlier:,} files of an earlier report" if earlier else ""
    _log.info(f"Wrote {counted(len(views), 'chart')} to {folder}, each as SVG and PDF{instead}.")
    others = set(folder.iterdir()) - set(files)
    if stale := sorted(p.name for p in others if p.suffix in _SUFFIXES and is_unchanged_chart(p)):
        _log.info(f"Left from an earlier report, and not redrawn: {plain(some(stale))}.")


def _log_cautions(source: Source, page: Page, include_unlicensed: bool, has_figures: bool) -> None:
    datasets = source.datasets
    if synthetic := ", ".join(d.id for d in datasets if d.is_synthetic):
        _log.info(f"SYNTHETIC: {synthetic}. Invented data says nothing about people.")
    if closed := ", ".join(d.id for d in datasets if not d.is_redistributable):
        and_figures = " or their charts" if has_figures else ""
        _log.info(
            f"Not redistributable, so do not share this page{and_figures}: {closed}."
            if include_unlicensed
            else f"Not redistributable, so only charted: {closed}. "
            "--include-unlicensed adds their questions, options, scenarios and images."
        )
    if source.with_personal_data:
        _log.info(
            f"Some things look personal, and are left out: {', '.join(source.with_personal_data)}. "
            "--include-personal keeps such conditions. A participant's attributes are never shown."
        )
    for omission in page.omissions:
        _log.info(plain(omission))


def _is_report(file: Path) -> bool:
    with file.open(encoding="utf-8", errors="replace") as old:
        return old.read(len(OPENING)) == OPENING
