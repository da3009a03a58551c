"""Settings that make `robopref build` quicker, and change no result."""

import atexit
import gc
import importlib
import os


def use_one_thread_for_arrays() -> None:
    """Each step of a build runs beside another, so NumPy's and Polars' own threads would only spin.

    They read this when they are imported.
    """
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ.setdefault("POLARS_MAX_THREADS", "1")


def collect_garbage_rarely() -> None:
    """Great Expectations keeps a million objects, which Python would search to the very end."""
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)


def parse_little_sql() -> None:
    """dbt parses a whole model to find the `with` at its start, where it adds ephemeral models.

    All that follows the first bracket can therefore be one token.
    """
    from sqlparse import keywords, lexer, tokens

    rest = r"\([\s\S]*", tokens.Other
    shared = lexer.Lexer.get_default_instance()  # type: ignore[no-untyped-call]
    shared.set_SQL_REGEX([rest, *keywords.SQL_REGEX])


def import_for_python_models() -> None:
    """A model that imports these holds up all of dbt's threads, so they load before it starts."""
    for name in ("pandas", "pyarrow.dataset", "scipy.sparse", "scipy.special", "threadpoolctl"):
        importlib.import_module(name)


def import_dbt() -> None:
    importlib.import_module("dbt.cli.main")


def import_gx() -> None:
    importlib.import_module("robopref.checks.validation")
