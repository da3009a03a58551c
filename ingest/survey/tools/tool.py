"""What there is to know about a survey tool's export. The reader and `robopref init` both ask."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from ...values import canonical

Names = Sequence[str]


@dataclass(frozen=True)
class Status:
    """A column in which a tool marks the rows that are nobody's real answers."""

    #: What it says of them: one of `TOOL_STATUSES` in `robopref.warehouse.flow`.
    name: str
    column: str
    #: The cells that mark a row, in lower case.
    cells: tuple[str, ...]
    #: The columns that it speaks of, where that is not the whole row.
    covers: Names = ()
    #: Every code that the tool writes there. A column with another number is the study's own.
    codes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Finish:
    """A column that says who reached the end. Whether the others count is the study's choice."""

    #: The name of the `require` rule that a draft suggests.
    rule: str
    #: A pattern for its name, as for `Tool.own`.
    column: str
    #: The cells, in lower case, of those who did not finish. With none, theirs is blank.
    unfinished: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tool:
    name: str
    #: Whether an export with these columns is this tool's.
    wrote: Callable[[Names], bool]
    #: The columns that the tool adds, which hold no answer. R and SPSS respell their names, so
    #: the pattern is for a name in lower case and without its spaces and punctuation.
    own: str
    #: A pattern, for names as they are, for the columns that it adds to a question's.
    added: str | None = None
    statuses: Callable[[Names], list[Status]] = lambda names: []
    finish: Finish | None = None
    #: A pattern for the columns that can hold an answer, where the tool names them all alike.
    answers: str | None = None
    #: A pattern for the columns that are check boxes, whatever their cells look like.
    boxes: str | None = None
    #: A pattern for the column of text that stands for the box "Other". Its group is what the
    #: names of the question's other boxes start with.
    other_box: str | None = None
    #: What a ranking has a column for.
    ranks_by: Literal["option", "place"] | None = None
    rows_are_trials: bool = False
    #: Whether a column without a question's wording holds what the survey assigned to a person.
    embeds_data: bool = False
    #: Whether its first column says whose a row is, whatever the column is called.
    starts_with_person: bool = False
    #: Its columns that say whose a row is, the best first, as patterns like `own`.
    person: tuple[str, ...] = ()
    #: Its own columns that tell one person's rows apart.
    occasions: tuple[str, ...] = ()
    #: The column that says what kind of question a trial was.
    trial_kind: str | None = None
    #: What it writes for no answer.
    blanks: tuple[str, ...] = ()
    #: What a researcher should know about its numbers.
    numbering: str | None = None

    def owns(self, column: str) -> bool:
        name = re.sub(r"#\d+$", "", column)
        is_added = self.added is not None and re.fullmatch(self.added, name, re.DOTALL)
        return bool(is_added or re.fullmatch(self.own, canonical(name)))


def named(names: Names, pattern: str) -> list[str]:
    """The columns whose names match, once in lower case and without spaces and punctuation."""
    return [name for name in names if re.fullmatch(pattern, canonical(name))]


def shaped(names: Names, pattern: str) -> bool:
    """Whether some name matches as it is."""
    return any(re.fullmatch(pattern, name) for name in names)
