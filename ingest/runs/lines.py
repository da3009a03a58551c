"""JSON Lines as a batch service, or a program that may be killed, leaves them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..problems import place_of, refusal, shown

_SPACE = re.compile(r"[\s\ufeff\x1a]*")
_MEND = "Mend or remove that line, or save the file again as the service gave it."


def read_lines(path: Path, name: str) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """Each record with its line. A last line that was cut short comes as None."""
    data = path.read_bytes()
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        place = place_of(data.count(b"\n", 0, error.start) + 1)
        raise refusal(name, place, "these bytes are not Unicode text", _MEND) from None
    decoder, at, counted, line = json.JSONDecoder(), 0, 0, 1
    while (space := _SPACE.match(text, at)) and (start := space.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            is_last_line = start == max(text.rfind("\n"), text.rfind("\r")) + 1
            if is_last_line and text[start] == "{":
                yield line, None
                return
            cause = f"{shown(text[start : start + 61].splitlines()[0])} is not JSON"
            raise refusal(name, place_of(line), cause, _MEND) from None
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise refusal(name, place_of(line), f"{shown(record)} is not a record", _MEND)
            yield line, record
