"""Running the dbt project, in a process of its own, so that its slow start overlaps other work."""

import gc
import os
import textwrap
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

from robopref.errors import RoboprefError
from robopref.output.digests import digest
from robopref.pipeline.ownership import Project
from robopref.pipeline.workspace import Workspace
from robopref.warehouse.dbt_files import project_vars
from robopref.warehouse.settings import project_dir

#: Gives the callback for dbt's events, while dbt runs.
Watch = Callable[[], AbstractContextManager[Callable[[Any], None] | None]]
_LONGEST_MESSAGE = 1000


def parse(work: Workspace) -> Project:
    relations = {
        (node.schema, node.alias)
        for node in _manifest(work).nodes.values()
        if node.resource_type in ("model", "seed", "snapshot")
        and node.config.materialized != "ephemeral"
    }
    return Project(project_dir(), relations)


def unlisted(work: Workspace) -> list[str]:
    """The published models and the tests that are not known to take each dataset by itself."""
    listed = project_vars()["built_per_dataset"]
    return [
        node.name
        for node in _manifest(work).nodes.values()
        if node.resource_type in ("model", "snapshot", "test")
        and node.config.materialized != "ephemeral"
        and node.schema != "scratch"
        and node.name not in listed
        and "test_keys" not in (macro.split(".")[-1] for macro in node.depends_on.macros)
    ]


def without(names: Iterable[str]) -> list[str]:
    """A selection that leaves out these models. A bare name would also match a folder's."""
    return ["--exclude", *(f"file:{name}" for name in names)]


def run(work: Workspace, selection: Sequence[str], watch: Watch = nullcontext) -> None:
    """`dbt build`: the seeds, models and tests of the data. Unit tests read none of it."""
    with watch() as on_event:
        # dbt compiles an ephemeral model where it is read, and need not do so for its own sake.
        command = ("build", "--exclude-resource-type", "unit_test", *selection)
        command += ("--exclude", "config.materialized:ephemeral")
        _invoke(command, work, manifest=_manifest(work), callbacks=[on_event] if on_event else [])


def set_up(work: Workspace) -> None:
    """Make this process dbt's."""
    # The user's dbt settings are for their own projects, and could select or defer here.
    for name in [name for name in os.environ if name.startswith("DBT_")]:
        del os.environ[name]
    os.environ["ROBOPREF_DB"] = str(work.db.absolute())
    # dbt leaves little garbage in one run, and this process ends with it.
    gc.disable()


@cache
def _manifest(work: Workspace) -> Any:
    return _invoke(("parse",), work)


def _invoke(command: tuple[str, ...], work: Workspace, **runner: Any) -> Any:
    from dbt.cli.main import dbtRunner

    project = str(project_dir())
    # What dbt keeps of a parse names the project's folder, so each project has its own.
    target = work.folder / "target" / digest(project)[:8]
    outcome = dbtRunner(**runner).invoke(
        [
            *(*command, "--project-dir", project, "--profiles-dir", project, "--target", "models"),
            *("--target-path", str(target), "--log-path", str(work.folder)),
            *("--log-level", "none", "--log-level-file", "info", "--no-write-json"),
        ]
    )
    if outcome.success:
        return outcome.result
    errors = [
        _described(result)
        for result in getattr(outcome.result, "results", ())
        if result.status in ("error", "fail")
    ]
    errors += [str(outcome.exception)] if outcome.exception else []
    shown = [error[-_LONGEST_MESSAGE:] for error in dict.fromkeys(errors)][:3]
    raise RoboprefError("\n".join([*shown, f"dbt's log is in {work.folder}."]))


def _described(result: Any) -> str:
    # A model refuses its input with DuckDB's `error()`, in words that are meant for the user.
    _, is_refusal, refusal = str(result.message).partition("Invalid Input Error: ")
    if is_refusal and result.node.resource_type == "model":
        return textwrap.dedent(f"  {refusal}")
    return f"{result.node.name}: {result.message}"
