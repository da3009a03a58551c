import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from robopref.cli.commands import DbOption, FormatOption, require_one_format
from robopref.output.paper_tables import TableFormat
from robopref.output.quoting import plain


def command(
    file: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE_OR_RUN...",
            help="Predictions in CSV, Parquet or JSON Lines, or a run's folder.",
        ),
    ],
    against: Annotated[
        str | None,
        typer.Option(
            metavar="FILE_OR_RUN",
            help="One more, or a predictor of the leaderboard such as consensus. Adds paired "
            "differences with their p-values.",
        ),
    ] = None,
    db: DbOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a list of objects with leaderboard's columns.")
    ] = False,
    baselines: Annotated[bool, typer.Option(help="Show the leaderboard's predictors too.")] = True,
    on: Annotated[
        str | None,
        typer.Option(
            metavar="SUBSET_OR_IDS",
            help="Score only a split, a fold such as fold_0, held_out_people, held_out_scenarios, "
            "or an export's ids/*.csv.",
        ),
    ] = None,
    format: FormatOption = TableFormat.table,
    figure: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Chart runs that differ in --shots as a curve: PDF, SVG or PNG."
        ),
    ] = None,
) -> None:
    """Score predictions or a model's replies against people's answers, beside the baselines.

    A file has the columns dataset, scenario_id, candidate_id and score, with task where the dataset
    has several, and participant_id for personalized predictions.
    """
    from robopref.pipeline.speed import collect_garbage_rarely

    collect_garbage_rarely()
    from robopref.output.chart_files import check_chart_file
    from robopref.scoring import display, notices
    from robopref.scoring.curve import save_curve
    from robopref.scoring.scorer import score_runs

    require_one_format(as_json, format)
    if figure:
        check_chart_file(figure := figure.expanduser())
    result = score_runs(file, db, against=against, baselines=baselines, on=on)
    notes = list(result.notes)
    if figure:
        notes += save_curve(figure, result)
    if as_json or format is not TableFormat.table:
        # Only the document goes to standard output, so that it can be saved as it is.
        notes += [*notices.coverage(result), *(f"{d} is synthetic data." for d in result.synthetic)]
    for note in notes:
        print(plain(note), file=sys.stderr)
    print(json.dumps(result.rows, indent=2) if as_json else display.text(result, format))
