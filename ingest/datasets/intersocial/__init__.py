"""InterSocialBench, whose column names and codes are unknown and so are resolved by role."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ...columns_file import ColumnsFile
from ...landing import Landing
from ...problems import InputError, Problem, refusal
from ...readers.sheets import Sheet
from ...roles import Roles, Unsettled, known_names
from ...wording_fields import note_unread_columns
from . import keys, landed_rows, observations, scenarios
from .checksums import compare_checksums
from .labels import Labels
from .landed_rows import SCHEMAS
from .layout import AI_FULL, AI_PROJECTION, CANDIDATE_FIELDS, CODED, FILES, SECTIONS
from .offers import candidate_columns, listed_values, read_offers
from .texts import fill_text
from .validity import likeliest_mask, read_mask

__all__ = ["SCHEMAS", "land"]


def land(landing: Landing) -> None:
    ai_file = AI_PROJECTION if landing.has(AI_PROJECTION) and not landing.has(AI_FULL) else AI_FULL
    landing.require(*FILES.values(), ai_file)
    columns = ColumnsFile(landing, SECTIONS | CANDIDATE_FIELDS, CODED)
    # The release is Chinese, and this is how Excel saves there.
    landing.encoding = landing.encoding or "gb18030"
    files, projection = _read(landing, columns, FILES | {"ai": ai_file})
    try:
        _resolve(landing, files, projection)
    except Unsettled:
        columns.stop_if_open()
        cause = "a role that the build needs is left blank"
        raise refusal(columns.file, None, cause, "Name its column, or remove that line.") from None
    columns.stop_if_open()
    if projection:
        landed_rows.compare_projection(landing, files["ai"], projection)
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
                roles[section] = Roles(landing, columns, section, file, flatten=True)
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
    for roles in (human, ai):
        roles.fill_among("scenario", set(cases.values("scenario")), "the case manifest's ids")
    for roles in (human, ai):
        with suppress(Unsettled):
            keys.fill_candidate(roles, listed | keys.all_values(categories))
    with suppress(Unsettled):
        keys.fill_models(ai, models)
        keys.fill_respondent(ai, "persona", ["model", "scenario", "candidate"])
    with suppress(Unsettled):
        observations.borrow_participant(human, validity)
        keys.fill_respondent(human, "participant", ["scenario", "candidate"])
        observations.fill_key(validity, human)
    offers = read_offers(cases, questions, categories, human, ai_values)
    fill_text(cases, candidate_columns(cases))

    people = first_mask = mask = None
    with suppress(Unsettled):
        first_mask = likeliest_mask(validity)
    with suppress(Unsettled):
        people = Labels(human, ["participant", "scenario"], offers, first_mask)
        people.read()
        # A blank label column would otherwise look like a fault of the mask.
        landing.problems.stop_if_any()
        if people.meanings.keys() & {"verdict", "unfit"}:
            mask = read_mask(validity, people.recomputed_mask())
    machines = Labels(ai, ["model", "persona", "scenario"], offers, precedent=people)
    with suppress(Unsettled):
        machines.read()
    keys.fill_reason(ai, set(projection.header) if projection else None)
    landed_rows.ask_for_aliases(ai, offers)
    ai.columns.stop_if_open()
    if not (people and mask and machines.meanings.keys() & {"verdict", "unfit"}):
        raise Unsettled
    for roles in (questions, categories, models, human, validity, ai):
        note_unread_columns(roles)
    landed_rows.land_tables(landing, files, offers, {"human": people, "ai": machines}, mask)
