"""An experiment's results, from one frame of people's valid answers.

Each function's parameters are also its command's options, and it gives its rows as a polars frame.
`where` is `{"name": value}`, with a list for several values, or the command's `"name=value"` texts.
What the command prints as a notice comes as a warning, and bad input raises `RoboprefError`.

The machinery is imported inside each function, so that `import robopref` stays instant.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec

from robopref.warehouse.opening import connect

if TYPE_CHECKING:
    import polars as pl

    from robopref.analyses.results import Result
    from robopref.analyses.study import Study, Where

Options = ParamSpec("Options")


def _as_frame(analysis: Callable[Options, Result]) -> Callable[Options, pl.DataFrame]:
    """The command unwraps the analysis, and prints its whole result."""

    @wraps(analysis)
    def for_python(*args: Options.args, **kwargs: Options.kwargs) -> pl.DataFrame:
        import polars as pl

        result = analysis(*args, **kwargs)
        for notice in result.notices:
            warnings.warn(notice, stacklevel=2)
        if result.data is not None:
            return result.data
        return pl.DataFrame(result.rows, schema=result.columns)

    return for_python


@contextmanager
def _opened(
    dataset: str, db: str | Path | None, task: str | None, where: Where, measure: str | None
) -> Iterator[Study]:
    from robopref.analyses.study import Study

    with connect(db) as warehouse:
        yield Study(warehouse, dataset, task, where, measure)


@_as_frame
def describe(
    dataset: str,
    by: str | Sequence[str] | None = None,
    db: str | Path | None = None,
    *,
    task: str | None = None,
    where: Where = None,
    measure: str | None = None,
    figure: str | Path | None = None,
    participants: bool = False,
) -> Result:
    """For each cell of the names in `by`: n, mean, SD, median and the 95% t interval over people.

    `figure` names a PDF, SVG or PNG file for the chart. `participants` gives the demographics
    and the flow in place of the cells.
    """
    from robopref.analyses.description import describe_study

    with _opened(dataset, db, task, where, measure) as study:
        return describe_study(
            study,
            _as_list(by),
            chart=None if figure is None else Path(figure),
            participants=participants,
        )


@_as_frame
def anova(
    dataset: str,
    by: str | Sequence[str],
    db: str | Path | None = None,
    *,
    task: str | None = None,
    where: Where = None,
    measure: str | None = None,
    ranks: bool = False,
    scenarios: str | None = None,
    covariate: str | Sequence[str] | None = None,
) -> Result:
    """Every main effect and interaction of the names in `by`, by ANOVA or from a mixed model.

    The design in the data chooses. With `ranks` and one name, the rank test that it requires.
    """
    from robopref.analyses.effects import analyse_effects

    with _opened(dataset, db, task, where, measure) as study:
        return analyse_effects(
            study, _as_list(by), ranks=ranks, scenarios=scenarios, covariates=_as_list(covariate)
        )


@_as_frame
def compare(
    dataset: str,
    by: str | Sequence[str],
    db: str | Path | None = None,
    *,
    task: str | None = None,
    per: str | Sequence[str] | None = None,
    measure: str | None = None,
    where: Where = None,
    scenarios: str | None = None,
    ranks: bool = False,
    covariate: str | Sequence[str] | None = None,
) -> Result:
    """Each pair of one name's levels, with its interval, p, corrections and effect size.

    `per` is `scenario`, `candidate` or both, for a row each in place of a pooled one. `scenarios`
    is `fixed`, which samples only people, or `sampled`. `covariate` names attributes or traits to
    adjust for.
    """
    from robopref.analyses.comparison import compare_groups

    with _opened(dataset, db, task, where, measure) as study:
        return compare_groups(
            study,
            _as_list(by),
            per=_as_list(per),
            scenarios=scenarios,
            ranks=ranks,
            covariates=_as_list(covariate),
        )


@_as_frame
def correlate(
    dataset: str,
    *variables: str | Sequence[str],
    db: str | Path | None = None,
    per: str = "person",
    ranks: bool = False,
    task: str | None = None,
    where: Where = None,
    measure: str | None = None,
) -> Result:
    """Pearson's correlation of each pair of variables, or with `ranks` Spearman's.

    A variable is a task, `task.candidate` or a numeric attribute. `per` is `person` or `scenario`.
    """
    from robopref.analyses.correlation import correlate_variables

    with _opened(dataset, db, task, where, measure) as study:
        return correlate_variables(
            study,
            [text for variable in variables for text in _as_list(variable)],
            per=per,
            ranks=ranks,
        )


@_as_frame
def tidy(
    dataset: str,
    file: str | Path | None = None,
    db: str | Path | None = None,
    *,
    task: str | None = None,
    where: Where = None,
    include_unlicensed: bool = False,
    include_personal: bool = False,
    long: bool = False,
    measure: str | None = None,
) -> Result:
    """A row for each person and scenario, with every factor, attribute, score and item.

    With `file`, it is also written as `.csv`, `.parquet` or `.sav`. With `long`, it has a row for
    each option too, and a column for each task's `measure`.
    """
    from robopref.analyses.tidy_files import write_tidy
    from robopref.analyses.wide import codebook, tidy_columns

    with _opened(dataset, db, task, where, measure) as study:
        columns = tidy_columns(
            study,
            include_unlicensed=include_unlicensed,
            include_personal=include_personal,
            long=long,
        )
    written = write_tidy(Path(file), columns) if file else columns
    return codebook(study, columns, written, file, long)


def _as_list(texts: str | Sequence[str] | None) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts or ())
