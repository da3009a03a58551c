"""`robopref inspect`: landing into a temporary folder, to show how each release is read."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from robopref.ingest.catalog import KINDS, STUDY
from robopref.ingest.inventory import take_inventory
from robopref.ingest.land import Landed, land_one

from robopref.errors import RoboprefError
from robopref.terminal import print_table


def inspect_releases(raw: Sequence[Path]) -> None:
    refusals = []
    with tempfile.TemporaryDirectory(prefix="robopref-") as temporary:
        holdings = take_inventory(raw, Path(temporary, "unpacked"))
        for number, holding in enumerate(holdings):
            try:
                _show(land_one(holding, Path(temporary, str(number))), holding.release.origin)
            except RoboprefError as error:
                print(
                    f"{holding.release.kind}: {holding.release.origin} cannot be read, see below.\n"
                )
                refusals.append(str(error))
    found = {holding.release.kind for holding in holdings}
    for kind in KINDS.values():
        if kind.id not in found and kind.id != STUDY:
            print(f"{kind.id}: not found (no {kind.marker})")
    if refusals:
        raise RoboprefError("\n".join(refusals))


def _show(landed: Landed, origin: str) -> None:
    print(f"{landed.dataset}: {origin}{' (synthetic)' if landed.is_synthetic else ''}\n")
    files = sorted((file["path"], file["rows"], file["encoding"]) for file in landed.files)
    print_table(("file", "rows", "encoding"), files)
    if landed.mappings:
        print()
        columns = ("file", "role", "source_column", "method", "evidence")
        rows = sorted(landed.mappings, key=lambda mapping: str(mapping["file"]))
        print_table(columns, ([mapping[column] for column in columns] for mapping in rows))
    print(*landed.notes, "", sep="\n")
