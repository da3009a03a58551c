"""The landed tables, once every role is filled, and the rules on their rows."""

from collections.abc import Mapping

from ...columns_file import OPEN
from ...landing import Landing
from ...problems import place_of, shown
from ...readers.sheets import Sheet
from ...roles import Roles
from ...rules import Rules, blank_missing
from .labels import Labels
from .layout import FILES, LABELS
from .offers import Offers
from .validity import Mask

_AI = ("export_id", "persona", "scenario_id", "candidate", *LABELS)
SCHEMAS = {
    "cases": ("scenario_id", "text"),
    "questions": ("scenario_id", "fold", "scenario_group"),
    "categories": ("candidate_id", "category"),
    "models": ("export_id", "model_name"),
    "human": ("participant_id", "scenario_id", "candidate", *LABELS),
    "validity": ("participant_id", "scenario_id", "code"),
    "ai": (*_AI, "reason"),
    "projection": _AI,
    "offers": ("scenario_id", "candidate_id", "position integer", "text"),
    "names": ("scenario_id", "candidate", "candidate_id"),
    "codes": ("side", "role", "code", "meaning"),
}
_MAY_BE_NA = {
    "cases": ("text",),
    "questions": ("fold", "scenario_group"),
    "categories": ("category",),
    "models": ("model_name",),
}
_ROLE_OF = {
    "scenario_id": "scenario",
    "participant_id": "participant",
    "candidate_id": "candidate",
    "export_id": "model",
    "scenario_group": "group",
}


def ask_for_aliases(ai: Roles, offers: Offers) -> None:
    names = offers.by_name()
    for name, line, row in ai.sheet.first_places(ai.landing.sql, ai["candidate"]):
        if name not in names:
            ai.columns.hint("The release's reproduce.py maps each Chinese name to its id.")
            cause = f"candidate {shown(name)} is no behaviour's name; give its id under `aliases`"
            ai.columns.ask(ai.sheet, place_of(line, row), cause, show_header=False)
            ai.columns.propose("aliases", name, OPEN)


def land_tables(
    landing: Landing,
    files: Mapping[str, Roles],
    offers: Offers,
    labels: Mapping[str, Labels],
    mask: Mask,
) -> None:
    role_of = _ROLE_OF | {"code": mask.role}
    for table, roles in files.items():
        as_columns = {column: role_of.get(column, column) for column in SCHEMAS[table]}
        if table == "ai":
            # It is too large to write a second time, so this is a view of the file as found.
            chosen = {column: roles.chosen.get(role) for column, role in as_columns.items()}
            landing.expose(table, roles.sheet, chosen, prose={"reason"})
        else:
            roles.expose(table, as_columns)
    for table, columns in _MAY_BE_NA.items():
        blank_missing(landing, table, *columns)
    landing.write("offers", offers.rows)
    names = (
        {"scenario_id": s, "candidate": n, "candidate_id": i} for (s, n), i in offers.ids.items()
    )
    landing.write("names", names)

    behaviours = sorted(set(offers.ids.values()))
    codes = [("validity", "valid", code, str(v).lower()) for code, v in mask.valid.items()]
    for side, read in labels.items():
        for role, meanings in read.meanings.items():
            for code, meant in meanings.items():
                # A preferred code lists the candidates that it marks: all, for a flag that is on.
                marked = behaviours if meant == "true" else meant.split("\n")
                codes += [
                    (side, role, code, m) for m in (marked if role == "preferred" else [meant])
                ]
    landing.write("codes", (dict(zip(SCHEMAS["codes"], code, strict=True)) for code in codes))
    _check_manifests(landing)
    landing.problems.stop_if_any()
    _check_judgments(landing, labels)
    landing.problems.stop_if_any()


def _check_manifests(landing: Landing) -> None:
    cases = Rules(landing, "cases").filled("scenario_id", "text").unique("scenario_id")
    cases.refers("questions", FILES["questions"], "scenario_id")
    questions = Rules(landing, "questions").filled("scenario_id", "fold").unique("scenario_id")
    questions.refers("cases", FILES["cases"], "scenario_id")
    Rules(landing, "categories").filled("candidate_id").unique("candidate_id")
    Rules(landing, "models").filled("export_id").unique("export_id")
    offers = Rules(landing, "offers").filled("candidate_id").unique("source_row", "candidate_id")
    offers.refers("categories", FILES["categories"], "candidate_id")


def _check_judgments(landing: Landing, labels: Mapping[str, Labels]) -> None:
    for side, respondent in (("human", ["participant_id"]), ("ai", ["export_id", "persona"])):
        response = [*respondent, "scenario_id"]
        rows = Rules(landing, side).filled(*response, "candidate")
        rows.refers("cases", FILES["cases"], "scenario_id")
        named = f"""(
            select {side}.*, candidate_id
            from {side} left join names using (scenario_id, candidate))"""
        Rules(landing, named, "scenario_id in (select scenario_id from cases)").refuse(
            "candidate_id is null and candidate is not null",
            ["candidate", "scenario_id"],
            lambda name, scenario: f"candidate {shown(name)} is not offered in {scenario}",
            "If it is another name for a behaviour, add it under `aliases` in columns.yml.",
        )
        Rules(landing, named, "candidate_id is not null").unique(*response, "candidate_id")
        if set(labels[side].meanings["preferred"].values()) - {"true", "false"}:
            _check_repeated_choice(landing, side, named, ", ".join(response))
    Rules(landing, "ai").refers("models", FILES["models"], "export_id")

    key = ("participant_id", "scenario_id")
    validity = (
        Rules(landing, "validity").filled(*key).unique(*key).refers("human", FILES["human"], *key)
    )
    validity.refuse(
        "code is null and '' not in (select code from codes where side = 'validity')",
        ["'the validity flag'"],
        "{} is blank".format,
    )
    Rules(landing, "human").refers("validity", FILES["validity"], *key)


def _check_repeated_choice(landing: Landing, side: str, named: str, response: str) -> None:
    """The candidate that a row calls preferred must have a row that says the same."""
    marks = f"""(
        select code as preferred, meaning as candidate_id from codes
        where side = '{side}' and role = 'preferred' and meaning != 'false')"""
    confirmed = f"(from {named} semi join {marks} using (preferred, candidate_id))"
    unconfirmed = f"(from {side} anti join {confirmed} using ({response}, preferred))"
    Rules(landing, unconfirmed).refuse(
        f"preferred in (select preferred from {marks})",
        ["preferred"],
        lambda name: f"the preferred candidate {shown(name)} is not offered, or its row disagrees",
    )
    # Where only the preferred rows are filled in, two of them may differ.
    mixed = f"""(
        select {response} from {side} group by all
        having min(preferred) != max(preferred) and count(preferred) > count(distinct preferred))"""
    Rules(landing, f"(from {confirmed} semi join {mixed} using ({response}))").refuse(
        "true",
        ["preferred"],
        lambda name: f"other rows of the response do not prefer {shown(name)}",
    )


def compare_projection(landing: Landing, ai: Roles, projection: Sheet) -> None:
    """Note the rows in which the two AI files differ, apart from `reason`."""
    chosen = {column: ai.chosen.get(_ROLE_OF.get(column, column)) for column in _AI}
    found = {c: projection.named(ai.sheet.header[at]) for c, at in chosen.items() if at is not None}
    if missing := [column for column, at in found.items() if not at]:
        landing.note_finding(
            "ai_files_differ", f"{projection.file} has no column for {', '.join(missing)}"
        )
        return
    landing.expose("projection", projection, {column: at[0] for column, at in found.items()})
    columns = ", ".join(found)
    sums = " union ".join(f"select sum(hash({columns})) from {t}" for t in ("ai", "projection"))
    if len(landing.query(sums)) == 1:
        return
    # One of them may have been saved again, with `TRUE` for `1`.
    plain = ", ".join(
        f"coalesce(landed.to_flag(coalesce({c}, '0'))::double::varchar, "
        f"landed.to_number({c})::varchar, lower({c}))"
        if c in LABELS
        else c
        for c in found
    )
    rows = " union all ".join(
        f"select hash({plain}) as h, {sign} as n, source_file, source_line from {table}"
        for table, sign in (("ai", 1), ("projection", -1))
    )
    for file, line in landing.query(f"""
        select source_file, source_line from ({rows})
        where h in (select h from ({rows}) group by h having sum(n) != 0)
        order by source_line, source_file limit 20"""):
        landing.note_finding("ai_files_differ", f"{file}, {place_of(line)}")
