"""The dbt project's SQL, rendered without dbt, which takes seconds to start."""

from collections.abc import Callable
from functools import cache
from typing import Any

import jinja2

from robopref.settings import project_dir

_MACRO_FILES = ("values", "persim", "arithmetic", "jackknife", "subsets", "scoring")


@cache
def macros() -> dict[str, Callable[..., str]]:
    """The macros that scoring uses, by name. None of them may need anything of dbt's."""
    paths = sorted((project_dir() / "macros").rglob("*.sql"))
    text = "".join(path.read_text("utf-8") for path in paths if path.stem in _MACRO_FILES)
    found: dict[str, Any] = vars(jinja2.Template(text, undefined=jinja2.StrictUndefined).module)
    return {name: macro for name, macro in found.items() if callable(macro)}


def model_sql(name: str, ref: Callable[[str], str]) -> str:
    """A model's query, reading the relations that `ref` names."""
    return _template(name).render(macros(), ref=ref, config=lambda **_: "")


@cache
def _template(name: str) -> jinja2.Template:
    (path,) = (project_dir() / "models" / "metrics").rglob(f"{name}.sql")
    template: jinja2.Template = jinja2.Template(
        path.read_text("utf-8"), undefined=jinja2.StrictUndefined
    )
    return template
