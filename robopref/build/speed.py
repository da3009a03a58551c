"""Settings that make `robopref build` quicker, and change no result."""

import atexit
import gc
import importlib.util
import sys
from pathlib import Path

import duckdb

from robopref.warehouse import one

_MANY_ROWS = 2_000_000


def threads_for(database: duckdb.DuckDBPyConnection, landed: Path) -> int:
    """How many DuckDB gets. Until the data is large, dbt or GX keeps one core busy throughout."""
    import pyarrow.parquet as pq

    cores = int(one(database, "select current_setting('threads')")[0])
    n_rows = sum(pq.read_metadata(file).num_rows for file in landed.rglob("*.parquet"))
    return cores if n_rows > _MANY_ROWS else max(1, cores - 1)


def collect_garbage_rarely() -> None:
    """Great Expectations keeps a million objects, which Python would search to the very end."""
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)


def import_for_python_models() -> None:
    """A model that imports these holds up all of dbt's threads, so they load before it starts."""
    for name in ("pandas", "pyarrow.dataset", "scipy.sparse", "scipy.special", "threadpoolctl"):
        importlib.import_module(name)


def import_gx() -> None:
    # A third of its start would go to a module that only its tests of distributions use.
    _load_when_used("scipy.stats")
    importlib.import_module("robopref.expectations.validation")


def _load_when_used(name: str) -> None:
    if name in sys.modules or not (spec := importlib.util.find_spec(name)) or not spec.loader:
        return
    spec.loader = importlib.util.LazyLoader(spec.loader)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    package, _, child = name.rpartition(".")
    setattr(sys.modules[package], child, module)
