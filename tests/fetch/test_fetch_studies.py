"""Fetching a study by its description, and the whole catalogue."""

import hashlib
import json
import zipfile

import pytest
import yaml

from robopref.catalogue import entries
from robopref.fetch import releases
from staging import copy

COMMIT = "c0ffee" + "0" * 34
FILES = {"data/Form (Responses) #1 100%?.csv": b"Q1\n4\n", "LICENSE": b"free"}


def describe(folder, files=FILES, **source):
    hashes = {path: hashlib.sha256(body).hexdigest() for path, body in files.items()}
    description = {
        "id": "lab",
        "title": "Lab",
        "source": {"repository": "lab/doors", "commit": COMMIT, "files": hashes} | source,
        "tasks": {"fit": {"format": "choice"}},
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "dataset.yml").write_text(f"# Ours.\n{yaml.safe_dump(description)}")
    return folder / "dataset.yml"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def fetch_study(host, raw, monkeypatch, caplog):
    """Fetches in this process, which is safe for a study: only GitHub's stand-in is asked."""
    monkeypatch.setenv("ROBOPREF_GITHUB_URL", host.url)
    caplog.set_level("INFO", "robopref")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    host.files |= {f"/lab/doors/{COMMIT}/{path}": body for path, body in FILES.items()}

    def run(name, copy=None, fails=False):
        failed = releases.fetch([str(name)], [raw], copy and str(copy), images=False)
        printed = caplog.text
        caplog.clear()
        assert failed == ([str(name)] if fails else []), printed
        return printed

    return run


def test_a_labs_description_is_fetched_once(fetch_study, host, raw, tmp_path):
    path = describe(tmp_path / "from a lab")
    assert f"fetched into {raw / 'lab'}, at revision c0ffee000000" in fetch_study(path)
    found = contents(raw / "lab")
    assert json.loads(found.pop("robopref_fetch.json"))["revision"] == COMMIT
    assert found == FILES | {"dataset.yml": path.read_bytes()}

    host.requests.clear()
    assert "already in" in fetch_study(path.parent)
    (raw / "lab" / "LICENSE").write_text("edited")
    assert "Changed since the download: LICENSE" in fetch_study(path)
    path.write_text(f"{path.read_text()}year: 2020\n")
    assert "with a different dataset.yml, and left as it is" in fetch_study(path)
    assert (host.requests, (raw / "lab" / "LICENSE").read_text()) == ([], "edited")


def test_a_description_in_the_raw_folder_gets_its_files_beside_it(fetch_study, raw):
    path = describe(raw / "downloads" / "doors")
    assert "added" in fetch_study(path)
    assert contents(path.parent).items() >= FILES.items()
    assert [folder.name for folder in raw.iterdir()] == ["downloads"]


def test_a_users_own_study_keeps_its_id(fetch_study, host, raw):
    (raw / "care").mkdir(parents=True)
    (raw / "care" / "dataset.yml").write_text("id: care\ntasks: {fit: {format: choice}}")
    before = contents(raw)
    assert "your own study" in fetch_study("care")
    assert (contents(raw), host.requests) == (before, [])


def test_wrong_bytes_leave_no_study(fetch_study, host, raw, tmp_path):
    host.files[f"/lab/doors/{COMMIT}/LICENSE"] = b"<html>"
    assert "expected hash" in fetch_study(describe(tmp_path / "lab"), fails=True)
    assert not (raw / "lab").exists()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"files": {"../outside.csv": b""}}, "should be a path in the repository"),
        ({"files": {"/outside.csv": b""}}, "should be a path in the repository"),
        ({"files": {"a\\..\\b.csv": b""}}, "should be a path in the repository"),
        ({"files": {"data/dataset.yml": b""}}, "writes dataset.yml itself"),
        ({"commit": "main"}, "a whole commit hash"),
        ({"repository": "https://github.com/lab/doors"}, "should be owner/name"),
        ({"repository": "lab/.."}, "should be owner/name"),
    ],
)
def test_a_wrong_source_is_refused_before_any_request(fetch_study, host, tmp_path, source, message):
    assert message in fetch_study(describe(tmp_path / "lab", **source), fails=True)
    assert host.requests == []


def test_a_description_must_exist_and_have_a_source(fetch_study, tmp_path):
    path = tmp_path / "dataset.yml"
    assert "there is no file" in fetch_study(path, fails=True)
    path.write_text("id: lab\ntitle: Lab\ntasks: {fit: {format: choice}}")
    assert "it has no `source`" in fetch_study(path, fails=True)


@pytest.mark.parametrize("is_zip", [False, True])
def test_a_study_is_taken_from_a_copy_of_its_repository(fetch_study, host, raw, tmp_path, is_zip):
    def repository(name, files):
        if is_zip:
            with zipfile.ZipFile(tmp_path / name, "w") as archive:
                for path, body in files.items():
                    archive.writestr(f"doors-main/{path}", body)
        else:
            for path, body in files.items():
                (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name / path).write_bytes(body)
        return tmp_path / name

    path = describe(tmp_path / "lab")
    assert "has no data/Form" in fetch_study(path, repository("part", {"LICENSE": b"free"}), True)
    later = repository("later", FILES | {"LICENSE": b"other"})
    assert "is not the file that the description pins" in fetch_study(path, later, True)
    fetch_study(path, repository("whole", FILES | {"notes.md": b""}))
    assert sorted(contents(raw / "lab")) == sorted([*FILES, "dataset.yml", "robopref_fetch.json"])
    assert host.requests == []


@pytest.mark.slow
def test_all_goes_on_past_a_failure_and_ends_by_naming_it(fetch, host, raw, real_studies):
    for path in real_studies.rglob("*"):
        if path.is_file() and "Spot-DataAnalysis" not in path.parts:
            host.files[f"/{path.relative_to(real_studies).as_posix()}"] = path.read_bytes()
    output = fetch("--all", exits=1)
    lacking = ["behavior_survey", "moral_machine", "spot", "table_setting"]
    built_in = "persim, roboteq, housekeep, socnav1"
    assert output.endswith(f"Not fetched: {built_in}, {', '.join(lacking)}.\n")
    assert {path.name for path in raw.iterdir()} == set(entries()) - set(lacking)


def test_all_does_not_fail_for_the_hubs_datasets(fetch, raw, catalogue_raw, real_raw):
    copy(catalogue_raw, raw)
    for name in ("housekeep", "socnav1"):
        copy(real_raw / name, raw / name)
    assert "Not fetched: persim, roboteq. All the rest" in fetch("--all")
    assert fetch("--all", "persim", exits=1).endswith("Not fetched: persim, roboteq.\n")


@pytest.mark.slow
def test_a_failure_of_xet_is_tried_again_and_the_others_go_on(fetch, host, raw, tmp_path):
    commit = host.publish("xianyao/persim-sft", {"persim_sft_source_raw.jsonl": b"{}"})
    in_xet = {"X-Xet-Hash": "a" * 64, "X-Xet-Refresh-Route": f"{host.url}/xet-token"}
    in_xet |= {"X-Repo-Commit": commit, "ETag": '"b"', "X-Linked-Size": 2}
    token = {"X-Xet-Cas-Url": f"{host.url}/xet", "X-Xet-Access-Token": "invented"}
    host.faults["raw.jsonl HEAD"] = [(200, in_xet)] * 20
    host.faults["xet-token"] = [(200, token | {"X-Xet-Token-Expiration": 4_000_000_000})] * 20
    host.files |= {f"/lab/doors/{COMMIT}/{path}": body for path, body in FILES.items()}

    output = fetch("persim", describe(tmp_path / "lab"), exits=1, HF_HUB_DISABLE_XET="0")

    assert "the download through Xet failed" in output and "HF_HUB_DISABLE_XET=1" in output
    assert len(host.headers("raw.jsonl HEAD", "Host")) == 4
    assert output.endswith("Not fetched: persim.\n")
    assert (raw / "lab" / "LICENSE").exists()
