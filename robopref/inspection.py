"""`robopref inspect`: landing into a temporary folder, to show how each release is read."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from robopref.errors import RoboprefError
from robopref.ingest.catalog import BUILT_IN, SOURCES
from robopref.ingest.inventory import take_inventory
from robopref.ingest.landing import Landing
from robopref.ingest.pipeline import land_one
from robopref.terminal import print_table


def inspect_releases(raw: Sequence[Path]) -> None:
    refusals = []
    with tempfile.TemporaryDirectory(prefix="robopref-") as temporary:
        releases = take_inventory(raw, Path(temporary, "unpacked"))
        for number, release in enumerate(releases):
            try:
                _show(land_one(release, Path(temporary, str(number))), release.origin)
            except RoboprefError as error:
                print(f"{release.source}: {release.origin} cannot be read, see below.\n")
                refusals.append(str(error))
    found = {release.source for release in releases}
    for source in SOURCES.values():
        if source.id not in found and source.id in BUILT_IN:
            print(f"{source.id}: not found (no {source.marker})")
    if refusals:
        raise RoboprefError("\n".join(refusals))


def _show(landed: Landing, origin: str) -> None:
    print(f"{landed.dataset}: {origin}{' (synthetic)' if landed.is_synthetic else ''}\n")
    tables = [file for file in landed.files.values() if file["rows"] is not None]
    files = sorted((file["path"], file["rows"], file.get("encoding")) for file in tables)
    print_table(("file", "rows", "encoding"), files)
    if landed.mappings:
        print()
        columns = ("file", "role", "source_column", "method", "evidence")
        rows = sorted(landed.mappings, key=lambda mapping: str(mapping["file"]))
        print_table(columns, ([mapping[column] for column in columns] for mapping in rows))
    print(*landed.notes, "", sep="\n")
