"""An analysis as a command: the help of its options, and how its result is printed."""

from __future__ import annotations

import inspect
import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from robopref.analyses.options import Measure, Scenarios
from robopref.cli.commands import DbOption, FormatOption, JsonOption, require_one_format
from robopref.output.paper_tables import SYNTHETIC, TableFormat, as_csv
from robopref.output.quoting import plain

if TYPE_CHECKING:
    from robopref.analyses.results import Result

NAME_HELP = (
    "A factor, an attribute of people or scenarios, scenario, scenario_group, candidate or category"
)
_SHARED = {
    "dataset": Annotated[str, typer.Argument(metavar="DATASET", help="Its id, such as persim.")],
    "by": Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"{NAME_HELP}. Repeat for several.")
    ],
    "db": DbOption,
    "task": Annotated[str | None, typer.Option("--task", metavar="TASK", help="Only this task.")],
    "where": Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE",
            help="Only these answers. Repeat it for another name, or for a further value of one.",
        ),
    ],
    "measure": Annotated[
        Measure | None, typer.Option(help="Another outcome than the task's default.")
    ],
    "covariate": Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="An attribute or trait to adjust for. Repeat for several."
        ),
    ],
    "scenarios": Annotated[
        Scenarios | None,
        typer.Option(
            help="fixed if they were designed, so that only people are sampled. "
            "Default: as the study says, else sampled."
        ),
    ],
}


def command_of(function: Callable[..., object], summary: str, **own: object) -> Callable[..., None]:
    """A command with the Python function's parameters. `own` declares those that it alone has."""
    analysis = inspect.unwrap(function)

    def command(as_json: bool, format: TableFormat, **options: Any) -> None:
        require_one_format(as_json, format)
        result = analysis(options.pop("dataset"), *options.pop("variables", ()), **options)
        if options.get("figure"):
            result.notices.append(f"Wrote {options['figure']}.")
        show(result, as_json, format)

    defaults = {name: each.default for name, each in inspect.signature(analysis).parameters.items()}
    defaults |= {"as_json": False, "format": TableFormat.table}
    if "file" in defaults:
        # Only Python has another place for the data.
        defaults["file"] = inspect.Parameter.empty
    types = _SHARED | own | {"as_json": JsonOption, "format": FormatOption}
    parameters = [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=value, annotation=types[name]
        )
        for name, value in defaults.items()
    ]
    command.__doc__, command.__annotations__ = summary, {name: types[name] for name in defaults}
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return command


def show(result: Result, as_json: bool, format: TableFormat) -> None:
    """Notices go to standard error, so that the output can go into a file as it is."""
    notices = result.notices
    if as_json:
        print(json.dumps(result.rows, indent=2))
        if result.is_synthetic:
            notices = [SYNTHETIC, *notices]
    elif format is TableFormat.csv:
        rows = [list(row.values()) for row in result.rows]
        print(as_csv(list(result.columns), rows, synthetic=result.is_synthetic))
    else:
        tables = (table.text(format, result.is_synthetic) for table in result.tables())
        print(*tables, sep="\n\n")
    sys.stdout.flush()
    for notice in notices:
        print(plain(notice), file=sys.stderr)
