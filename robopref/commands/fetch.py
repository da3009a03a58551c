from pathlib import Path
from typing import Annotated

import typer


def command(
    datasets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DATASET]...",
            help="persim, intersocial, roboteq, housekeep or socnav1. Default: all.",
        ),
    ] = None,
    raw: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where releases go. Default: ROBOPREF_RAW or data/raw."),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="URL_OR_PATH",
            help="Take one dataset (default: intersocial) from this folder, zip or zip's address.",
        ),
    ] = None,
    no_images: Annotated[
        bool, typer.Option("--no-images", help="Leave out RobotEQ's images; a later run adds them.")
    ] = False,
) -> None:
    """Download releases. After an interruption, the files that had arrived are kept."""
    from robopref import settings
    from robopref.errors import RoboprefError
    from robopref.fetch.releases import DATASETS, WITHOUT_ADDRESS, fetch

    named = datasets or ([WITHOUT_ADDRESS] if source else [])
    if unknown := [name for name in named if name not in DATASETS]:
        raise typer.BadParameter(f"no dataset {unknown[0]!r}. Choose from {', '.join(DATASETS)}.")
    if source is not None and (not source or no_images or len(set(named)) > 1):
        raise typer.BadParameter("--from takes one source for one dataset, without --no-images.")
    if failed := fetch(named, settings.raw_folders([raw] if raw else None), source, not no_images):
        raise RoboprefError(f"Not fetched: {', '.join(failed)}.")
