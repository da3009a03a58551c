"""The answer scales that survey tools offer, by which words are given their numbers."""

import re
from collections.abc import Collection, Iterator

from robopref.ingest.survey.words import folded

_OPPOSITES = (
    *(("disagree", "agree"), ("dissatisfied", "satisfied"), ("bad", "good")),
    *(("negative", "positive"), ("difficult", "easy"), ("inappropriate", "appropriate")),
    *(("dislike", "like"), ("ineffective", "effective"), ("useless", "useful")),
    *(
        (f"un{word}", word)
        for word in (
            *("acceptable", "comfortable", "fair", "helpful", "important", "likely"),
            *("natural", "pleasant", "reasonable", "safe", "trustworthy"),
        )
    ),
)
_STRONG = "(strongly|very|extremely|completely|totally)"
_WEAK = "(somewhat|slightly|rather|partly)"
_MIDDLE = "neutral|undecided|neither( .* n?or .*)?"
_DEGREES = ("slightly", "moderately", "very", "extremely")
# From the lowest answer to the highest, each a pattern.
_LISTED = (
    ("never", "rarely|seldom", "sometimes", "often", "always|very often"),
    ("never", "sometimes", "about half the time", "most of the time", "always"),
    (r"not( \w+)? at all( \w+)?", *(rf"{degree}( \w+)?" for degree in _DEGREES)),
    ("none at all", "a little", "a moderate amount", "a lot", "a great deal"),
    ("poor", "fair", "good", "very good", "excellent"),
    ("terrible|very poor", "poor", "average|fair", "good", "excellent|very good"),
    ("definitely not", "probably not", "might or might not", "probably yes", "definitely yes"),
    ("非常不同意", "不同意", "一般|中立", "同意", "非常同意"),
)


def _levels(words: Collection[str], answers: int) -> Iterator[tuple[str, ...]]:
    """Scales, the likelier first. A middle that many people never chose was not on offer."""
    has_middle = answers < 40 or any(
        re.fullmatch(f"{_MIDDLE}|teils.teils|weder noch", w) for w in words
    )

    def mirrored(low: list[str], middle: str, high: list[str]) -> tuple[str, ...]:
        return (*low, *([middle] if has_middle else []), *reversed(high))

    for steps in (
        [f"{_STRONG} {{0}}|{{0}} {_STRONG}", f"({_WEAK} )?{{0}}|{{0}} {_WEAK}"],
        [f"{_STRONG} {{0}}|{{0}} {_STRONG}", "(moderately )?{0}", f"{_WEAK} {{0}}|{{0}} {_WEAK}"],
    ):
        for low, high in _OPPOSITES:
            yield mirrored([s.format(low) for s in steps], _MIDDLE, [s.format(high) for s in steps])
    for verb in ("stimme", "trifft"):
        never, fully = (
            f"{verb} (gar|überhaupt) nicht zu",
            f"{verb} (völlig|voll|sehr|voll und ganz) zu",
        )
        middle = "teils.teils|weder noch|neutral"
        yield mirrored([never, f"{verb} (eher )?nicht zu"], middle, [fully, f"{verb} (eher )?zu"])
        against = [never, f"{verb} nicht zu", f"{verb} (eher nicht|weniger) zu"]
        towards = [fully, f"{verb} zu", f"{verb} eher zu"]
        yield mirrored(against, middle, towards)
        yield (*against, *reversed(towards))
    yield from _LISTED


def known_scale(
    labels: Collection[str], answers: int, *, whole: bool = False
) -> tuple[dict[str, int], int] | None:
    """Each label's number from 1, and the highest. `whole` says that no label is lacking."""
    words = {label: folded(label) for label in labels}
    for levels in _levels(words.values(), 99 if whole else answers) if len(labels) > 1 else ():
        numbers = {
            label: number
            for number, level in enumerate(levels, 1)
            for label, word in words.items()
            if re.fullmatch(level, word)
        }
        is_clear = len(numbers) == len(labels) == len(set(numbers.values()))
        if is_clear and (len(levels) == len(labels) or not whole):
            return numbers, len(levels)
    return None
