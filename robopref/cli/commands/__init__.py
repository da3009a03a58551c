"""Each module here is a command, named after it, that calls its function `command`.

A module imports its machinery inside that function, so that `--help` and `sql` start at once.
"""

from pathlib import Path
from typing import Annotated

import typer

from robopref.errors import RoboprefError
from robopref.output.paper_tables import TableFormat

DbOption = Annotated[
    Path | None,
    typer.Option(
        "--db", metavar="FILE", help="The warehouse. Default: ROBOPREF_DB or data/robopref.duckdb."
    ),
]
RawOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--raw",
        metavar="DIR",
        help="A folder of raw releases; repeat for several. Default: ROBOPREF_RAW or data/raw.",
    ),
]
IncludeUnlicensedOption = Annotated[
    bool,
    typer.Option("--include-unlicensed", help="Include datasets that may not be redistributed."),
]
DatasetOption = Annotated[
    list[str] | None,
    typer.Option("--dataset", metavar="ID", help="Only this dataset; repeat for several."),
]
TemplateOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="Your own wording, as a Jinja template.")
]
ImagesOption = Annotated[
    list[Path] | None,
    typer.Option("--raw", metavar="DIR", help="Attach full images from the releases here."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print a list of objects.")]
FormatOption = Annotated[
    TableFormat, typer.Option("--format", help="For the terminal, a spreadsheet or a paper.")
]


def require_one_format(as_json: bool, format: TableFormat) -> None:
    if as_json and format is not TableFormat.table:
        raise RoboprefError(f"--json and --format {format} ask for two outputs. Give one of them.")
