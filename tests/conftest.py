"""A build costs many seconds, so the tests share a few, across pytest's workers too."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from analyses.studies import CASES, CORRIDOR, HALLWAY, write_awkward
from catalogue_files import fetch_catalogue
from harness import build, robopref
from metrics.studies import all_studies
from robopref import RoboprefError
from robopref.pipeline.speed import collect_garbage_rarely
from robopref.warehouse.settings import work_dir
from staging import contents, copy, edit, land, stage

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The tests start hundreds of processes, which should not each compile the same code.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
collect_garbage_rarely()

# `make test` waits for two builds: the sample, and the invented studies.
FURTHER_BUILDS = {"real_db", "catalogue_raw", "catalogue_db", "lab_db"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if FURTHER_BUILDS & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """`shared(name, make)` calls `make(folder)` once per run and gives that folder to read."""
    base = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        base = base.parent

    def once(name, make):
        folder, done = base / name, base / f"{name}.done"
        with FileLock(base / f"{name}.lock"):
            if not done.exists():
                folder.mkdir(exist_ok=True)
                make(folder)
                done.touch()
        return folder

    return once


@pytest.fixture(scope="session")
def sample_raw(shared):
    """The three synthetic releases, in `persim`, `intersocial` and `roboteq`."""

    def make(folder):
        done = robopref("sample", folder)
        assert done.returncode == 0, done.output

    return shared("sample_raw", make)


@pytest.fixture(scope="session")
def real_raw():
    folder = os.environ.get("ROBOPREF_TEST_RAW")
    if not folder:
        pytest.skip("set ROBOPREF_TEST_RAW to a folder with the real Housekeep and SocNav1")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def real_studies():
    """The catalogue's files, each as `<owner>/<repository>/<commit>/<path>`."""
    folder = os.environ.get("ROBOPREF_TEST_STUDIES")
    if not folder:
        pytest.skip("set ROBOPREF_TEST_STUDIES to a folder with the catalogue's real files")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def warehouse_of(shared):
    """`warehouse_of(name, *raw)` builds once; what the build printed is in `build.txt` beside."""

    def once(name, *raw):
        def make(folder):
            (folder / "build.txt").write_text(build(folder / "warehouse.duckdb", *raw).output)

        return shared(name, make) / "warehouse.duckdb"

    return once


@pytest.fixture(scope="session")
def sample_db(warehouse_of, sample_raw):
    return warehouse_of("sample_db", sample_raw)


@pytest.fixture(scope="session")
def studies_db(shared, warehouse_of):
    """The metrics' invented studies, the manual's, designs that need a model, and awkward text."""

    def write(raw):
        for study in all_studies():
            study.write(raw)
        shutil.copytree(HALLWAY, raw / "hallway")
        shutil.copytree(CORRIDOR, raw / "corridor")
        shutil.copytree(CASES, raw, dirs_exist_ok=True)
        write_awkward(raw / "awkward")

    return warehouse_of("studies_db", shared("studies_raw", write))


@pytest.fixture(scope="session")
def real_db(warehouse_of, real_raw):
    return warehouse_of("real_db", real_raw)


@pytest.fixture(scope="session")
def stand_ins():
    """The same for the studies with `source.personal`, with their personal cells replaced."""
    folder = os.environ.get("ROBOPREF_TEST_STAND_INS")
    if not folder:
        pytest.skip("set ROBOPREF_TEST_STAND_INS to a folder with the personal studies' files")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def catalogue_raw(shared, real_studies, stand_ins):
    """The catalogue's studies as the real `fetch` leaves them, each in a folder named by its id."""
    return shared("catalogue_raw", lambda folder: fetch_catalogue(folder, real_studies, stand_ins))


@pytest.fixture(scope="session")
def catalogue_db(warehouse_of, catalogue_raw):
    return warehouse_of("catalogue_db", catalogue_raw)


@pytest.fixture(scope="session")
def compiled(sample_db):
    """The project's SQL as dbt compiles it."""
    return next(work_dir(sample_db).glob("target/*/compiled"))


@pytest.fixture
def staged(compiled, tmp_path_factory):
    """`staged(raw)` gives a database with the core tables of those releases."""
    return lambda raw: stage(raw, tmp_path_factory.mktemp("work"), compiled)


@pytest.fixture
def refused(tmp_path_factory):
    """`refused(raw)` gives the message with which landing stops."""

    def message(raw):
        with pytest.raises(RoboprefError) as caught:
            land(raw, tmp_path_factory.mktemp("work"))
        return str(caught.value)

    return message


@pytest.fixture(scope="session")
def small_raw(shared, sample_raw):
    """The sample with two models of two personas each, and twelve RobotEQ scenarios."""

    def make(folder):
        for name in ("persim", "intersocial", "roboteq"):
            copy(sample_raw / name, folder / name)
        for path in folder.glob("intersocial/data/ai_*.csv"):
            kept = {(m, p) for m in ("model_01", "model_07") for p in ("ESTJ", "INFP")}
            edit(path, lambda rows: [r for r in rows if (r["model_id"], r["persona"]) in kept])  # noqa: B023
        (folder / "intersocial/SHA256SUMS.json").unlink()
        for path in folder.glob("roboteq/[as]*/*s.json"):
            edit(path, lambda rows: [row for row in rows if row["scenario_id"] <= "00012"])
        for path in sorted(folder.glob("roboteq/scenarios/images/*"))[12:]:
            path.unlink()

    return shared("small_raw", make)


@pytest.fixture
def release(small_raw, tmp_path):
    """`release(name)` gives a copy of a small release to change."""
    return lambda name: copy(small_raw / name, tmp_path / "raw" / name)


@pytest.fixture(scope="session")
def clean(small_raw, compiled, tmp_path_factory):
    """`clean(name)` gives the contents of a small release's tables, to compare with."""
    return cache(
        lambda name: contents(stage(small_raw / name, tmp_path_factory.mktemp("w"), compiled))
    )
