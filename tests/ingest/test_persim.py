"""PerSim: its other shapes, and what is refused."""

import json

import pytest

from robopref.checks.suites import run_suites
from staging import contents, edit, edit_each, land, read_rows

PERSIM = "persim_sft_source_raw.jsonl"
NAMES = {
    name[0]: name
    for name in ("Openness", "Conscientiousness", "Extraversion", "Agreeableness", "Neuroticism")
}


def bfi(record):
    given = record["bfi10_responses"]
    return list(given.values()) if isinstance(given, dict) else given


def with_blank_items(record):
    for answers in record["placement"].values():
        answers["rooms_ranked"] = ["", *answers["rooms_ranked"], None]
        answers["cooc_ranked"].insert(1, " ")
    return record


def rigidity(record, spell):
    placed = {k: v | {"rigidity": spell(v["rigidity"])} for k, v in record["placement"].items()}
    return record | {"placement": placed}


@pytest.mark.parametrize(
    "change",
    [
        lambda r: (
            r
            | {
                "bfi10_responses": {
                    f"bfi10_{i}": v for i, v in sorted(enumerate(bfi(r), 1), key=str)
                }
            }
        ),
        lambda r: (
            r | {"bfi10_responses": [{"item": i, "response": str(v)} for i, v in enumerate(bfi(r))]}
        ),
        lambda r: r | {"big5_vector": {NAMES[k]: v for k, v in r["big5_vector"].items()}},
        lambda r: r | {"placement": [{"object": k} | v for k, v in r["placement"].items()]},
        lambda r: r | {"attention_check_passed": "yes" if r["attention_check_passed"] else 0},
        lambda r: (
            {k.upper(): f" {v} " if isinstance(v, str) else v for k, v in r.items()} | {"x": 1}
        ),
        lambda r: (
            r | {"attention_check_passed": "Passed" if r["attention_check_passed"] else "FAIL"}
        ),
        with_blank_items,
        lambda r: rigidity(r, float),
        lambda r: rigidity(r, str),
    ],
)
@pytest.mark.slow
def test_persim_shapes_give_the_same_tables(change, release, staged, clean):
    edit_each((root := release("persim")) / PERSIM, change)
    assert contents(staged(root)) == clean("persim")


def test_an_array_for_lines(release, staged, clean):
    path = release("persim") / PERSIM
    path.write_text(json.dumps(read_rows(path), indent=2), "utf-8-sig")
    assert contents(staged(path.parent)) == clean("persim")


def test_persim_keeps_late_keys_empty_lists_and_failed_checks(release, staged):
    def change(records):
        records[150]["demographics"]["pets"] = "None"
        records[0] |= {"attention_check_passed": True}
        records[0]["placement"]["mug"] |= {"rooms_ranked": [], "cooc_ranked": ["cs__Tea", "TEA"]}
        records[1] |= {"attention_check_passed": False}

    edit((root := release("persim")) / PERSIM, change)
    db = staged(root)
    pets = "select value from participant_attributes where attribute = 'pets'"
    assert db.execute(pets).fetchall() == [("None",)]
    assert db.execute("""
        select participant_id, status, exclusion_reason, source_value
        from responses join participants using (participant_key) join scenarios using (scenario_key)
        where scenario_id = 'mug' and task != 'rigidity' and participant_id = 'P001' order by task
    """).fetchall() == [
        ("P001", "answered", None, '["cs__Tea", "TEA"]'),
        ("P001", "empty", "empty_response", "[]"),
    ]
    assert db.execute("""
        select exclusion_reason, count(*) from responses join participants using (participant_key)
        where participant_id = 'P002' group by all
    """).fetchall() == [("failed_attention_check", 45)]


@pytest.mark.slow
def test_persim_nulls_are_unknown_or_empty(release, staged, tmp_path):
    def change(records):
        records[0] |= {"attention_check_passed": None}
        records[0]["placement"]["mug"] |= {"rooms_ranked": None, "cooc_ranked": [""]}

    edit((root := release("persim")) / PERSIM, change)
    db = staged(root)
    assert db.execute("""
        select passed_attention_check, responses.exclusion_reason, count(*),
            list(source_value order by task)
        from responses join participants using (participant_key)
        where participant_id = 'P001' and not is_valid group by 1, 2
    """).fetchall() == [(None, "empty_response", 2, ['[""]', "null"])]
    assert not [r for r in run_suites(db) if r.status in ("failed", "warned")]
    assert len(land(root, tmp_path / "work")[0].notes) == 3


def test_persim_positions_are_alphabetical_whatever_people_ranked_first(release, staged):
    rooms = {"rooms_ranked": ["Zoo", "Cellar", "attic"]}
    edit_each(
        (root := release("persim")) / PERSIM, lambda r: r["placement"]["mug"].update(rooms) or r
    )
    assert staged(root).execute("""
        select list(candidate_id order by position)
        from candidates join scenarios using (scenario_key)
        where scenario_id = 'mug' and task = 'rooms'
    """).fetchall() == [(["attic", "Cellar", "Zoo"],)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda r: r["placement"]["mug"].update(rigidity=3.6),
            'mug: rigidity "3.6" is not a whole',
        ),
        (lambda r: r["placement"]["mug"].update(rigidity=0), 'mug: rigidity "0" is not'),
        (lambda r: r["placement"]["mug"].update(rigidity=True), 'mug: rigidity "true" is not'),
        (lambda r: r["placement"]["mug"].update(rigidity=None), "mug: rigidity (blank) is not"),
        (lambda r: r["placement"]["mug"].update(rooms_ranked="x"), 'mug: rooms_ranked is "x", not'),
        (lambda r: r["placement"]["mug"].pop("cooc_ranked"), "mug: cooc_ranked is missing"),
        (lambda r: r["big5_vector"].update(O=1.2), 'openness "1.2" is not a number from 0 to 1'),
        (lambda r: r["big5_vector"].update(O=float("nan")), "openness (blank) is not a number"),
        (lambda r: r.update(bfi10_responses=[6] * 10), 'BFI-10 answer 1 "6" is not'),
        (lambda r: r.update(participant_id="P001"), 'duplicate key participant_id "P001"'),
        (lambda r: r.update(attention_check_passed="so-so"), 'attention_check_passed "so-so"'),
    ],
)
def test_persim_refusals(change, message, release, refused):
    edit((root := release("persim")) / PERSIM, lambda records: change(records[6]) and None)
    assert f"persim: {PERSIM}, line 7: {message}" in refused(root)
