"""The shapes in which JSON nests the same thing."""

import json
from typing import Any

from ..values import canonical, tidy

_LABELS = ("code", "id", "key", "item", "label", "letter", "object", "trait", "dimension", "name")
_VALUES = ("value", "score", "mean", "response", "answer", "text")


def parsed(text: str | None) -> Any:
    """The list or object that a landed value holds, else the value."""
    if text and text[0] in "[{":
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            pass
    return text


def plain(value: Any) -> Any:
    """4 for `{"score": 4}`."""
    if isinstance(value, dict):
        inner = [v for key, v in value.items() if canonical(key) in _VALUES]
        if len(inner) == 1 and not isinstance(inner[0], dict | list):
            return inner[0]
    return value


def as_mapping(value: Any) -> dict[str, Any] | None:
    """An object as it is, or a list of objects by the label that each carries."""
    if isinstance(value, dict):
        return value
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        return None
    items = [{canonical(key): v for key, v in item.items()} for item in value]
    for label in (f"{stem}{end}" for stem in _LABELS for end in ("", "id", "name")):
        keys = [tidy(item.get(label)) or "" for item in items]
        if all(keys) and len(set(keys)) == len(keys):
            return dict(zip(keys, value, strict=True))
    return None


def flattened(record: dict[str, Any], depth: int = 3) -> dict[str, Any]:
    """The record with its nested values also under dotted names, such as `profile.RT`."""
    flat = {}
    for key, value in record.items():
        flat[key] = plain(value)
        if depth and (inner := as_mapping(value)):
            flat |= {f"{key}.{name}": v for name, v in flattened(inner, depth - 1).items()}
    return flat
