"""JSON records: as JSON Lines, an array, an array inside an object, or an object keyed by id."""

import json
import re
from collections.abc import Iterator, Set
from typing import Any

from ..problems import Problems, place_of, refusal, shown
from ..values import canonical
from .text import GET_AGAIN, TextFile

DEEPEST = 64
#: The column that holds the ids of an object keyed by id.
KEY = "(key)"
MEND_RECORD = "Mend that record, or get the file again."
_SPACE = re.compile(r"[ \t\r\n\ufeff]*")

Record = tuple[int | None, dict[str, Any]]


class _Fault(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise _Fault(f"duplicate key {shown(key)} in one object")
            seen.add(key)
    return record


_STRICT = json.JSONDecoder(object_pairs_hook=_without_repeats)


class _Scanner:
    def __init__(self, file: TextFile) -> None:
        self.name, self.text, self.at = file.name, file.read(), 0
        self.problems = Problems()
        self._counted, self._line = 0, 1

    def peek(self) -> str:
        """The next character that is not space; empty at the end."""
        if space := _SPACE.match(self.text, self.at):
            self.at = space.end()
        return self.text[self.at : self.at + 1]

    def line(self) -> int:
        self._line += self.text.count("\n", self._counted, self.at)
        self._counted = self.at
        return self._line

    def fault(self, cause: str, line: int | None = None) -> None:
        self.problems.add(self.name, place_of(line or self.line()), cause, MEND_RECORD)

    def values(self) -> Iterator[tuple[int, Any]]:
        """The items of each top-level array, and every other top-level value."""
        while self.peek() and not self.problems.are_many:
            if self.peek() == "[":
                yield from self._items()
            else:
                yield from self._value(depth=0)

    def _items(self) -> Iterator[tuple[int, Any]]:
        self.at += 1
        while self.peek() != "]" and not self.problems.are_many:
            yield from self._value(depth=1)
            if self.peek() == ",":
                self.at += 1
            elif self.peek() != "]":
                ended = "the file ends inside its array"
                self.fault("a comma or `]` is missing" if self.peek() else ended)
                self.problems.stop_if_any()
        self.at += 1

    def _value(self, depth: int) -> Iterator[tuple[int, Any]]:
        start, line = self.at, self.line()
        try:
            try:
                value, self.at = _STRICT.raw_decode(self.text, start)
            except _Fault:
                _, self.at = json.JSONDecoder().raw_decode(self.text, start)
                raise
            _check_limits(value, self.text[start : self.at], depth)
        except _Fault as fault:
            self.fault(str(fault), line)
        except (RecursionError, ValueError) as error:
            self._unreadable(error, line, can_resume=depth == 0)
        else:
            yield line, value

    def _unreadable(self, error: Exception, line: int, can_resume: bool) -> None:
        following = self.text.find("\n", self.at) + 1
        # In JSON Lines the next line is a record of its own, and can still be checked.
        can_resume = can_resume and following > 0 and self.text.startswith("{", following)
        cause = "a number has too many digits"
        if isinstance(error, RecursionError):
            cause = f"JSON is nested past the limit of {DEEPEST} deep"
        elif isinstance(error, json.JSONDecodeError):
            is_last = self.text.find("\n", error.pos) in (-1, len(self.text) - 1)
            is_cut = is_last and not self.text[error.pos + 1 :].strip()
            reason = error.msg.removesuffix(" at").lower()
            cause = "the file ends inside a record" if is_cut else f"this is not JSON ({reason})"
            line = line if can_resume or is_cut else error.lineno
        self.fault(cause, line)
        if not can_resume:
            self.problems.stop_if_any()
        self.at = following


def _check_limits(value: Any, source: str, depth: int) -> None:
    if source.count("[") + source.count("{") + depth > DEEPEST:
        level = [value]
        while level := [v for v in level if isinstance(v, dict | list)]:
            depth += 1
            level = [item for v in level for item in (v.values() if isinstance(v, dict) else v)]
        if depth > DEEPEST:
            raise _Fault(f"JSON is nested past the limit of {DEEPEST} deep")
    if "\\ud" in source or "\\uD" in source:
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise _Fault("a \\u escape is half of a character") from None


def read_value(file: TextFile) -> Any:
    """A file that holds one JSON value."""
    scanner = _Scanner(file)
    values = [value for _, value in scanner.values()]
    scanner.problems.stop_if_any()
    return values[0] if len(values) == 1 else values


def read_records(file: TextFile, known: Set[str]) -> list[Record]:
    """Each record with the line on which it starts, where that is known."""
    scanner = _Scanner(file)
    is_array = scanner.peek() == "["
    values: list[tuple[int | None, Any]] = list(scanner.values())
    if len(values) == 1 and not is_array and isinstance(values[0][1], dict):
        inner = _unwrap(values[0][1], known)
        values = values if inner is None else [(None, item) for item in inner]
    elif len({line for line, _ in values}) < len(values):
        # On one long line, the record's number is what finds it.
        values = [(None, value) for _, value in values]
    for row, (line, value) in enumerate(values, 1):
        if not isinstance(value, dict):
            cause = f"{shown(value)} is not a record"
            scanner.problems.add(file.name, place_of(line, row), cause, MEND_RECORD)
    scanner.problems.stop_if_any()
    if not values:
        raise refusal(file.name, None, "the file is empty: it holds no record", GET_AGAIN)
    return values


def _unwrap(outer: dict[str, Any], known: Set[str]) -> list[Any] | None:
    """The records inside an object, or None when the object is itself the only record."""
    if sum(canonical(key) in known for key in outer) >= 2:
        return None
    if _is_keyed(outer, known):
        return [{KEY: key} | value for key, value in outer.items()]
    inner = [
        value if isinstance(value, list) else [{KEY: k} | v for k, v in value.items()]
        for value in outer.values()
        if _is_keyed(value, known)
        or (isinstance(value, list) and value and all(isinstance(v, dict) for v in value))
    ]
    if len(inner) > 1:
        # A schema beside the records uses few of the names that they do.
        scores = [len(_names(records[0]) & known) for records in inner]
        inner = [records for records, n in zip(inner, scores, strict=True) if n == max(scores)]
    return inner[0] if len(inner) == 1 else None


def _is_keyed(value: Any, known: Set[str]) -> bool:
    if not isinstance(value, dict) or not all(isinstance(v, dict) for v in value.values()):
        return False
    shared = set.intersection(*(set(map(canonical, v)) for v in value.values())) if value else ()
    return bool(shared) and (len(value) > 1 or any(name in known for name in shared))


def _names(record: dict[str, Any]) -> set[str]:
    nested = (_names(value) for value in record.values() if isinstance(value, dict))
    return set(map(canonical, record)).union(*nested)
