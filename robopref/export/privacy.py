"""Keeping what could identify a study's participants out of an export."""

from robopref.credits import credits
from robopref.export.contents import Contents
from robopref.personal import looks_personal
from robopref.quoting import literal


def screen(contents: Contents, *, has_attributes: bool, include_personal: bool) -> None:
    """Hide personal attributes from every later query, and name those that are published."""
    known = credits(contents.warehouse)
    hidden = []
    for study in (dataset for dataset in contents.datasets if not known[dataset].is_built_in):
        _warn_of_ids(contents, study)
        if has_attributes:
            hidden += [(study, name) for name in _withheld(contents, study, include_personal)]
    if hidden:
        pairs = ", ".join(f"({literal(study)}, {literal(name)})" for study, name in hidden)
        studies = ", ".join(literal(study) for study, _ in hidden)
        # A temporary view comes before the table of its name.
        contents.warehouse.execute(f"""
            create temp view participant_attributes as
            from warehouse.main.participant_attributes
            anti join (values {pairs}) as hidden (dataset, attribute) using (dataset, attribute);

            -- This check quotes words of a file, which may be people's names.
            create temp view checks as
            select * replace (
                if(dataset in ({studies}) and check_name = 'guessed_encoding', 'withheld', observed)
                as observed
            )
            from warehouse.main.checks""")


def _withheld(contents: Contents, study: str, include_personal: bool) -> list[str]:
    attributes = contents.records(
        "select attribute, list(distinct value order by value) as values "
        "from participant_attributes where dataset = ? group by all order by 1",
        study,
    )
    reasons = {row["attribute"]: looks_personal(**row) for row in attributes}
    personal = {name: reason for name, reason in reasons.items() if reason}
    withheld = [] if include_personal else list(personal)
    if published := [name for name in reasons if name not in withheld]:
        contents.notes.append(f"{study}: publishes the attributes {', '.join(published)}.")
    if personal:
        listed = ", ".join(f"{name} (by {reason})" for name, reason in personal.items())
        contents.notes.append(
            f"{study}: these look personal, and are in the export: {listed}."
            if include_personal
            else f"{study}: left out, as they look personal: {listed}. "
            "To keep them, pass --include-personal."
        )
    return withheld


def _warn_of_ids(contents: Contents, study: str) -> None:
    ids = contents.records(
        "select participant_id from participants where dataset = ? order by 1", study
    )
    if reason := looks_personal("", (row["participant_id"] for row in ids)):
        contents.notes.append(
            f"{study}: its participant ids are in the export, and hold {reason}. "
            "Replace them in the study's files before you pass it on."
        )
