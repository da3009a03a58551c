from pathlib import Path
from typing import Annotated

import typer

from robopref.cli.commands import DatasetOption, DbOption, IncludeUnlicensedOption


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE.html", help="The page to write.")],
    db: DbOption = None,
    include_unlicensed: IncludeUnlicensedOption = False,
    figures: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Also write each chart there, as SVG and PDF."),
    ] = None,
    dataset: DatasetOption = None,
    include_personal: Annotated[
        bool, typer.Option("--include-personal", help="Keep conditions that look personal.")
    ] = False,
) -> None:
    """Write one offline page of what people preferred in each dataset."""
    from robopref.pipeline.speed import collect_garbage_rarely, use_one_thread_for_arrays

    collect_garbage_rarely()
    use_one_thread_for_arrays()
    from robopref.report.write import write_report

    folder = figures and figures.expanduser()
    write_report(
        file.expanduser(),
        db,
        include_unlicensed=include_unlicensed,
        figures=folder,
        datasets=dataset or (),
        include_personal=include_personal,
    )
