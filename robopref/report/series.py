"""Who stands in a chart: people, models and baselines, each with its name and its looks."""

from collections.abc import Iterable
from dataclasses import dataclass

from robopref.ingest.replies import PROMPT_CAVEATS
from robopref.report.source import Dataset

INK, BLUE, AMBER, GREY = "#1c2733", "#2166ac", "#a85400", "#7b8794"
MODEL_COLOURS = (
    *("#2b83ba", "#e6772e", "#2a9d6f", "#cc4c8b", "#7e62c4"),
    *("#c2a100", "#56c1d6", "#9c6644", "#8fbc45", "#d63b3b"),
)


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    shape: str = "circle"


PEOPLE = Series("People", INK, "diamond")
BASELINE = Series("Baseline", GREY, "square")
MODEL = Series("Model", BLUE)
RUN = Series("Run with robopref's prompts", "#c2410c", "triangle-up")


def named(dataset: Dataset, model: str) -> str:
    return f"{model} (run)" if model in dataset.runs else model


def series_of(dataset: Dataset, model: str | None) -> Series:
    return PEOPLE if model is None else RUN if model in dataset.runs else MODEL


def about_models(dataset: Dataset, shown: Iterable[str | None]) -> list[str]:
    """What a reader must be told of how these models were asked."""
    models = set(filter(None, shown))
    notes = [dataset.model_note] if dataset.model_note and models - dataset.runs else []
    if dataset.id in PROMPT_CAVEATS and models & dataset.runs:
        notes.append(PROMPT_CAVEATS[dataset.id])
    return notes
