"""A name, a list or an object from a reply, as the judgments that a person would have given."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from robopref.warehouse.task_formats import Shape

from .answer_parts import (
    ASIDES,
    ID_KEYS,
    OtherShape,
    field_of,
    fields_of,
    known_id,
    names_in,
    one_id,
    pairs_in,
    unwrapped,
)
from .excerpts import storable
from .questions import Question, Unreadable, bare

_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:e[+-]?[0-9]+)?"
# The scale's label may follow, as in `4 (Good)`, unless it hedges.
_RATING = re.compile(
    rf"({_NUMBER})(?: ?(?:/|out of) ?({_NUMBER}))?"
    r"(?: ?(?:\(|= ?|[-–—] )(?!(?:or|maybe|perhaps|if|unless)\b)[^\W\d_][^\d()]{0,40}\)?)?"
)
_SHARE = re.compile(rf"({_NUMBER}) ?(%?)")


class Judgment(NamedTuple):
    candidate_id: str
    outcome: str
    is_preferred: bool | None = None
    rank: int | None = None
    rating: float | None = None
    reason: str | None = None
    share: float | None = None


class Answer(NamedTuple):
    judgments: tuple[Judgment, ...] = ()
    status: str = "answered"
    exclusion_reason: str | None = None


def no_answer(reason: str) -> Answer:
    return Answer((), "empty", reason)


def answer_in(value: Any, question: Question) -> Answer | None:
    """None where the value is not shaped like an answer. A wrong answer raises `Unreadable`."""
    with suppress(OtherShape):
        value = unwrapped(value, question)
        if question.is_joint:
            value = unwrapped(field_of(value, question.task), replace(question, is_joint=False))
        return _reader_of(question)(value, question)
    return None


def _reader_of(question: Question) -> Callable[[Any, Question], Answer]:
    readers = {
        Shape.ONE_OPTION: _choice,
        Shape.VERDICTS: _verdicts,
        Shape.OPTION_SET: _selection,
        Shape.ORDERED_LIST: _ranking,
        Shape.GRADED_LISTS: _graded_ranking,
        Shape.RATINGS: _ratings,
    }
    return _shares if question.asks_shares else readers[question.format.shape]


def _refuse_unless_offered(named: list[Any], known: int, question: Question) -> None:
    """Places or letters in a list of other ids say nothing. PerSim's people wrote their own."""
    if named and not known and not question.is_joint:
        raise Unreadable


def _ranks(value: Any, question: Question) -> dict[str, int]:
    """A name that is no option's keeps its place, as does one that is there twice."""
    ranks: dict[str, int] = {}
    for place, name in enumerate(names_in(value, question), 1):
        if id := question.find(name):
            ranks.setdefault(id, place)
    return ranks


def _choice(value: Any, question: Question) -> Answer:
    chosen = one_id(value, question)
    return Answer(
        tuple(
            Judgment(id, "selected" if id == chosen else "not_selected", id == chosen)
            for id, _, _ in question.options
        )
    )


def _verdicts(value: Any, question: Question) -> Answer:
    verdicts: dict[str, tuple[str, str | None]] = {}
    if isinstance(value, dict):
        fields, value = fields_of(value), field_of(value, "preferred")
        for name, given in _named_verdicts(fields, question):
            given = fields_of(given if isinstance(given, dict) else {"verdict": given})
            id, verdict = known_id(name, question), bare(str(given.get("verdict")))
            reason = given.get("reason")
            if id in verdicts or verdict not in ("fit", "unfit", "unclear"):
                raise Unreadable
            verdicts[id] = verdict, storable(reason) or None if isinstance(reason, str) else None
    preferred = one_id(value, question)
    judgments = []
    for id, _, _ in question.options:
        # No verdict is not a no.
        outcome, reason = verdicts.get(id, ("unclear", None))
        judgments.append(Judgment(id, outcome, id == preferred, reason=reason))
    return Answer(tuple(judgments))


def _named_verdicts(fields: dict[str, Any], question: Question) -> list[tuple[Any, Any]]:
    """Verdicts by id, as a list of objects that each name an id, or as two lists of ids."""
    verdicts = fields.get("verdicts", [])
    if isinstance(verdicts, dict):
        return list(verdicts.items())
    if not isinstance(verdicts, list):
        raise Unreadable
    return [(field_of(each, *ID_KEYS), each) for each in verdicts] + [
        (name, side)
        for side in ("fit", "unfit")
        for name in names_in(fields.get(side, []), question)
    ]


def _selection(value: Any, question: Question) -> Answer:
    selected = {known_id(name, question) for name in names_in(value, question)}
    abstentions = {option.id for option in question.options if option.kind == "abstain"}
    if abstentions and not selected:
        # Where "no preference" is on offer, an empty list is neither that nor a no to all.
        return no_answer("empty_response")
    has_abstained = bool(selected) and selected <= abstentions
    other = "no_preference" if has_abstained else "not_selected"
    return Answer(
        tuple(
            Judgment(id, "selected" if id in selected else other) for id, _, _ in question.options
        ),
        "abstained" if has_abstained else "answered",
    )


def _ranking(value: Any, question: Question) -> Answer:
    if value == []:
        return no_answer("empty_response")
    ranks = _ranks(value, question)
    _refuse_unless_offered(names_in(value, question), len(ranks), question)
    return Answer(tuple(Judgment(id, "ranked", rank == 1, rank) for id, rank in ranks.items()))


def _graded_ranking(value: Any, question: Question) -> Answer:
    fields = fields_of(pairs_in(value))
    sides = fields.keys() & {"fit", "unfit"}
    # Beside one side alone, a key of another name may be the other side.
    if len(sides) < 2 and (not sides or fields.keys() - sides - ASIDES - {"implausible"}):
        raise OtherShape
    fit, unfit = (_ranks(fields.get(side, []), question) for side in ("fit", "unfit"))
    named = [name for side in sides for name in names_in(fields[side], question)]
    _refuse_unless_offered(named, len(fit) + len(unfit), question)
    if fit.keys() & unfit.keys():
        raise Unreadable
    return Answer(
        tuple(
            Judgment(
                id,
                "fit" if id in fit else "unfit" if id in unfit else "implausible",
                fit.get(id) == 1,
                fit.get(id) or unfit.get(id),
            )
            for id, _, _ in question.options
        )
    )


def _ratings(value: Any, question: Question) -> Answer:
    ids = [option.id for option in question.options]
    if len(ids) == 1 and not isinstance(value, dict):
        value = {ids[0]: value}
    value = pairs_in(value)
    if not isinstance(value, dict) or not any(map(question.find, value)):
        raise OtherShape
    ratings = {known_id(name, question): _rating(item, question) for name, item in value.items()}
    if not len(ratings) == len(value) == len(ids):
        raise Unreadable
    return Answer(tuple(Judgment(id, "rated", rating=ratings[id]) for id in ids))


def _rating(value: Any, question: Question) -> float:
    assert question.scale
    if not isinstance(value, str) or not (found := _RATING.fullmatch(bare(value))):
        raise OtherShape
    low, high = question.scale
    if not low <= float(found[1]) <= high or float(found[2] or high) != high:
        raise Unreadable
    return float(found[1])


def _shares(value: Any, question: Question) -> Answer:
    """Each option's share, and the answer that most people would then give."""
    value, format = pairs_in(value), question.format
    if not isinstance(value, dict) or not any(map(question.find, value)):
        raise OtherShape
    given = {known_id(name, question): _share(item) for name, item in value.items()}
    total = sum(given.values())
    # Only where the shares leave nobody over is it plain that the other options have none.
    is_whole = len(given) == len(question.options) or (
        format.is_scored_by_first_choice and abs(total - 1) < 0.02
    )
    if len(given) < len(value) or not is_whole or (format.is_scored_by_first_choice and not total):
        raise Unreadable
    shares = {option.id: given.get(option.id, 0.0) for option in question.options}
    ranks = {id: rank for rank, id in enumerate(sorted(shares, key=lambda id: -shares[id]), 1)}
    return Answer(
        tuple(_majority_judgment(id, shares[id], ranks[id], format.shape) for id in shares)
    )


def _share(value: Any) -> float:
    if not isinstance(value, str) or not (found := _SHARE.fullmatch(bare(value))):
        raise OtherShape
    if not 0 <= (share := float(found[1]) / (100 if found[2] else 1)) <= 1:
        raise Unreadable
    return share


def _majority_judgment(id: str, share: float, rank: int, shape: Shape) -> Judgment:
    is_first, is_majority = rank == 1, share >= 0.5
    match shape:
        case Shape.ONE_OPTION:
            return Judgment(id, "selected" if is_first else "not_selected", is_first, share=share)
        case Shape.VERDICTS:
            return Judgment(id, "unclear", is_first, share=share)
        case Shape.OPTION_SET:
            return Judgment(id, "selected" if is_majority else "not_selected", share=share)
        case Shape.ORDERED_LIST:
            return Judgment(id, "ranked", is_first, rank, share=share)
        case _ if is_majority:
            return Judgment(id, "fit", is_first, rank, share=share)
    return Judgment(id, "implausible", False, share=share)
