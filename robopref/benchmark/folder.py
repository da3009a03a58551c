"""A model's folder: what it was asked with, and a run for each dataset and part."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

import yaml

from robopref.errors import RoboprefError
from robopref.ingest.problems import refusal
from robopref.ingest.readers.settings_files import is_blank, read_yaml
from robopref.output.whole_files import replaced

SETTINGS, RESULTS = "bench.yml", "results.json"
PEOPLE = "people"
#: The track `person` asks three times. The one that would show a gain comes last.
EXAMPLES = ("none", "others", "own")


@dataclass(frozen=True)
class Asking:
    """The options of `robopref bench` that shape its requests."""

    model: str
    sample: int | None = None
    json_schema: bool = True
    set: Sequence[str] = ()


@dataclass(frozen=True)
class Bench:
    folder: Path
    asking: Asking
    #: Each as `<dataset>/<part>`, which is also its folder.
    runs: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.folder.resolve().name

    @property
    def run_folders(self) -> list[Path]:
        return [self.folder / run for run in self.runs]

    def save(self) -> None:
        settings = asdict(self.asking) | {"runs": self.runs}
        text = yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)
        with replaced(self.folder / SETTINGS) as file:
            file.write_bytes(text.encode())

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / SETTINGS
        found = read_yaml(path, str(path)) if path.is_file() else {}
        if not found.get("runs"):
            raise RoboprefError(
                f"{folder} holds no benchmark yet. Name the model to ask with --model NAME."
            )
        given = {k: v for k, v in found.items() if not is_blank(v)}
        try:
            sample = int(given["sample"]) if "sample" in given else None
            by_schema = given["json_schema"] == "true"
            asking = Asking(given["model"], sample, by_schema, list(given.get("set", [])))
            return cls(folder, asking, list(map(str, given["runs"])))
        except (LookupError, TypeError, ValueError):
            cause = "these are not the settings that `robopref bench` wrote"
            raise refusal(str(path), None, cause, "Put the file back as it was.") from None
