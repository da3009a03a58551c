"""`dataset.yml`: what a lab says about its own study."""

import codecs
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    NonNegativeInt,
    ValidationError,
    field_validator,
    model_validator,
)

from ...catalog import BUILT_IN
from ...problems import InputError, Problem, shown
from ...readers.settings_files import is_blank, read_yaml

FILE = "dataset.yml"


def _rising(scale: list[float]) -> list[float]:
    if len(scale) != 2 or scale[0] >= scale[1]:
        raise ValueError("a scale is [min, max], with min below max")
    # Metrics sum ratings as exact decimals, which have room for no more.
    if max(map(abs, scale)) > 1e12:
        raise ValueError("a scale lies within plus and minus 1e12")
    return scale


Scale = Annotated[list[FiniteFloat], AfterValidator(_rising)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        return (
            {k: v for k, v in given.items() if not is_blank(v)}
            if isinstance(given, dict)
            else given
        )


class Task(_Section):
    format: Literal["verdict", "choice", "multi_select", "ranking", "graded_ranking", "rating"]
    scale: Scale | None = None

    @model_validator(mode="after")
    def _scale_for_ratings(self) -> Self:
        if (self.format == "rating") != (self.scale is not None):
            raise ValueError("a rating task needs `scale: [min, max]`, and no other format has one")
        return self


class Expected(_Section):
    participants: NonNegativeInt | None = None
    scenarios: NonNegativeInt | None = None
    candidates: NonNegativeInt | None = None
    responses: NonNegativeInt | None = None
    judgments: NonNegativeInt | None = None


class Description(_Section):
    id: str
    title: str
    licence: str | None = None
    redistributable: bool = False
    synthetic: bool = False
    citation: str | None = None
    url: str | None = None
    encoding: str | None = None
    tasks: Annotated[dict[str, Task], Field(min_length=1)]
    traits: dict[str, Scale] = {}
    expect: Expected = Expected()

    @field_validator("tasks", "traits", mode="before")
    @classmethod
    def _kept_apart(cls, given: Any) -> Any:
        seen: dict[str, str] = {}
        for name in given if isinstance(given, dict) else ():
            if (first := seen.setdefault(name.strip(), name)) != name:
                raise ValueError(f"{shown(first)} and {shown(name)} differ only in outer spaces")
        return given

    @field_validator("encoding")
    @classmethod
    def _known(cls, name: str) -> str:
        try:
            "".encode(name)
        except (LookupError, ValueError):
            raise ValueError(f"{shown(name)} is not an encoding, such as cp1252") from None
        return codecs.lookup(name).name

    @field_validator("id")
    @classmethod
    def _usable(cls, name: str) -> str:
        if not re.fullmatch(r"[a-z0-9_]{1,64}", name):
            raise ValueError("an id has only lower case letters, digits and underscores")
        if name in BUILT_IN:
            raise ValueError(f"{name} is the id of a built-in dataset, so choose another")
        return name


def read_description(path: Path) -> Description:
    try:
        return Description.model_validate(read_yaml(path, FILE))
    except ValidationError as error:
        raise InputError(*(_problem(dict(detail)) for detail in error.errors())) from None


def _problem(error: dict[str, Any]) -> Problem:
    place = [str(part) for part in error["loc"]]
    fix = "Correct it, and build again."
    if error["type"] == "extra_forbidden":
        section = Description if len(place) == 1 else Task if place[0] == "tasks" else Expected
        cause, fix = "unknown key", f"Allowed there: {', '.join(section.model_fields)}."
    elif error["type"] == "missing":
        cause = "this key is required"
    elif error["type"] == "value_error":
        cause = str(error["ctx"]["error"])
    elif error["type"] == "model_type":
        example = "{format: choice}" if place[0] == "tasks" else "{judgments: 100}"
        cause = f"{shown(error['input'])} should be keys with values, such as {example}"
    else:
        cause = error["msg"].replace("Input", shown(error["input"]), 1)
    return Problem(FILE, f"key `{'.'.join(place)}`", cause, fix)
