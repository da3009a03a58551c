"""The guide runs as it is written, and its numbers are those that the commands print."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from analyses.running import command
from analyses.studies import CORRIDOR
from harness import CHECKOUT

GUIDE = (CHECKOUT / "docs/guides/my-experiment.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE, re.S)


@pytest.mark.slow
def test_from_the_export_to_the_results(db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(CORRIDOR.parent)
    printed = ""
    for line in "".join(blocks("sh")).splitlines():
        if line == "robopref build --raw data/corridor --db data/corridor.duckdb":
            shutil.copy(db, "data/corridor.duckdb")
        elif line.startswith("robopref "):
            words, _, file = line.removeprefix("robopref ").partition(" > ")
            done = command(words)
            printed += done.stdout
            if file:
                Path(file).write_text(done.stdout, "utf-8")
        else:
            subprocess.run(line, shell=True, check=True)
    assert blocks("yaml") == [(CORRIDOR / "dataset.yml").read_text("utf-8")]
    assert blocks("text")[0] in printed
    assert "example.org" not in printed
    methods, paragraph = re.findall("^> (.*)", GUIDE.replace("*", ""), re.M)
    results = re.findall(r"[Ft]\(.*?[\d\]](?=\.$|\. |, and)", paragraph)
    assert len(results) == 5
    results += re.findall(r"Cronbach's alpha = \.\d+|We fitted.*", methods)
    assert len(results) == 7
    assert [result for result in results if result not in printed] == []
    assert r"\begin{tabular}" in Path("data/trust.tex").read_text("utf-8")
    assert Path("data/trust.pdf").read_bytes().startswith(b"%PDF")
