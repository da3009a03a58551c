"""Running the real commands as a user does."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from robopref import connect

CHECKOUT = Path(__file__).resolve().parent.parent
BIN = Path(sys.executable).parent


def environment(**extra):
    """This environment without the user's own robopref settings."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("ROBOPREF_", "DBT_"))}
    return kept | {name: str(value) for name, value in extra.items()}


def run(program, *args, cwd=None, stdin=None, **env):
    """Run a program of this environment. `.output` holds both streams, never a traceback."""
    done = subprocess.run(
        [BIN / program, *map(str, args)],
        cwd=cwd,
        env=environment(**env),
        input=stdin or "",
        capture_output=True,
        text=True,
    )
    done.output = done.stdout + done.stderr
    assert "Traceback" not in done.output, done.output
    return done


def robopref(*args, **options):
    return run("robopref", *args, **options)


def build(db, *raw, flags=(), **env):
    """Build a warehouse that is meant to pass."""
    done = robopref("build", "--db", db, *flags, *(x for r in raw for x in ("--raw", r)), **env)
    assert done.returncode == 0, done.output
    return done


def dbt(folder, *args, **env):
    """Bare dbt in the checkout, with its warehouse and everything that it writes in `folder`."""
    paths = {"DBT_TARGET_PATH": folder / "target", "DBT_LOG_PATH": folder / "logs"}
    settings = {"ROBOPREF_DB": folder / "warehouse.duckdb"} | paths | env
    return run("dbt", *args, cwd=CHECKOUT, **settings)


def query(db, sql):
    with connect(db) as connection:
        return connection.execute(sql).fetchall()


@contextmanager
def opened_for_writing(db):
    """As plain `duckdb FILE` leaves it."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([BIN / "duckdb", db], **pipes) as cli:
        cli.stdin.write(b"select 1;\n")
        cli.stdin.flush()
        cli.stdout.readline()
        yield
