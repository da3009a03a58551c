"""Where household objects belong."""

from collections.abc import Iterator

from robopref.quoting import literal
from robopref.report.figures import (
    MOST_ROWS,
    PEOPLE,
    Dot,
    DotPlot,
    Figure,
    Heatmap,
    Row,
    Section,
    View,
    count,
    decimal,
)
from robopref.report.source import Dataset, Source, matching

_SHARES = {
    "ranking": "Share ranking the room first",
    "graded_ranking": "Share finding a fit place in the room",
}


def section(source: Source) -> Section:
    questions = {"Objects by room": _rooms, "Rigidity of each object's place": _rigidity}
    return Section(
        "rooms",
        "Objects",
        "Where do things belong?",
        "Ranking a room first and finding any fit place in it are different questions, so compare "
        "the patterns of two datasets and not their shares.",
        [
            Figure(title, dataset, list(views(source, dataset)), is_wide=views is _rigidity)
            for dataset in source.datasets
            for title, views in questions.items()
        ],
    )


def _rooms(source: Source, dataset: Dataset) -> Iterator[View]:
    for task, about in source.tasks(dataset, "object_rooms").items():
        scope = matching(dataset=dataset.id, task=task)
        objects = source.values(
            f"select distinct object from object_rooms where {scope} order by 1"
        )
        for start in range(0, len(objects), MOST_ROWS):
            page = objects[start : start + MOST_ROWS]
            sql = f"""
                select object, room, share, n_responses
                from object_rooms
                where {scope}
                    and object between {literal(page[0])} and {literal(page[-1])}
                order by object, room"""
            cells = source.rows(sql)
            n = count((cell["n_responses"] for cell in cells), "responses a cell")
            if len(page) < len(objects):
                n += f"; objects {start + 1} to {start + len(page)} of {len(objects)}"
            chart = Heatmap(_SHARES[about["format"]], cells)
            yield View({"Objects": f"{page[0]} to {page[-1]}"}, chart, n, sql, cells)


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
        chart = DotPlot("Mean rigidity, from 1 to 5", "Object and its top room", rows, (1, 5))
        yield View({}, chart, count((r["n_responses"] for r in records), "people"), sql, records)
