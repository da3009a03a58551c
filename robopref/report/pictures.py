"""A scenario's picture: its image, as large as the page has room for, or the plan of its scene."""

import io
import json
from base64 import b64encode
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from PIL import Image

from robopref.report.words import counted

#: The longest side and the WebP quality, best first. A soft large picture shows more of a scene
#: than a sharp small one.
_STEPS = ((384, 50), (384, 25), (384, 10), (320, 10), (288, 5), (256, 5), (192, 5), (128, 20))
_TRIED = 24


def fitted(thumbnails: Sequence[bytes], room: int) -> list[str]:
    """The JPEGs as data addresses, shrunk alike until they fit or are as small as is of use."""
    whole = [_address(thumbnail, "jpeg") for thumbnail in thumbnails]
    size = sum(map(len, whole))
    if size <= room or not thumbnails:
        return whole
    tried = thumbnails[:: max(len(thumbnails) // _TRIED, 1)]
    for step in _STEPS[:-1] if room > 0 else ():
        share = sum(map(len, _all_shrunk(step, tried))) / (sum(map(len, tried)) * 4 / 3)
        if share * size <= room and sum(map(len, shrunk := _all_shrunk(step, thumbnails))) <= room:
            return shrunk
    return _all_shrunk(_STEPS[-1], thumbnails)


def _all_shrunk(step: tuple[int, int], jpegs: Sequence[bytes]) -> list[str]:
    with ThreadPoolExecutor() as pool:
        return list(pool.map(partial(_shrunk, step), jpegs))


def _shrunk(step: tuple[int, int], jpeg: bytes) -> str:
    side, quality = step
    with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
        image.thumbnail((side, side))
        image.save(small := io.BytesIO(), "WEBP", quality=quality)
    return _address(small.getvalue(), "webp")


def _address(image: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{b64encode(image).decode()}"


def contents(plan: list[list[int]]) -> str:
    """What a plan shows. `scenarios.text` counts a link between two people once for each."""
    _, people, objects, pairs = plan
    return ", ".join(
        (
            counted(len(people) // 3, "person", "people"),
            counted(len(objects) // 3, "object"),
            counted(len(pairs) // 2, "interaction"),
        )
    )


def plan(scene: str) -> list[list[int]]:
    """`scenarios.scene` as four flat lists, which plan.js draws with the robot at the origin.

    They hold the walls' corners (x, y), the people and the objects (x, y, heading), and the pairs
    that interact, counted from the robot through the people to the objects.
    """
    parts = json.loads(scene)
    people, objects = parts["humans"], parts["objects"]
    places = {0: 0} | {thing["id"]: at for at, thing in enumerate(people + objects, start=1)}
    pairs = {
        tuple(sorted(places[end] for end in link[:2]))
        for link in parts["links"]
        if places.keys() >= set(link[:2])
    }
    return [
        [round(value) for corner in parts["room"] for value in corner],
        *(
            [round(thing[key]) for thing in things for key in ("xPos", "yPos", "orientation")]
            for things in (people, objects)
        ),
        [end for pair in sorted(pairs) for end in pair],
    ]
