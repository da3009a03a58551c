"""RobotEQ's images: files under `scenarios/`, or else the copies in the viewer's shards."""

import itertools
import os
import posixpath
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any

import pyarrow as pa

from ...archives import climbs_out
from ...discovery import is_clutter
from ...landing import Landing
from ...problems import place_of, refusal, shown
from ...readers.images import UnreadableImage, describe_image
from ...readers.text import refuse_stand_in
from ...readers.typed import parquet_batches
from ...values import tidy

_GET_AGAIN = "Get the images again with `robopref fetch roboteq`, or remove them all to do without."
_AT_ONCE = 32


def land_images(landing: Landing) -> None:
    paths, places = {}, {}
    for scenario, given, file, line, row in landing.query(
        "select scenario_id, image_path, source_file, source_line, source_row from scenarios"
    ):
        given = given.replace("\\", "/")
        places[scenario] = file, place_of(line, row)
        paths[scenario] = posixpath.normpath(posixpath.join("scenarios", given))
        if climbs_out(given if ":" in given else paths[scenario]):
            cause = f"image_path {shown(given)} climbs out of the release"
            landing.problems.add(*places[scenario], cause, "Give a path relative to scenarios/.")
    landing.problems.stop_if_any()

    root = landing.release.root
    has_files = any(map(landing.has, paths.values()))
    shards = [] if has_files else _shards(root)
    if not has_files and not shards:
        if any(
            f.startswith("scenarios/images/") and f.endswith(".jpg") for f in landing.release.hashes
        ):
            cause = "no image_path names a file in scenarios/images"
            raise refusal("scenarios/scenarios.json", None, cause, _GET_AGAIN)
        landing.notes.append("This copy has no images.")
        return
    for file in shards or filter(landing.has, paths.values()):
        landing.path(file)
    found = read_images(root, {s: p for s, p in paths.items() if shards or landing.has(p)})
    rows = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while batch := list(itertools.islice(found, _AT_ONCE)):
            jobs = [(scenario, pool.submit(describe_image, data)) for scenario, data in batch]
            for scenario, job in jobs:
                del places[scenario]
                try:
                    rows.append({"scenario_id": scenario, "path": paths[scenario]} | job.result())
                except UnreadableImage as fault:
                    if has_files:
                        refuse_stand_in(root / paths[scenario], paths[scenario])
                    file = "scenarios" if has_files else "viewer"
                    landing.problems.add(file, paths[scenario], str(fault), _GET_AGAIN)
    for scenario, place in places.items():
        landing.problems.add(*place, f"the image {paths[scenario]} is missing", _GET_AGAIN)
    landing.write("images", rows)


def read_images(root: Path, paths: dict[str, str]) -> Iterator[tuple[str, bytes]]:
    """Each scenario's id and image, given its `images.path`. One that is not there is left out."""
    files = {scenario: root / path for scenario, path in paths.items() if (root / path).is_file()}
    for scenario, file in files.items():
        yield scenario, file.read_bytes()
    if files:
        return
    by_name = {PurePosixPath(path).name: scenario for scenario, path in paths.items()}
    seen = set()
    for shard in _shards(root):
        refuse_stand_in(root / shard, shard)
        for batch in parquet_batches(root / shard, shard, _AT_ONCE):
            column = _image_column(batch.schema, shard)
            # Only text can be an id, and Python cannot hold every value of the other types.
            ids = batch.select([f.name for f in batch.schema if _is_text(f.type)]).to_pylist()
            for at, image in enumerate(image or {} for image in batch[column].to_pylist()):
                name = PurePosixPath(image.get("path") or "").name
                owner = by_name.get(name) or _only_id(ids[at] if ids else {}, paths)
                if owner and owner not in seen and image.get("bytes"):
                    seen.add(owner)
                    yield owner, image["bytes"]


def _shards(root: Path) -> list[str]:
    found = (path for path in root.glob("viewer/**/*.parquet") if not is_clutter(path.name))
    return sorted(path.relative_to(root).as_posix() for path in found)


def _image_column(schema: pa.Schema, shard: str) -> str:
    found = [f.name for f in schema if pa.types.is_struct(f.type) and "bytes" in f.type.names]
    if len(found) != 1:
        raise refusal(shard, None, f"{len(found)} of its columns hold images, not one", _GET_AGAIN)
    return str(found[0])


def _only_id(row: dict[str, Any], ids: Collection[str]) -> str | None:
    found = {tidy(value) for value in row.values() if isinstance(value, str)}
    found = {value for value in found if value in ids}
    return found.pop() if len(found) == 1 else None


def _is_text(kind: pa.DataType) -> bool:
    values = kind.value_type if pa.types.is_dictionary(kind) else kind
    return values in (pa.string(), pa.large_string(), pa.string_view())
