"""Finding the fields and the options' names in a reply's value, however it is written."""

import re
from itertools import islice
from typing import Any

from robopref.warehouse.task_formats import Shape

from .excerpts import listed_items, loose_value
from .questions import Question, Unreadable, bare

_COMMA = re.compile(r" ?[,，、;\n]\s?")
_COMMA_OR_AND = re.compile(r"[,;] ?and | and |[,，、;\n] ?", re.IGNORECASE)
_ARROW = re.compile(r" ?(?:-?>|→) ?")
_COMMENT = re.compile(r":| [-–—(]|—")
ID_KEYS = ("id", "option", "option id", "candidate", "candidate id")
_ANSWER_KEYS = {
    *ID_KEYS,
    *("answer", "preferred", "choice", "ids", "selected", "ranking", "rating", "ratings", "score"),
    "shares",
}
ASIDES = {"reason", "reasoning", "explanation", "rationale", "confidence", "text"}


class OtherShape(Exception):
    """A piece of a reply that is not shaped like an answer, and so may be an aside."""


def fields_of(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise OtherShape
    fields = {bare(key): item for key, item in value.items()}
    if len(fields) < len(value):
        raise Unreadable
    return fields


def field_of(value: Any, *names: str) -> Any:
    fields = fields_of(value)
    found = [fields[name] for name in map(bare, names) if name in fields]
    if len(found) != 1:
        raise OtherShape
    return found[0]


def unwrapped(value: Any, question: Question) -> Any:
    """The 4 of `{"rating": 4, "reason": "..."}`."""
    if not isinstance(value, dict):
        return value
    keys = [key for key in value if bare(key) not in ASIDES]
    if len(keys) != 1:
        return value
    key = bare(keys[0])
    if key == "answer" and (question.is_joint or not _is_rating_of_option(value, question)):
        return unwrapped(value[keys[0]], question)
    is_named_as_answer = key in {*_ANSWER_KEYS, bare(question.task)} and not question.is_joint
    if is_named_as_answer and not any(map(question.find, value)):
        return value[keys[0]]
    return value


def _is_rating_of_option(value: dict[str, Any], question: Question) -> bool:
    """An option may be called `answer`."""
    return (question.format.shape is Shape.RATINGS or question.asks_shares) and any(
        question.find(key) and isinstance(item, str) for key, item in value.items()
    )


def known_id(name: Any, question: Question) -> str:
    if not isinstance(name, str) or (id := question.find(name)) is None:
        raise Unreadable
    return id


def one_id(value: Any, question: Question) -> str:
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if not isinstance(value, str) or (id := question.find(value)) is None:
        raise OtherShape
    return id


def names_in(value: Any, question: Question) -> list[str]:
    """A list of names. Without its brackets, it is one only if each name is an option's."""
    if isinstance(value, str):
        value = _names_in_words(value, question)
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise OtherShape
    return value


def _names_in_words(text: str, question: Question) -> list[str]:
    """`a, b and c`, `a > b`, or a list with a line for each."""
    if question.find(text):
        return [text]
    if items := listed_items(text):
        return [_heading(item, question) for item in items]
    is_ordered = question.format.shape is not Shape.OPTION_SET
    for separator in (_COMMA, _COMMA_OR_AND, _ARROW if is_ordered else _COMMA):
        names = separator.split(text.strip())
        if all(map(question.find, names)):
            return names
    raise OtherShape


def _heading(item: str, question: Question) -> str:
    """The option that an item of a list names. Only in a ranking can a comment follow it."""
    if question.find(item):
        return item
    # In a selection, `- voice: too loud` may as well reject the option.
    if question.format.shape is Shape.ORDERED_LIST:
        for comment in islice(_COMMENT.finditer(item), 5):
            if question.find(item[: comment.start()]):
                return item[: comment.start()]
    raise OtherShape


def pairs_in(value: Any) -> Any:
    """Lines such as `wait: 3`, as the object that they spell."""
    if not isinstance(value, str):
        return value
    lines = listed_items(value) or [line for line in value.splitlines() if line.strip()]
    pairs = {}
    for line in lines:
        key, colon, item = line.rpartition(":")
        if not (colon and item.strip(" *")) or key in pairs:
            raise OtherShape
        pairs[key] = loose_value(item.strip(" *"))
    return pairs
