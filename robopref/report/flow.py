"""The participant flow: who is in the files, who is excluded and why, and who is analysed."""

from collections.abc import Iterator

from robopref.report.figures import Chart, Dot, DotPlot, Row, View
from robopref.report.series import AMBER, GREY, INK, Series
from robopref.report.source import Dataset, Source
from robopref.report.words import count
from robopref.warehouse.flow import worded

_ALL, _OUT, _IN = Series("In the files", GREY), Series("Excluded", AMBER), Series("Analysed", INK)


def _flow(source: Source, dataset: Dataset) -> Iterator[View]:
    flow = source.flows[dataset.id]
    # Where nobody is excluded, the line on the dataset's card says it all.
    if not flow or not flow.excluded:
        return
    steps = [
        (_ALL.name, flow.in_files, _ALL),
        *((f"Excluded: {worded(why)}", n, _OUT) for why, n in flow.excluded.items()),
        (_IN.name, flow.analysed, _IN),
    ]
    rows = [Row(label, f"{n:,}", [Dot(n, series, about=f"{n:,}")]) for label, n, series in steps]
    chart = DotPlot("People", "Step", rows, (0,), has_bars=True)
    method = (
        f"{flow.sentence}. Someone who is excluded stays in the tables and counts in no result. "
        "Each is counted once, under the first reason."
    )
    yield View({}, chart, count([flow.analysed], "people"), method, flow.sql, source.rows(flow.sql))


CHART = Chart("flow", "Participant flow", _flow, is_wide=True)
