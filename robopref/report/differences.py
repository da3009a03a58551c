"""Whether conditions differ: the rows and sentences of `robopref compare`, from its own code."""

import shlex
from collections import defaultdict
from collections.abc import Iterator

from robopref.analyses import sentences
from robopref.analyses.comparison import compare_groups
from robopref.analyses.results import Result
from robopref.analyses.study import Study
from robopref.errors import RoboprefError
from robopref.report.figures import Chart, DotPlot, Section, View, estimate
from robopref.report.limits import MOST_ROWS, PAGE, first, pages
from robopref.report.means import Means, means_of
from robopref.report.series import PEOPLE
from robopref.report.source import Dataset, Record, Source
from robopref.report.words import count

#: With more, a factor is a list of stimuli, whose pairs nobody would read.
_MOST_LEVELS = 8
_COLUMNS = (
    *("task", "candidate_id", "group", "versus", "difference", "ci_low", "ci_high"),
    *("p_value", "p_holm", "g", "g_low", "g_high", "n", "versus_n", "test", "formula"),
)


def _differences(source: Source, dataset: Dataset) -> Iterator[View]:
    by_factor = defaultdict(list)
    for means in means_of(source, dataset):
        for grouping in means.factors:
            if means.has_shared_options and len(means.cells([grouping.name])) <= _MOST_LEVELS:
                by_factor[grouping.name].append(means)
    for factor, tasks in by_factor.items():
        having = [m for m in means_of(source, dataset) if factor in (f.name for f in m.factors)]
        if tasks == having and all(means.is_one_number for means in tasks):
            yield from _compared(tasks[0], factor, task=None, per_option=False)
            continue
        for means in tasks:
            # An option's id may be its wording, and a mean over unlike options says little.
            if means.is_one_number or not means.has_numbered_options:
                yield from _compared(means, factor, means.task.name, not means.is_one_number)


def _compared(means: Means, factor: str, task: str | None, per_option: bool) -> Iterator[View]:
    dataset = means.dataset.id
    per = ["candidate"] if per_option else []
    command = ["robopref", "compare", dataset, "--by", factor]
    command += ["--task", task] if task else []
    command += ["--per", *per] if per else []
    try:
        result = compare_groups(Study(means.source.connection, dataset, task), [factor], per=per)
    except RoboprefError:
        return
    notes, methods = list(result.notices), _methods(result)
    tested = [row for row in result.rows if row["p_value"] is not None and row["g"] is not None]
    for page, lot in pages(first(tested, 4 * MOST_ROWS, "comparisons", notes), MOST_ROWS // 2):
        rows = [estimate(_label(r), r, "g", PEOPLE, places=2, ends="g") for r in lot]
        yield View(
            {"By": factor, "Task": task or "", PAGE: page},
            DotPlot("Effect size g", "Comparison", rows, (-0.5, 0.5), (0,)),
            count((r[side] for r in lot for side in ("n", "versus_n")), "people a side"),
            " ".join(["Bars are 95% intervals.", *methods]),
            shlex.join(command),
            [{column: r[column] for column in _COLUMNS} for r in lot],
            notes,
            key=[f"{_label(r)}: {_sentence(r)}." for r in lot],
        )


def _label(row: Record) -> str:
    option = "" if row["candidate_id"] in (None, "self") else f" ({row['candidate_id']})"
    return f"{row['task']}{option}, {row['group']} − {row['versus']}"


def _sentence(row: Record) -> str:
    corrected = sentences.p_value(row["p_holm"], "Holm's p")
    return f"{sentences.comparison(row)}; {corrected}".replace("*", "")


def _methods(result: Result) -> list[str]:
    """Each method once, in the words of the command."""
    said = (sentence for table in result.tables() for sentence in table.methods)
    return list(dict.fromkeys(s.numbers.replace("*", "") for s in said if s.subject == "Methods"))


SECTION = Section(
    "differences",
    "Differences",
    "Do the conditions differ?",
    "Right of zero, the first condition has the higher mean. The design chooses the test, and a "
    "sentence for a paper stands under the chart.",
    [Chart("differences", "Differences between conditions", _differences, is_wide=True)],
)
