"""The linear model that a design calls for: its fixed columns and its random intercepts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from robopref.analyses.design import Design
from robopref.analyses.observations import (
    Floats,
    Ints,
    Observations,
    Unanalysable,
    Variable,
    count,
    crossed,
    determines,
    subsets_of,
    value_of_each,
)
from robopref.analyses.sentences import listed

MOST_ROWS, MOST_COLUMNS, MOST_ENTRIES = 300_000, 300, 20_000_000
#: A fit's time grows with the cube of the fewer of people's and scenarios' random effects.
MOST_CROSSED = 2_500
_NARROW = "Narrow it with --where"


@dataclass(frozen=True)
class RandomTerm:
    #: Or else of the scenario group.
    is_of_people: bool
    by: tuple[Variable, ...]
    codes: Ints


@dataclass(frozen=True)
class Model:
    rows: Observations
    #: One for each named cell, and then centred ones. So the first estimates are adjusted means.
    columns: Floats
    n_cells: int
    #: The other factors and the covariates.
    adjusted: list[Variable]
    #: The other factors that are left out, since the named variables would be lost in them.
    aliased: list[Variable]
    random: list[RandomTerm]

    @property
    def test(self) -> str:
        return "mixed_model" if self.random else "regression"

    @property
    def samples_scenarios(self) -> bool:
        return any(not term.is_of_people for term in self.random)


def model_of(design: Design) -> Model:
    rows = design.rows
    if len(rows.values) > MOST_ROWS:
        raise Unanalysable(
            f"a model would have {len(rows.values):,} rows, and at most {MOST_ROWS:,} are fitted. "
            + _NARROW
            + ", or add `--scenarios fixed`" * design.is_sampled
        )
    cells = rows.crossed(rows.named)
    if determines(cells, rows.people):
        raise Unanalysable("no level has two people, so nothing shows how people vary")
    columns, adjusted, aliased = _fixed(rows, cells, design.others)
    if columns.shape[1] >= len(rows.values):
        raise Unanalysable(
            f"its {len(rows.values):,} rows are too few for a model with {columns.shape[1]:,} "
            "coefficients"
        )
    random = _random(rows, columns, design.is_sampled)
    return Model(rows, columns, count(cells), adjusted, aliased, random)


def _fixed(
    rows: Observations, cells: Ints, others: list[Variable]
) -> tuple[Floats, list[Variable], list[Variable]]:
    _check_size(rows, count(cells))
    named, ones = np.eye(count(cells))[cells], np.ones((len(cells), 1))
    further: Floats = np.empty((len(cells), 0))
    covariates, factors, aliased = list[Variable](), list[Variable](), list[Variable]()
    for at, variable in enumerate([*rows.covariates, *others]):
        is_covariate = at < len(rows.covariates)
        # Told without columns, of which thousands of scenarios would have too many.
        is_aliased = not variable.is_numeric and any(
            determines(variable.codes, each.codes) for each in rows.named
        )
        if not is_aliased:
            n_new = 1 if variable.is_numeric else len(variable.levels) - 1
            _check_size(rows, named.shape[1] + further.shape[1] + n_new)
            whole = _coded(variable)
            new = whole[:, _independent(np.hstack([ones, further]), whole)]
            is_aliased = len(_independent(np.hstack([named, further]), new)) < new.shape[1]
        if is_covariate and (is_aliased or not new.size):
            raise Unanalysable(
                f"the covariate {variable.name.text} is aliased: it does not vary apart from "
                f"{listed([each.name.text for each in (*rows.named, *covariates)] or ['people'])}. "
                "Leave it out"
            )
        if is_aliased:
            aliased.append(variable)
        elif new.size:
            # Levels cannot weigh alike where another factor already holds some of their contrasts.
            further = np.hstack([further, new if new.shape == whole.shape else new - new.mean(0)])
            (covariates if is_covariate else factors).append(variable)
    return np.hstack([named, further]), [*factors, *covariates], aliased


def _check_size(rows: Observations, n_columns: int) -> None:
    most = min(MOST_COLUMNS, MOST_ENTRIES // len(rows.values))
    if n_columns > most:
        raise Unanalysable(
            f"a model would have {n_columns:,} coefficients or more, and at most {most:,} are "
            f"fitted on {len(rows.values):,} rows. {_NARROW}"
        )


def _coded(variable: Variable) -> Floats:
    """A number is centred and scaled, and levels get sum contrasts."""
    if not variable.is_numeric:
        return sum_contrasts(len(variable.levels))[variable.codes]
    numbers = np.array(list(map(float, variable.levels)))[variable.codes, None]
    centred: Floats = numbers - numbers.mean()
    return centred / float(numbers.std()) if np.ptp(numbers) else np.zeros_like(centred)


def sum_contrasts(n_levels: int) -> Floats:
    return np.vstack([np.eye(n_levels - 1), -np.ones(n_levels - 1)])


def _independent(kept: Floats, new: Floats) -> list[int]:
    """The places of as many new columns as add something to the kept ones."""
    from scipy import linalg

    if not new.size:
        return []
    shared = kept.T @ new
    rest = new.T @ new - shared.T @ np.linalg.solve(kept.T @ kept, shared)
    triangle, order = linalg.qr(rest, mode="r", pivoting=True)
    return sorted(order[np.abs(np.diag(triangle)) > 1e-9 * len(new)].tolist())


def _random(rows: Observations, columns: Floats, is_sampled: bool) -> list[RandomTerm]:
    terms: list[RandomTerm] = []
    for term in _candidates(rows, is_sampled):
        n_levels = count(term.codes)
        is_repeat = any(
            count(other.codes) == n_levels and determines(other.codes, term.codes)
            for other in terms
        )
        if n_levels == len(rows.values) or is_repeat:
            continue
        if n_levels > columns.shape[1] or _independent(columns, np.eye(n_levels)[term.codes]):
            terms.append(term)
        elif term.is_of_people:
            raise Unanalysable("it has too few people to show how people vary within a cell")
    n_effects = [
        sum(_n_spanning(term.codes, other) for term in terms if term.is_of_people == is_of_people)
        for is_of_people, other in ((True, rows.group.codes), (False, rows.people))
    ]
    if min(n_effects) > MOST_CROSSED:
        raise Unanalysable(
            f"a model would cross {n_effects[0]:,} random effects of people with {n_effects[1]:,} "
            f"of scenarios, and the fewer may be {MOST_CROSSED:,}. {_NARROW}"
        )
    return terms


def _n_spanning(levels: Ints, units: Ints) -> int:
    """The levels with several units. A scenario that one person saw is nested, which is cheap."""
    return len(np.unique(levels[value_of_each(levels, units)[levels] != units]))


def _candidates(rows: Observations, is_sampled: bool) -> Iterator[RandomTerm]:
    """Each unit, and the unit by each named term that varies within it."""
    units = {True: rows.people} | ({False: rows.group.codes} if is_sampled else {})
    for is_of_people, unit in units.items():
        within = [variable for variable in rows.named if not determines(unit, variable.codes)]
        for by in subsets_of(within):
            yield RandomTerm(is_of_people, by, crossed(unit, *(each.codes for each in by)))
