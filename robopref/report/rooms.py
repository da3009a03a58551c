"""Where household objects belong."""

from collections.abc import Iterator

from robopref.output.quoting import literal
from robopref.report.figures import Chart, Dot, DotPlot, Heatmap, Row, Section, View
from robopref.report.limits import pages
from robopref.report.series import PEOPLE
from robopref.report.source import Dataset, Source, matching
from robopref.report.words import count, decimal


def _rooms(source: Source, dataset: Dataset) -> Iterator[View]:
    for task in source.tasks(dataset, "object_rooms"):
        objects = source.values(
            f"select distinct object from object_rooms where {task.scope} order by 1"
        )
        share = "finding a fit place there" if task.format.has_positive else "ranking it first"
        for places, page in pages(objects):
            sql = f"""
                select object, room, share, n_responses
                from object_rooms
                where {task.scope}
                    and object between {literal(page[0])} and {literal(page[-1])}
                order by object, room"""
            cells = source.rows(sql)
            yield View(
                {"Objects": f"{page[0]} to {page[-1]}"},
                Heatmap(f"Share {share}"),
                count((cell["n_responses"] for cell in cells), "responses a cell"),
                f"Objects {places}, by name." if places else "",
                sql,
                cells,
            )


def _rigidity(source: Source, dataset: Dataset) -> Iterator[View]:
    sql = f"""
        select object, mean_rigidity, room as top_room, share, n_responses
        from object_rooms
        where {matching(dataset=dataset.id)} and mean_rigidity is not null
        qualify row_number() over (partition by object order by share desc, room) = 1
        order by mean_rigidity desc, object"""
    records = source.rows(sql)
    rows = [
        Row(
            f"{r['object']} ({r['top_room']}, {r['share']:.0%})",
            decimal(r["mean_rigidity"]),
            [Dot(r["mean_rigidity"], PEOPLE)],
        )
        for r in records
    ]
    if rows:
        yield View(
            {},
            DotPlot("Mean rigidity, from 1 to 5", "Object and its top room", rows, (1, 5)),
            count((r["n_responses"] for r in records), "people"),
            "Beside each object is the room that most rank first, and their share.",
            sql,
            records,
        )


SECTION = Section(
    "rooms",
    "Objects",
    "Where do things belong?",
    "Ranking a room first and finding any fit place in it are different questions, so compare "
    "the patterns of two datasets and not their shares.",
    [
        Chart("rooms", "Objects by room", _rooms),
        Chart("rigidity", "Rigidity of each object's place", _rigidity, is_wide=True),
    ],
)
