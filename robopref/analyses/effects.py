"""`anova`: every main effect and interaction of some names, or one name's rank test."""

from collections.abc import Sequence
from functools import partial

from robopref.analyses import in_r, sentences
from robopref.analyses.cells import frame_of_cells, note_pooling
from robopref.analyses.covariates import covariate_names, prepare_covariates
from robopref.analyses.design import Design, analyse_each, check_scenarios, design_of
from robopref.analyses.effect_tables import effect_table
from robopref.analyses.frame import Frame
from robopref.analyses.layout import Layout, layout_of, require_every_cell
from robopref.analyses.mixed_model import fit, type_3_contrasts
from robopref.analyses.model_terms import Model, model_of
from robopref.analyses.observations import Unanalysable, observations_of, subsets_of
from robopref.analyses.options import Scenarios
from robopref.analyses.outcomes import reaches_items
from robopref.analyses.pair_tests import are_rivals, pairs_of
from robopref.analyses.results import Result, Row, Table
from robopref.analyses.study import CANDIDATE, Name, Study, some
from robopref.analyses.variance import analyse_variance, f_test
from robopref.errors import RoboprefError

_COLUMNS: dict[str, type] = (
    dict.fromkeys(("dataset", "task", "measure", "effect", "test"), str)
    | {"statistic": float, "df": int, "df_error": float}
    | dict.fromkeys(("epsilon", "p_value", "p_uncorrected"), float)
    | {"effect_size": float, "generalized_eta2": float, "n": int}
    | dict.fromkeys(("design", "scenarios", "formula"), str)
)
#: Past this ratio of group sizes, the reader has to know that type III weighs them alike.
_LOPSIDED = 4


def analyse_effects(
    study: Study,
    by: Sequence[str],
    *,
    ranks: bool = False,
    scenarios: str | None = None,
    covariates: Sequence[str] = (),
) -> Result:
    names = study.groupings(by)
    if not names:
        raise RoboprefError("anova needs a name after --by, such as a factor.")
    if ranks and len(names) > 1:
        raise RoboprefError(
            "--ranks tests one name. Give one --by, and hold the others still with --where."
        )
    check_scenarios(scenarios, ranks)
    adjusted = covariate_names(study, covariates, names)
    frame = frame_of_cells(study, names, adjusted)
    observed = observations_of(frame, names, prepare_covariates(frame, adjusted))
    designs = [design_of(frame, rows, scenarios) for rows in observed]
    tested = analyse_each(frame, designs, partial(_effects, frame, ranks=ranks), ranks=ranks)
    frame.outcomes = [design.rows.outcome for design, _ in tested]
    note_pooling(frame, names)
    rows = [row for _, (its_rows, _) in tested for row in its_rows]
    if untested := [f"{r['effect']} in {r['task']}" for r in rows if r["p_value"] is None]:
        study.notices.append(f"No test of {some(untested)}: people do not vary in it.")

    def tables() -> list[Table]:
        return [effect_table(frame, design, *found) for design, found in tested]

    return Result(_COLUMNS, rows, tables, study.is_synthetic, study.notices)


def _effects(frame: Frame, design: Design, ranks: bool) -> tuple[list[Row], Layout | Model]:
    observed = design.rows
    names, outcome = [variable.name for variable in observed.named], observed.outcome
    has_candidate = reaches_items(names) or len(frame.kept.get(CANDIDATE, ())) == 1
    if outcome.needs_candidate and not has_candidate:
        raise Unanalysable(
            "a rank or a share is always for a candidate. "
            "Add `--by candidate`, or `--where candidate=ID`"
        )
    require_every_cell(observed)
    start = dict.fromkeys(_COLUMNS) | {"dataset": frame.study.dataset, "task": outcome.task}
    start |= {"measure": str(outcome.measure), "scenarios": str(Scenarios.fixed)}
    if design.reasons:
        rows, model = _rival_rows(design) if are_rivals(design) else _model_rows(design)
        start |= {"test": model.test, "formula": in_r.formula(frame, model)}
        if model.samples_scenarios:
            start["scenarios"] = str(Scenarios.sampled)
        return [start | row | {"n": model.rows.n_people} for row in rows], model
    layout = layout_of(design)
    sizes = layout.group_sizes()
    if max(sizes.values()) == 1:
        raise Unanalysable("no group has two people, so nothing shows how people vary")
    smallest = min(sizes, key=lambda group: sizes[group])
    if len(names) > 1 and _LOPSIDED * sizes[smallest] < max(sizes.values()):
        design.notices.append(
            f"the group where {smallest} has n = {sizes[smallest]:,}, and weighs as much in a "
            f"main effect as the one with n = {max(sizes.values()):,}. --where can leave it out"
        )
    rows = [_rank_row(frame, design, layout)] if ranks else _f_rows(names, layout)
    return [start | row | {"n": len(layout.means)} for row in rows], layout


def _model_rows(design: Design) -> tuple[list[Row], Model]:
    model, named = model_of(design), design.rows.named
    fitted, rows = fit(model), []
    for places in filter(None, subsets_of(range(len(named)))):
        contrasts = type_3_contrasts(model, places)
        f, df_error = fitted.f_test(contrasts)
        kinds = {"within" if design.rows.is_within(named[at]) else "between" for at in places}
        row = {"effect": ":".join(named[at].name.text for at in places)}
        row["design"] = kinds.pop() if len(kinds) == 1 else "mixed"
        rows.append(row | f_test(f, len(contrasts), df_error))
    return rows, model


def _rival_rows(design: Design) -> tuple[list[Row], Model]:
    name, *others = design.rows.named
    if others or len(name.levels) > 2:
        raise Unanalysable(
            "one option's gain is another's loss, which a mixed model cannot hold, and a model is "
            f"needed since {sentences.listed(design.reasons)}. `robopref compare --by candidate` "
            "tests the options in pairs, and `--where candidate=ID` tests other names for one"
            + ". If the scenarios were designed, add `--scenarios fixed`"
            * design.is_sampled
        )
    (pair,) = pairs_of(design)
    assert pair.model
    row = {"effect": name.name.text, "design": "within"}
    return [row | f_test(pair.row["statistic"] ** 2, 1, pair.row["df"])], pair.model


def _f_rows(names: list[Name], layout: Layout) -> list[Row]:
    rows = {}
    for between, within, row in analyse_variance(
        layout.means,
        layout.groups,
        [len(variable.levels) for variable in layout.between],
        [len(variable.levels) for variable in layout.within],
    ):
        variables = [layout.between[at] for at in between] + [layout.within[at] for at in within]
        places = tuple(sorted(names.index(each.name) for each in variables))
        kind = "mixed" if between and within else "within" if within else "between"
        effect = ":".join(names[at].text for at in places)
        rows[places] = row | {"effect": effect, "test": "F", "design": kind}
    return [rows[places] for places in sorted(rows, key=lambda places: (len(places), places))]


def _rank_row(frame: Frame, design: Design, layout: Layout) -> Row:
    # Imported here, since it takes as long to load as the rest of the command does to run.
    from robopref.analyses.rank_tests import rank_test

    name, samples = design.rows.named[0].name, layout.samples()
    levels = sorted(samples, key=frame.order(name, design.rows.outcome.task))
    test = rank_test([samples[level] for level in levels], is_within=bool(layout.within))
    kind = "within" if layout.within else "between"
    return test | {"effect": name.text, "p_uncorrected": test["p_value"], "design": kind}
