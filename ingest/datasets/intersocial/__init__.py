"""InterSocialBench, whose column names and codes are unknown and so are resolved by role."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ...columns_file import ColumnsFile
from ...landing import Landing
from ...problems import InputError, Problem, refusal
from ...readers.sheets import Sheet
from ...roles import Roles, Unsettled, known_names
from . import keys, scenarios, tables
from .checksums import compare_checksums
from .files import (
    AI_FULL,
    AI_PROJECTION,
    CODED,
    FILES,
    SECTIONS,
)
from .labels import Labels
from .offers import listed_values, read_offers
from .tables import SCHEMAS
from .validity import read_mask

__all__ = ["SCHEMAS", "land"]


def land(landing: Landing) -> None:
    ai_file = AI_PROJECTION if landing.has(AI_PROJECTION) and not landing.has(AI_FULL) else AI_FULL
    landing.require(*FILES.values(), ai_file)
    columns = ColumnsFile(landing, SECTIONS, CODED)
    files, projection = _read(landing, columns, FILES | {"ai": ai_file})
    try:
        _resolve(landing, files, projection)
    except Unsettled:
        columns.stop_if_open()
        cause = "a role that the build needs is left blank"
        raise refusal(columns.file, None, cause, "Name its column, or remove that line.") from None
    columns.stop_if_open()
    if projection:
        tables.compare_projection(landing, files["ai"], projection)
    compare_checksums(landing)


def _read(
    landing: Landing, columns: ColumnsFile, files: dict[str, str]
) -> tuple[dict[str, Roles], Sheet | None]:
    roles = {}
    problems: list[Problem] = []
    with ThreadPoolExecutor(1) as pool:
        beside = None
        if files["ai"] == AI_FULL and landing.has(AI_PROJECTION):
            beside = pool.submit(landing.sheet, AI_PROJECTION, known_names(SECTIONS["ai"]))
        for section, file in files.items():
            try:
                roles[section] = Roles.of(landing, columns, section, file, flatten=True)
            except InputError as error:
                problems += error.problems
    if problems:
        raise InputError(*problems)
    return roles, beside.result() if beside else None


def _resolve(landing: Landing, files: dict[str, Roles], projection: Sheet | None) -> None:
    """Each step that hangs on an open question is passed over, so that the rest can ask theirs."""
    cases, questions, categories, models, human, validity, ai = map(files.__getitem__, SECTIONS)
    human.fill_from_card(scenario="case_id", candidate="mode_id")
    ai.fill_from_card(scenario="question_id", reason="reason")
    human_values, ai_values = keys.all_values(human), keys.all_values(ai)
    listed = listed_values(cases, questions)

    scenarios.fill_cases(cases, human_values)
    scenarios.fill_categories(categories, listed | human_values | ai_values)
    with suppress(Unsettled):
        scenarios.fill_questions(questions, cases)
    for roles in (human, validity, ai):
        roles.fill_among("scenario", set(cases.values("scenario")), "the case manifest's ids")
    for roles in (human, ai):
        with suppress(Unsettled):
            keys.fill_candidate(roles, listed | keys.all_values(categories))
    with suppress(Unsettled):
        keys.fill_models(ai, models)
        keys.fill_respondent(ai, "persona", ["model", "scenario", "candidate"])
    with suppress(Unsettled):
        keys.fill_respondent(human, "participant", ["scenario", "candidate"])
        validity.fill_among("participant", set(human.values("participant")), "the people's ids")
    offers = read_offers(cases, questions, categories, human, ai_values)

    people = mask = None
    with suppress(Unsettled):
        mask = read_mask(validity)
    with suppress(Unsettled):
        people = Labels(
            human, ["participant", "scenario"], offers, mask.responses() if mask else None
        )
        people.read()
    machines = Labels(ai, ["model", "persona", "scenario"], offers, precedent=people)
    with suppress(Unsettled):
        machines.read()
    keys.fill_reason(ai, set(projection.header) if projection else None)
    tables.ask_for_aliases(ai, offers)
    if not (people and mask and people.meanings.keys() & {"verdict", "unfit"}):
        raise Unsettled
    is_valid = mask.prove(people.recomputed_mask())
    ai.columns.stop_if_open()
    if not machines.meanings.keys() & {"verdict", "unfit"}:
        raise Unsettled
    tables.land_tables(
        landing, files, offers, {"human": people, "ai": machines}, mask.role, is_valid
    )
