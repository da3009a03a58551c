"""How alike two people's answers are: the inner product of their residuals, C in the docs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from robopref.personalization.answer_arrays import Floats, Integers, ranges, starts

#: The work allowed for one permutation, in the units of `_work`: about 40 ms.
MOST_WORK = 5e6
#: A product of matrices narrower than this takes no less time.
_SMALLEST_PRODUCT = 20


@dataclass(frozen=True)
class Scenario:
    """Who answered, and each one's residual from each candidate's mean: 0 where not offered."""

    people: Integers
    residuals: Floats


class Likeness:
    """Responses are numbered scenario by scenario, and people from 0.

    A permutation is `holders`: for each response, the response whose person is taken to have
    given it. Figures by pair cover `pairs`, the pairs of people who share a scenario.
    """

    def __init__(self, scenarios: Sequence[Scenario]) -> None:
        self.scenarios = scenarios
        self.sizes, self.widths = np.array([each.residuals.shape for each in scenarios]).T
        self.scenario = np.repeat(np.arange(len(scenarios), dtype=np.int16), self.sizes)
        self.people, self.person = np.unique(
            np.concatenate([each.people for each in scenarios]), return_inverse=True
        )
        self.totals = np.concatenate([each.residuals.sum(axis=1) for each in scenarios])

        self._answered = np.zeros((len(self.people), len(scenarios)))
        self._answered[self.person, self.scenario] = 1
        # A candidate's residuals add up to 0, which fixes the mean product of two of them.
        squares = np.array([np.square(each.residuals).sum() for each in scenarios])
        self._mean_products = -squares / (self.sizes * (self.sizes - 1))

    @cached_property
    def pairs(self) -> Integers:
        return np.flatnonzero(np.triu(self._answered @ self._answered.T, 1))

    @cached_property
    def null_mean(self) -> Floats:
        """Each pair's C, averaged over all permutations."""
        means = (self._answered * self._mean_products) @ self._answered.T
        return np.asarray(means.ravel()[self.pairs])

    @cached_property
    def of(self) -> Callable[[Integers], Floats]:
        """Gives each pair's C under a permutation."""
        by_pairs, by_matrix = _work(self.sizes, self.widths, len(self.people))
        return self._by_pairs() if by_pairs[-1] < by_matrix[-1] else self._by_matrix()

    def shuffle(self, random: np.random.RandomState) -> Integers:
        """A permutation of the responses within each scenario."""
        order = random.permutation(len(self.scenario))
        return order[np.argsort(self.scenario[order], kind="stable")]

    def matrix(self) -> Floats:
        """C as observed, with a zero diagonal."""
        upper = np.zeros((len(self.people),) * 2)
        upper.flat[self.pairs] = self.of(np.arange(len(self.person)))
        return upper + upper.T

    def shared_tastes(self) -> Callable[[Integers], float]:
        """Gives Σ (C - its null mean)² / shared scenarios, over pairs, under a permutation."""
        width = self.widths.sum()
        if width <= len(self.people):
            forms, form_of = np.unique(self._answered, axis=0, return_inverse=True)
            if len(forms) * max(width, _SMALLEST_PRODUCT) <= len(self.people):
                return self._tastes_by_form(forms, form_of)
        weights = 1 / (self._answered @ self._answered.T).ravel()[self.pairs]
        return lambda holders: float(np.square(self.of(holders) - self.null_mean) @ weights)

    def weighted_by(self, people: Integers) -> Callable[[Floats], Floats]:
        """Gives Σ C_pq v_p v_q for each row v, which has a value for each of `people`."""
        if self.widths.sum() >= len(people):
            among = self.matrix()[np.ix_(people, people)]
            return lambda values: np.asarray((values @ among * values).sum(axis=1))
        # A questionnaire has fewer items than people, so C, which is people squared, is avoided.
        residuals = self._residuals()(np.arange(len(self.person)))[people]
        own = np.square(residuals).sum(axis=1)
        return lambda values: np.asarray(
            np.square(values @ residuals).sum(axis=1) - np.square(values) @ own
        )

    def _tastes_by_form(self, forms: Floats, form_of: Integers) -> Callable[[Integers], float]:
        """`shared_tastes` without a sum over pairs, for many people who got a few short forms.

        A form is a set of scenarios. All pairs from two forms have one weight and one null mean,
        and their Σ C² is the inner product of the two forms' Gram matrices.
        """
        n_shared = forms @ forms.T
        weights = np.divide(1, n_shared, out=np.zeros_like(n_shared), where=n_shared > 0)
        means = (forms * self._mean_products) @ forms.T
        members = [np.flatnonzero(form_of == form) for form in range(len(forms))]
        n_pairs = np.outer(np.bincount(form_of), np.bincount(form_of))
        own_weight, own_mean = weights[form_of, form_of], means[form_of, form_of]
        residuals_of = self._residuals()

        def tastes(holders: Integers) -> float:
            residuals = residuals_of(holders)
            blocks = [residuals[people] for people in members]
            grams = np.array([(block.T @ block).ravel() for block in blocks])
            sums = np.array([block.sum(axis=0) for block in blocks])
            squares = grams @ grams.T - 2 * means * (sums @ sums.T) + means * means * n_pairs
            # That counts each pair twice, and each person with themselves.
            own = np.square(np.einsum("ij,ij->i", residuals, residuals) - own_mean) @ own_weight
            return float((weights * squares).sum() - own) / 2

        return tastes

    def _residuals(self) -> Callable[[Integers], Floats]:
        """Gives people by candidates under a permutation, in one array that each call refills."""
        widths = self.widths
        values = np.concatenate([each.residuals.ravel() for each in self.scenarios])
        n_cells = widths[self.scenario]
        response = np.repeat(np.arange(len(self.person)), n_cells)
        column = ranges(starts(widths)[self.scenario], n_cells)
        residuals = np.zeros((len(self.people), widths.sum()))
        row_start = self.person * widths.sum()

        def filled(holders: Integers) -> Floats:
            # A scenario's people stay the same, so each permutation fills the same cells.
            residuals.ravel()[row_start[holders][response] + column] = values
            return residuals

        return filled

    def _by_matrix(self) -> Callable[[Integers], Floats]:
        """One matrix product, which suits people who answered much the same scenarios."""
        residuals_of = self._residuals()

        def products(holders: Integers) -> Floats:
            residuals = residuals_of(holders)
            return np.asarray((residuals @ residuals.T).ravel()[self.pairs])

        return products

    def _by_pairs(self) -> Callable[[Integers], Floats]:
        """A sum over pairs of responses, which suits a crowd whose members seldom meet."""
        upper = {size: np.array(np.triu_indices(size, 1)) for size in set(self.sizes)}
        first, second = np.hstack(
            [start + upper[n] for start, n in zip(starts(self.sizes), self.sizes, strict=True)]
        )
        values = np.concatenate(
            [(s.residuals @ s.residuals.T)[*upper[len(s.people)]] for s in self.scenarios]
        )
        n_people = len(self.people)
        n_later = np.bincount(first, minlength=len(self.person))
        numbers = np.zeros((n_people, n_people), np.int32)
        numbers.flat[self.pairs] = np.arange(len(self.pairs))
        pair_of = (numbers + numbers.T).ravel()

        def products(holders: Integers) -> Floats:
            person = self.person[holders].astype(np.int32)
            cells = np.repeat(person * n_people, n_later)
            cells += person.take(second)
            return np.asarray(np.bincount(pair_of.take(cells), values, len(self.pairs)), np.float64)

        return products


def affordable(sizes: Integers, widths: Integers, n_people: int) -> int:
    """How many of the scenarios, with so many responses and candidates each, `MOST_WORK` allows."""
    work = np.minimum(*_work(sizes, widths, n_people))
    return max(2, int(np.count_nonzero(work <= MOST_WORK)))


def _work(sizes: Integers, widths: Integers, n_people: int) -> tuple[Floats, Floats]:
    """The running cost of each way to sum, where a pair of responses costs 1, as measured."""
    return np.cumsum(sizes * (sizes - 1) / 2), np.cumsum(widths * (sizes + n_people**2 / 250))
