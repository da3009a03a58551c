"""YAML that people write by hand."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

import yaml

from ..problems import place_of, refusal, shown
from .text import TextFile


class _Loader(yaml.BaseLoader):
    """Every value stays text, since YAML would read `no` as false and `001` as 1."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    None, None, f"duplicate key {shown(key.value)}", key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_yaml(path: Path, name: str) -> dict[str, Any]:
    fix = "Mend the YAML there. Indent with spaces, and quote any value with a colon in it."
    try:
        content = yaml.load(TextFile(path, name).read(), _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise refusal(name, place_of(line), str(error.problem), fix) from None
    except (yaml.YAMLError, RecursionError) as error:
        raise refusal(name, None, f"this is not YAML ({shown(error)})", fix) from None
    if content and not isinstance(content, dict):
        raise refusal(name, "line 1", "this is not a set of `key: value` lines", fix)
    return dict(content or {})


def is_blank(value: object) -> bool:
    return value in ("", "~", "null")
