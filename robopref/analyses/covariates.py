"""Attributes and traits as numbers, or as the categories that a model adjusts for."""

from collections.abc import Sequence

from robopref.analyses.frame import Frame
from robopref.analyses.study import Kind, Name, Study, natural, number, some
from robopref.errors import RoboprefError
from robopref.privacy.personal import masked

MOST_CATEGORIES = 30


def covariate_names(study: Study, texts: Sequence[str], named: Sequence[Name]) -> list[Name]:
    names: list[Name] = []
    for text in texts:
        name = study.find(text)
        if name is None or name.kind is Kind.BUILT_IN:
            known = [each.text for each in study.names if each.kind is not Kind.BUILT_IN]
            raise RoboprefError(
                f"--covariate {text}: {study.dataset} has no such attribute or trait."
                + f" Choose one of {some(known, 40)}." * bool(known)
            )
        if name in (*named, *names):
            raise RoboprefError(f"--covariate {text}: it is named twice. Leave one out.")
        names.append(name)
    return names


def prepare_covariates(frame: Frame, names: Sequence[Name]) -> dict[Name, bool]:
    """Leaves out the answers that lack one, and says of each whether it is numeric."""
    are_numeric = {}
    for name in names:
        frame.drop_without(name)
        are_numeric[name] = keep_numbers(frame, name)
        frame.rows(f"delete from frame where {frame.column(name)} is null")
        ((n_values,),) = frame.rows(f"select count(distinct {frame.column(name)}) from frame")
        if not n_values:
            raise RoboprefError(f"--covariate {name.text}: no valid answer here has a value of it.")
        if not are_numeric[name] and n_values > MOST_CATEGORIES:
            raise RoboprefError(
                f"--covariate {name.text}: its {n_values:,} values are not all numbers, and at "
                f"most {MOST_CATEGORIES} count as categories. Recode them in dataset.yml."
            )
    return are_numeric


def keep_numbers(frame: Frame, name: Name) -> bool:
    """Whether most values are numbers and the rest are no answer, which then become blank.

    "Prefer not to say" is no answer. A text with a digit, such as "65+", is one, and to leave out
    those who gave it would cut off an end of the scale.
    """
    column = frame.column(name)
    key, units = "response_key", "responses"
    if name.kind in (Kind.PERSON, Kind.TRAIT):
        key, units = "participant_key", "people"
    query = f"select {column}, count(distinct {key}) from frame where {column} is not null"
    counts = dict(frame.rows(f"{query} group by 1"))
    texts = sorted((text for text in counts if number(text) is None), key=natural)
    n_texts, total = sum(counts[text] for text in texts), sum(counts.values())
    if 2 * n_texts > total or any(character.isdigit() for character in "".join(texts)):
        return False
    if texts:
        frame.rows(f"update frame set {column} = null where list_contains(?, {column})", texts)
        frame.study.notices.append(
            f"{n_texts:,} of {total:,} {units} have no number for {name.text}, and are left out: "
            f"{masked(some(texts, 3))}."
        )
    return True
