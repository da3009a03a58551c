"""The releases on GitHub, at their pinned commits."""

import os
from importlib.resources import files
from pathlib import Path

import yaml

from robopref.fetch.download import download_all, retrieve

PINS = yaml.safe_load(files("robopref.ingest").joinpath("pinned.yml").read_text(encoding="utf-8"))


def get(dataset: str, parts: Path, target: Path) -> dict[str, str | None]:
    """Download a release into `target`, and say where it came from."""
    pin = PINS[dataset]
    host = os.environ.get("ROBOPREF_GITHUB_URL") or "https://raw.githubusercontent.com"
    base = f"{host.rstrip('/')}/{pin['repository']}/{pin['commit']}"

    def get_file(path: str) -> None:
        retrieve(f"{base}/{path}", parts / path, pin["files"][path])

    download_all(dataset, pin["files"], get_file, parts, target)
    return {"repository": pin["repository"], "revision": pin["commit"]}
