"""A build never loses a warehouse."""

import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from functools import partial
from pathlib import Path

import duckdb
import psutil
import pytest
from filelock import FileLock
from robopref.ingest.datasets import persim

import robopref as api
from harness import BIN, CHECKOUT, build, environment, opened_for_writing, query, robopref
from robopref.pipeline.ownership import Project
from robopref.pipeline.publish import publish
from robopref.warehouse.settings import work_dir
from staging import copy, edit, land
from study.lab import write_study

RATING = {"format": "rating", "scale": [1, 5]}
PERSIM = "persim_sft_source_raw.jsonl"
ODD_FOLDER = "我的 data's [1] a=b"


@pytest.fixture
def db(sample_db, tmp_path):
    return shutil.copy(sample_db, tmp_path / "warehouse.duckdb")


@pytest.fixture
def raw(sample_raw):
    return sample_raw / "persim"


@pytest.fixture
def work():
    return duckdb.connect().execute("""
        attach ':memory:' as work; use work;
        create schema landed; create table checks (status varchar)""")


def everything_in(db):
    listed = "select schema_name, name from internal.published_objects"
    return Project(Path("project"), {*query(db, listed), ("main", "t")})


def start(db, raw, *flags, **options):
    command = [BIN / "robopref", "build", *flags, "--raw", raw, "--db", db]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(command, env=environment(), **pipes, **options)


def wait_until(process, has_begun):
    while not has_begun():
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.002)


def ending_of(process):
    # The pipe closes only when dbt's process has gone too.
    output = process.communicate()[0]
    assert "Traceback" not in output and "Warning" not in output, output
    return process.returncode, output


def stop_at_each_stage(db, raw):
    folder = work_dir(db)
    killed = start(db, raw)
    wait_until(killed, lambda: any(folder.glob("landed/*/*.parquet")))
    killed.kill()
    assert ending_of(killed)[0] == -signal.SIGKILL

    # A limit on the size of files stands in for a full disk: while landing, then while modelling.
    for size in (20_000, 1_500_000):
        limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))
        code, output = ending_of(start(db, raw, "--force", preexec_fn=limit))
        assert (code, "too large" in output) == (1, True), output

    interrupted = start(db, raw)
    while "Modelling" not in (line := interrupted.stdout.readline()):
        assert line
    interrupted.send_signal(signal.SIGINT)
    assert ending_of(interrupted)[0] == 130


@pytest.mark.slow
def test_builds_that_stop_or_fail_lose_nothing_and_the_next_one_publishes(small_raw, tmp_path):
    """One story, because each whole build is slow. It starts from a warehouse of format 1."""
    raw = copy(small_raw / "persim", tmp_path / ODD_FOLDER / "raw")
    edit(raw / PERSIM, lambda records: records[:-1])
    db = raw.with_name("w.duckdb")
    with zipfile.ZipFile(CHECKOUT / "tests/compat/format1.zip") as stored:
        db.write_bytes(before := stored.read("warehouse.duckdb"))
    work_dir(db).mkdir()
    (work_dir(db) / "published.json").write_text('{"from": "as format 1", "to": "wrote it"}')

    stop_at_each_stage(db, raw)
    failed = robopref("build", "--raw", raw, "--db", db)
    assert failed.returncode == 1
    assert "persim: check placements failed: expected 3000, observed 2985" in failed.output
    assert db.read_bytes() == before

    (work_dir(db) / "work.duckdb").write_bytes(b"cut short")
    db.with_name(f".robopref-{db.name}.partial").write_bytes(b"cut short")
    with api.connect(db) as reader:
        with FileLock(work_dir(db) / "lock"):
            waiting = start(db, raw, "--waive-counts")
            assert "Another build" in waiting.stdout.readline()
        assert "Published" in ending_of(waiting)[1]
        assert reader.execute("select distinct dataset from judgments").fetchall() == [("porch",)]
    assert query(db, "select distinct dataset from judgments") == [("persim",)]
    assert query(db, "select observed, status from checks where check_name = 'placements'") == [
        ("2985", "waived")
    ]
    assert sorted(path.name for path in db.parent.iterdir()) == [work_dir(db).name, "raw", db.name]

    # Content alone decides whether there is something to do.
    os.utime(raw / PERSIM, (0, 0))
    rested = build(db, raw, flags=["--waive-counts"], PYTHONIOENCODING="cp1252").output
    assert "\\u6211\\u7684 data's [1] a=b/w.duckdb is up to date" in rested
    (raw / PERSIM).write_bytes((raw / PERSIM).read_bytes().replace(b"P002", b"P001"))
    os.utime(raw / PERSIM, (0, 0))
    changed = robopref("build", "--raw", raw, "--db", db, "--waive-counts")
    assert (changed.returncode, "duplicate key" in changed.output) == (1, True)


@pytest.mark.slow
def test_many_studies_land_in_two_processes_that_end_with_the_build(db, tmp_path):
    raw, before = tmp_path / "raw", db.read_bytes()
    names = [f"lab{number}" for number in range(10)]
    for name in names:
        row = {"participant_id": "p", "scenario_id": "s", "candidate_id": "a", "value": 9}
        write_study(raw / name, {"tasks": {"fit": RATING}}, judgments=[row])

    killed = start(db, raw)
    # Those are dbt's, the one that lands, and multiprocessing's own.
    wait_until(killed, lambda: len(psutil.Process(killed.pid).children()) >= 3)
    wait_until(killed, lambda: any(work_dir(db).glob("landed/*")))
    killed.kill()
    assert ending_of(killed)[0] == -signal.SIGKILL

    code, output = ending_of(start(db, raw))
    assert code == 1 and db.read_bytes() == before
    assert re.findall(r"^(lab.): judgments.csv", output, re.M) == names, output


def test_one_ctrl_c_stops_a_step_that_would_never_end():
    script = """if True:
        import duckdb, polars
        from robopref.cli.interrupts import run_until_ctrl_c
        def step():
            print("begun", flush=True)
            duckdb.sql("select sum(hash(range)) from range(1000000000000000)").fetchall()
        run_until_ctrl_c(step)"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            assert process.stdout.readline() == "begun\n"
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=120) == 130
        finally:
            process.kill()


@pytest.mark.slow
def test_running_out_of_memory_names_the_variable(db, raw, sample_db):
    done = robopref("build", "--raw", raw, "--db", db, ROBOPREF_MEMORY_LIMIT="1MB")
    assert (done.returncode, "SET memory_limit" in done.output) == (1, False)
    assert "ran out of memory. ROBOPREF_MEMORY_LIMIT is 1MB" in done.output

    # The system ends a process that takes too much.
    process = start(db, raw)
    wait_until(process, lambda: len(psutil.Process(process.pid).children()) == 2)
    max(psutil.Process(process.pid).children(), key=lambda child: child.pid).kill()
    code, output = ending_of(process)
    assert (code, "lower ROBOPREF_MEMORY_LIMIT" in output) == (1, True)
    assert db.read_bytes() == sample_db.read_bytes()


@pytest.mark.parametrize("saved", ["with other values", "halfway", "and changed back"])
def test_a_file_saved_while_it_lands_is_not_kept(saved, release, tmp_path, monkeypatch):
    file = release("persim") / PERSIM
    before, load = file.read_bytes(), persim.land

    def load_while_saving(landing):
        file.write_bytes(before[:999] if saved == "halfway" else before.replace(b"P001", b"P999"))
        load(landing)
        if saved == "and changed back":
            file.write_bytes(before)

    monkeypatch.setattr(persim, "land", load_while_saving)
    with pytest.raises(api.RoboprefError, match=f"{PERSIM} changed while it was being read"):
        land(file.parent, tmp_path / "work")
    assert list((tmp_path / "work/landed").iterdir()) == []


@pytest.mark.slow
def test_escape_codes_in_a_name_stay_out_of_the_terminal(release, tmp_path):
    root = release("persim")
    root = root.rename(root.with_name("red\x1b[31m\x07"))
    (root / PERSIM).write_text("{")
    done = robopref("build", "--raw", root, "--db", tmp_path / "a\x1b[2J.duckdb")
    assert "Landing" in done.stdout and "a.duckdb was not changed" in done.stderr
    assert not {"\x1b", "\x07"} & set(done.output)


def test_a_copy_that_fails_halfway_leaves_the_old_file(db, work, sample_db):
    work.execute("create table t as select range from range(10000000); set memory_limit = '1MB'")
    with pytest.raises(duckdb.OutOfMemoryException):
        publish(work, db, everything_in(sample_db))
    assert list(db.parent.iterdir()) == [db]
    assert db.read_bytes() == sample_db.read_bytes()


def test_a_check_that_fails_beside_the_copy_leaves_the_old_file(db, work, sample_db):
    def check():
        raise api.RoboprefError("a count is off")

    with pytest.raises(api.RoboprefError, match="a count is off"):
        publish(work, db, everything_in(sample_db), check)
    assert list(db.parent.iterdir()) == [db]
    assert db.read_bytes() == sample_db.read_bytes()


@pytest.mark.slow
def test_a_kill_while_publishing_leaves_the_old_file(db, sample_db):
    script = """if True:
        import pathlib, sys, duckdb
        from robopref.pipeline.ownership import Project
        from robopref.pipeline.publish import publish
        work = duckdb.connect().execute("attach ':memory:' as work; use work; create schema landed")
        work.execute("create table t as select hash(range) from range(5000000)")
        publish(work, pathlib.Path(sys.argv[1]), Project(pathlib.Path(), {("main", "t")}))"""
    with subprocess.Popen([sys.executable, "-c", script, db], stdout=subprocess.PIPE) as process:
        wait_until(process, lambda: any(db.parent.glob(".*.partial")))
        process.kill()
    assert db.read_bytes() == sample_db.read_bytes()


def test_a_file_that_windows_will_not_replace_is_explained(db, work, sample_db, monkeypatch):
    def as_windows_does(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", as_windows_does)
    with pytest.raises(api.RoboprefError, match="another program has it open, even to read"):
        publish(work, db, everything_in(sample_db))
    assert list(db.parent.iterdir()) == [db]


def refusal(db, raw):
    before = db.read_bytes()
    done = robopref("build", "--force", "--raw", raw, "--db", db)
    assert done.returncode == 1
    assert "Landing" not in done.output
    assert db.read_bytes() == before
    return done.output


def test_a_writer_stops_the_build_early(db, raw):
    with opened_for_writing(db):
        assert "`robopref sql` or `duckdb -readonly`" in refusal(db, raw)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("create table mine (x int)", "table mine."),
        ("create schema s; create view s.v as from tasks", "view s.v."),
        ("create macro twice(x) as 2 * x", "macro twice."),
        ("alter table datasets add column note text", "column datasets.note."),
        ("update judgments set rating = 1 where source_row = 7", "changed rows of judgments."),
        ("delete from checks where check_name = 'placements'", "changed rows of checks."),
    ],
)
@pytest.mark.slow
def test_the_user_s_own_work_is_never_replaced(change, named, db, raw):
    with duckdb.connect(db) as connection:
        connection.execute(change)
    message = refusal(db, raw)
    assert named in message
    assert "To keep them" in message


def test_a_wal_stops_the_build(db, raw):
    with duckdb.connect(db) as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown; delete from images")
    assert "CHECKPOINT" in refusal(db, raw)
    assert db.with_suffix(".duckdb.wal").exists()


@pytest.mark.parametrize("kind", ["text", "empty", "duckdb"])
@pytest.mark.slow
def test_another_file_is_never_replaced(kind, raw, tmp_path):
    path = tmp_path / "notes.duckdb"
    if kind == "duckdb":
        duckdb.connect(path).execute("create table judgments (x int)").close()
    else:
        path.write_text("a,b\n1,2\n" if kind == "text" else "")
    assert "is not a robopref warehouse" in refusal(path, raw)


def test_work_added_during_a_build_is_not_replaced(db, work, sample_db):
    with duckdb.connect(db) as connection:
        connection.execute("create table mine (x int)")
    with pytest.raises(api.RoboprefError, match="table mine"):
        publish(work, db, everything_in(sample_db))
