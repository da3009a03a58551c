"""YAML that people write by hand."""

import re
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.constructor import BaseConstructor
from yaml.resolver import BaseResolver

from ..problems import place_of, refusal, shown
from ..values import SPACES
from .text import TextFile, check_encoding

LARGEST = 1 << 20
_TOO_LARGE = "the file is over the limit of 1 MiB, with its aliases written out"
# Text that is pasted from a web page, or typed in Chinese, has spaces that YAML takes for letters.
_ODD = "[\u00a0\u2007\u202f\u3000]"
_ODD_SPACE = re.compile(rf"^ *{_ODD}|(?:^[ -]*|[{{,] *)[\w.-]+:{_ODD}", re.MULTILINE)
_STATED_ENCODING = re.compile(rb"^encoding: *['\"]?([\w-]+)", re.MULTILINE)
_FIX = "Mend the YAML there. Indent with spaces, and quote any value with a colon in it."


class _Strict(Composer, BaseConstructor, BaseResolver):
    """Every value stays text, since YAML would read `no` as false and `001` as 1."""

    def __init__(self, parser: Any) -> None:
        for base in (Composer, BaseConstructor, BaseResolver):
            base.__init__(self)
        self.check_event, self.get_event = parser.check_event, parser.get_event
        self.peek_event = parser.peek_event
        self._size, self._sizes = 0, dict[yaml.Node, int]()

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        """Keep count of the size, to which an alias adds that of what it stands for."""
        event, before = self.peek_event(), self._size
        node = super().compose_node(parent, index)
        if isinstance(event, yaml.AliasEvent):
            self._size += self._sizes.get(node, LARGEST)
        else:
            self._size += 2 + len(getattr(event, "value", ""))
            self._sizes[node] = self._size - before
        if self._size > LARGEST:
            raise yaml.MarkedYAMLError(None, None, _TOO_LARGE, event.start_mark)
        # Where a key should start, as opposed to after one, an odd space is no part of the text.
        follows_key = isinstance(index, yaml.Node) and index.end_mark.line == event.start_mark.line
        is_plain = isinstance(event, yaml.ScalarEvent) and not event.style
        if is_plain and not follows_key and _ODD_SPACE.match(event.value):
            raise yaml.MarkedYAMLError(None, None, "a space is not a plain one", event.start_mark)
        return node

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen: dict[str, str] = {}
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            written, key.value = key.value, key.value.strip(SPACES)
            if (first := seen.get(key.value)) is not None:
                cause = f"duplicate key {shown(written)}"
                if first != written:
                    cause += f": it and {shown(first)} differ only in outer spaces"
                raise yaml.MarkedYAMLError(None, None, cause, key.start_mark)
            seen[key.value] = written
        return super().construct_mapping(node, deep)


def read_yaml(path: Path, name: str) -> dict[str, Any]:
    content = load_yaml(path, name)
    if content and not isinstance(content, dict):
        raise refusal(name, "line 1", "this is not a set of `key: value` lines", _FIX)
    return dict(content or {})


def load_yaml(path: Path, name: str, encoding: str | None = None) -> Any:
    """The `encoding` that a file states holds for the file itself too."""
    if path.stat().st_size > LARGEST:
        raise refusal(name, None, _TOO_LARGE, "Check that it is the right file.")
    # A name that is no encoding is refused with the file's other keys.
    with suppress(ValueError):
        if stated := _STATED_ENCODING.search(path.read_bytes()):
            encoding = check_encoding(stated[1].decode())
    return _parse(TextFile(path, name, encoding).read(), name)


def is_blank(value: object) -> bool:
    return value in ("", "~", "null")


def without_blanks(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if not is_blank(value)}


def as_list(given: Any) -> list[Any]:
    """A list of one may be written without its brackets."""
    return given if isinstance(given, list) else [given]


def _parse(text: str, name: str) -> Any:
    # The parser in C is several times as quick, but lets tabs pass and explains faults less well.
    if "\t" not in text:
        with suppress(yaml.YAMLError, RecursionError):
            return _Strict(yaml.CBaseLoader(text)).get_single_data()
    try:
        return _Strict(yaml.BaseLoader(text)).get_single_data()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        near = range(max(line - 2, 0), line + 1)
        for at, written in enumerate(text.split("\n"), 1):
            if at in near and (odd := _ODD_SPACE.search(written)):
                cause = f"a no-break or wide space (U+{ord(odd[0][-1]):04X}) is not a space to YAML"
                raise refusal(name, place_of(at), cause, "Retype it as a plain space.") from None
        fix = "Use fewer aliases." if error.problem == _TOO_LARGE else _FIX
        raise refusal(name, place_of(line), str(error.problem), fix) from None
    except (yaml.YAMLError, RecursionError) as error:
        raise refusal(name, None, f"this is not YAML ({shown(error)})", _FIX) from None
