"""How reliable each scale is."""

from collections.abc import Iterator

from robopref.report.figures import Chart, DotPlot, Section, View, estimate
from robopref.report.limits import PAGE, pages
from robopref.report.series import PEOPLE
from robopref.report.source import Dataset, Source, matching
from robopref.report.words import count, counted, undefined

#: The usual rule of thumb for a scale that is reliable enough.
_ACCEPTABLE = 0.7


def _reliability(source: Source, dataset: Dataset) -> Iterator[View]:
    sql = f"""
        select task, cronbach_alpha, ci_low, ci_high, standardized_alpha, n_items, n_responses
        from scale_reliability
        where {matching(dataset=dataset.id)}
        order by task"""
    for page, records in pages(source.rows(sql)):
        shown = [r for r in records if r["cronbach_alpha"] is not None]
        if not shown:
            continue
        notes: list[str] = []
        undefined([r["task"] for r in records if r["cronbach_alpha"] is None], notes)
        rows = [
            estimate(f"{r['task']} ({counted(r['n_items'], 'item')})", r, "cronbach_alpha", PEOPLE)
            for r in shown
        ]
        yield View(
            {PAGE: page},
            DotPlot("Cronbach's alpha", "Scale", rows, (0.5, 1), (_ACCEPTABLE,)),
            count((r["n_responses"] for r in shown), "complete responses"),
            "Bars are 95% jackknife intervals over people. The dashed line is at 0.7, a common "
            "rule of thumb. More items raise Cronbach's alpha too.",
            sql,
            records,
            notes,
        )


SECTION = Section(
    "scales",
    "Scales",
    "How reliable are the scales?",
    "Cronbach's alpha is high when people answer the items of one scale consistently.",
    [Chart("reliability", "Reliability of each scale", _reliability, is_wide=True)],
)
