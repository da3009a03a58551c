"""Whether a matrix may be the items of one scale, and which of them run backwards."""

import re
from collections import defaultdict

import numpy as np

from robopref.ingest.survey.schema import OPEN
from robopref.ingest.survey.words import Words, folded
from robopref.ingest.totals import Numbers

from .tasks import Part, TaskDraft
from .vocabulary import words_of

_FEWEST_RESPONSES = 8
#: A weaker correlation with the other items says nothing of an item's direction.
_CLEAR = 0.2


def suggest_score(task: TaskDraft) -> None:
    """Only the researcher knows whether rows are items or options, so the keys are offered."""
    items = list(dict.fromkeys(part.fields.get("candidate", "") for part in task.parts))
    if task.guess.format != "rating" or len(items) < 3 or not all(items):
        return
    backwards = backwards_items(items, _ratings(task, items))
    comments = task.guess.comments
    if _is_sus(task, items) and backwards == items[1::2]:
        task.guess.keys |= {"score": [0, 100], "reverse": backwards}
        comments["score"] = "the System Usability Scale"
        comments["reverse"] = "its even items run backwards, in these answers too"
        return
    task.offered["score"] = "mean"
    comments["score"] = f"if these {len(items)} are the items of one scale"
    if backwards:
        task.offered["reverse"] = backwards
        comments["reverse"] = "these run against the others"


def backwards_items(items: list[str], ratings: Numbers) -> list[str]:
    """The smaller side of the first principal component. In a tie, the first item is forwards."""
    ratings = ratings[~np.isnan(ratings).any(axis=1)]
    varies = ratings.std(axis=0) > 0 if len(ratings) else np.zeros(len(items), bool)
    if len(ratings) < _FEWEST_RESPONSES or varies.sum() < 3:
        return []
    heights = (ratings - ratings.mean(axis=0))[:, varies] / ratings.std(axis=0)[varies]
    signs = np.where(np.linalg.eigh(heights.T @ heights)[1][:, -1] < 0, -1, 1)
    if signs.sum() < 0 or (signs.sum() == 0 and signs[0] < 0):
        signs = -signs
    total = heights @ signs
    # Among few people, chance alone gives some correlation.
    least = max(_CLEAR, 2 / np.sqrt(len(ratings)))
    found = []
    for item, sign, own in zip(np.array(items)[varies], signs, heights.T, strict=True):
        rest = total - sign * own
        if sign < 0 and rest.std() > 1e-9 and np.corrcoef(own, rest)[0, 1] < -least:
            found.append(str(item))
    return found


def _ratings(task: TaskDraft, items: list[str]) -> Numbers:
    """A row for each response, and a column for each item."""
    labels = task.guess.keys.get("labels", {})
    words = Words({label: str(number) for label, number in labels.items() if number != OPEN})
    askings: dict[object, dict[str, Part]] = defaultdict(dict)
    for part in task.parts:
        others = frozenset(field for field in part.fields.items() if field[0] != "candidate")
        askings[others][part.fields["candidate"]] = part
    blocks = []
    for parts in askings.values():
        block = np.full((len(task.parts[0].column.cells), len(items)), np.nan)
        for item, part in parts.items():
            column = part.column
            numbers: dict[str | None, float] = dict((column.numbers or {}).items())
            for cell in column.counts:
                if number := words.get(column.codebook.get(folded(cell), cell)):
                    numbers[cell] = float(number)
            block[:, items.index(item)] = [numbers.get(cell, np.nan) for cell in column.cells]
        blocks.append(block)
    return np.concatenate(blocks)


def _is_sus(task: TaskDraft, items: list[str]) -> bool:
    return len(items) == 10 and bool(re.search(r"\bsus\b", words_of(task.name)))
