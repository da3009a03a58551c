"""PerSim, RobotEQ, Housekeep and SocNav1: their other shapes, and what is refused."""

import hashlib
import io
import json
import os
import shutil

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from PIL import Image
from robopref.expectations.suites import run_suites
from robopref.ingest.readers.pickles import read_pickled

from robopref import RoboprefError
from staging import contents, copy, edit, edit_each, land, read_rows, write_rows

PERSIM = "persim_sft_source_raw.jsonl"
PROFILES, SCENARIOS = "participants/participant_profiles.json", "scenarios/scenarios.json"
ANNOTATIONS = "annotations/preference_annotations.json"
SCHEMA = "participants/profile_schema.json"
IMAGE = "scenarios/images/00003.jpg"
NAMES = {
    "RT": "Robot Trust",
    "O": "Openness",
    "C": "Conscientiousness",
    "E": "Extraversion",
    "A": "Agreeableness",
    "N": "Neuroticism",
    "AU": "Autonomy",
    "PT": "Perspective Taking",
    "EC": "Empathic Concern",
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
def test_persim_shapes_give_the_same_tables(change, release, staged, clean):
    edit_each((root := release("persim")) / PERSIM, change)
    assert contents(staged(root)) == clean("persim")


def test_an_array_for_lines_and_lines_for_an_array(release, staged, clean):
    path = release("persim") / PERSIM
    path.write_text(json.dumps(read_rows(path), indent=2), "utf-8-sig")
    assert contents(staged(path.parent)) == clean("persim")
    path = (root := release("roboteq")) / ANNOTATIONS
    path.write_text("\r\n".join(map(json.dumps, read_rows(path))), "utf-16")
    assert contents(staged(root)) == clean("roboteq")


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
        (lambda r: r["big5_vector"].update(O=float("nan")), 'openness "NaN" is not a number'),
        (lambda r: r.update(bfi10_responses=[6] * 10), 'BFI-10 answer 1 "6" is not'),
        (lambda r: r.update(participant_id="P001"), 'duplicate key participant_id "P001"'),
        (lambda r: r.update(attention_check_passed="so-so"), 'attention_check_passed "so-so"'),
    ],
)
def test_persim_refusals(change, message, release, refused):
    edit((root := release("persim")) / PERSIM, lambda records: change(records[6]) and None)
    assert f"persim: {PERSIM}, line 7: {message}" in refused(root)


def numbers(profile, order=NAMES):
    return [profile[code] for code in order]


def traits(profile):
    return {code: profile[code] for code in NAMES}


@pytest.mark.parametrize(
    "reshape",
    [
        lambda ps: {p["participant_id"]: traits(p) for p in ps},
        lambda ps: {p["participant_id"]: {"profile": traits(p)} for p in ps},
        lambda ps: {"version": "3", "profiles": {p["participant_id"]: p for p in ps}},
        lambda ps: {"participants": [{"id": p["participant_id"], "traits": traits(p)} for p in ps]},
        lambda ps: [{"who": p["participant_id"]} | {NAMES[c]: p[c] for c in NAMES} for p in ps],
        lambda ps: [
            {"id": p["participant_id"]} | {c: {"score": p[c], "max": 7} for c in NAMES} for p in ps
        ],
        lambda ps: [
            {"id": p["participant_id"], "dims": [{"code": c, "value": p[c]} for c in NAMES]}
            for p in ps
        ],
        lambda ps: [
            {"id": p["participant_id"]} | {f"{n} ({c})": p[c] for c, n in NAMES.items()} for p in ps
        ],
        lambda ps: [
            {"id": p["participant_id"], "n": 1800}
            | {
                f"{n.lower()}_{end}": p[c] / by
                for c, n in NAMES.items()
                for end, by in (("score", 1), ("sd", 2))
            }
            for p in ps
        ],
        lambda ps: {p["participant_id"]: {f"{c}_mean": p[c] for c in NAMES} for p in ps},
        lambda ps: [{"id": p["participant_id"], "profile": numbers(p)} for p in ps],
        lambda ps: {p["participant_id"]: numbers(p) for p in ps},
        lambda ps: {
            "dimensions": sorted(NAMES),
            "profiles": {p["participant_id"]: numbers(p, sorted(NAMES)) for p in ps},
        },
    ],
)
def test_roboteq_profile_shapes_give_the_same_tables(reshape, release, staged, clean):
    path = (root := release("roboteq")) / PROFILES
    write_rows(path, reshape(read_rows(path)))
    assert contents(staged(root)) == clean("roboteq")


BACKWARDS = list(NAMES)[::-1]


@pytest.mark.parametrize(
    ("schema", "order"),
    [
        ({"dimensions": [{"code": c, "name": NAMES[c]} for c in BACKWARDS]}, BACKWARDS),
        ({c: {"name": NAMES[c]} for c in BACKWARDS}, BACKWARDS),
        ({c: {"index": BACKWARDS.index(c)} for c in sorted(NAMES)}, BACKWARDS),
        ({c: NAMES[c] for c in sorted(NAMES)}, None),
        (None, None),
    ],
)
def test_a_bare_list_takes_the_schema_s_order_or_else_the_card_s_and_warns(
    schema, order, release, staged, clean
):
    root = release("roboteq")
    edit_each(
        root / PROFILES, lambda p: {"id": p["participant_id"], "v": numbers(p, order or NAMES)}
    )
    (root / SCHEMA).write_text(json.dumps(schema)) if schema else (root / SCHEMA).unlink()
    db = staged(root)
    assert contents(db) == clean("roboteq")
    assert db.sql("select topic from landed.findings").fetchall() == [("trait_order_assumed",)] * (
        not order
    )


def test_columns_yml_gives_the_order_of_a_bare_list(release, staged, clean):
    root = release("roboteq")
    edit_each(root / PROFILES, lambda p: {"id": p["participant_id"], "v": numbers(p, BACKWARDS)})
    places = {NAMES[c].lower().replace(" ", "_"): f"v.{n}" for n, c in enumerate(BACKWARDS, 1)}
    (root / "columns.yml").write_text(json.dumps({"profiles": places}))
    assert contents(staged(root)) == clean("roboteq")


def test_an_unknown_trait_name_is_asked_for(release, staged, refused, clean):
    root = release("roboteq")
    edit_each(root / PROFILES, lambda p: {"faith" if k == "RT" else k: v for k, v in p.items()})
    assert "robot_trust: '?'" in refused(root)
    (root / "columns.yml").write_text("profiles: {robot_trust: faith}")
    assert contents(staged(root)) == clean("roboteq")


def test_roboteq_outcomes(release, staged):
    given = [[], ["F"], ["F", " a"]]
    root = release("roboteq")
    edit(
        root / ANNOTATIONS,
        lambda rs: [r | {"selected_actions": s} for r, s in zip(rs, given, strict=False)],
    )
    assert staged(root).execute("""
        select status, is_valid, list(outcome order by position)
        from judgments join responses using (response_key) join candidates using (candidate_key)
        group by source_row, status, is_valid order by source_row
    """).fetchall() == [
        ("empty", False, ["no_answer"] * 6),
        ("abstained", True, ["no_preference"] * 5 + ["selected"]),
        ("answered", True, ["selected"] + ["not_selected"] * 4 + ["selected"]),
    ]


def test_images_come_from_the_viewer_when_it_is_the_only_copy(release, staged, clean):
    root = release("roboteq")
    rows = [
        {"pic": {"bytes": p.read_bytes(), "path": None}, "sid": p.stem}
        for p in root.glob("scenarios/images/*")
    ]
    shutil.rmtree(root / "scenarios/images")
    shutil.rmtree(root / "viewer")
    assert staged(root).execute("from images").fetchall() == []
    (root / "viewer").mkdir()
    pq.write_table(pa.Table.from_pylist(rows), root / "viewer/train-0.parquet")
    assert contents(staged(root)) == clean("roboteq")


def test_image_metadata_is_the_file_s(small_raw, staged):
    data = (small_raw / "roboteq" / IMAGE).read_bytes()
    query = "select sha256, bytes, width, height, format, thumbnail from images where path = ?"
    ((*found, thumbnail),) = staged(small_raw / "roboteq").execute(query, [IMAGE]).fetchall()
    assert found == [
        hashlib.sha256(data).hexdigest(),
        len(data),
        *Image.open(io.BytesIO(data)).size,
        "JPEG",
    ]
    assert Image.open(io.BytesIO(thumbnail)).format == "JPEG"


def cut(path):
    path.write_bytes(path.read_bytes()[:-200])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda d: edit(d / ANNOTATIONS, lambda r: r[0].update(selected_actions=["G"])),
            'line 2: action "G" is not one of',
        ),
        (
            lambda d: edit(d / ANNOTATIONS, lambda r: r[0].update(selected_actions=["A", "A"])),
            "duplicate key",
        ),
        (
            lambda d: edit(d / ANNOTATIONS, lambda r: r[0].update(selected_actions=None)),
            "is not a list",
        ),
        (
            lambda d: edit(d / ANNOTATIONS, lambda r: r[0].update(scenario_id=1)),
            'scenario_id "1" is not in',
        ),
        (lambda d: edit(d / ANNOTATIONS, lambda r: r.append(r[0])), "first seen at line 2"),
        (lambda d: edit(d / PROFILES, lambda r: r[0].update(PT=4.5)), "from 0 to 4"),
        (lambda d: edit(d / SCENARIOS, lambda r: r[0]["actions"].pop("C")), "are not A to F"),
        (
            lambda d: edit(d / SCENARIOS, lambda r: r[0].update(image_path="../../x.jpg")),
            "climbs out",
        ),
        (lambda d: edit(d / SCENARIOS, lambda r: r[0].update(image_path="/x.jpg")), "climbs out"),
        (lambda d: (d / IMAGE).unlink(), f"{IMAGE} is missing"),
        (lambda d: cut(d / IMAGE), f"{IMAGE}: the image is truncated"),
        (
            lambda d: (d / IMAGE).write_text("version https://git-lfs.github.com/spec/v1"),
            "git lfs pull",
        ),
        (lambda d: Image.new("1", (10_001, 10_000)).save(d / IMAGE, "PNG"), "100 megapixels"),
        (lambda d: (d / PROFILES).unlink(), f"{PROFILES}: missing from"),
        (lambda d: (d / ANNOTATIONS).unlink(), f"{ANNOTATIONS} is missing from"),
    ],
)
def test_roboteq_refusals(change, message, release, refused):
    change(root := release("roboteq"))
    assert message in refused(root)


@pytest.mark.parametrize(("score", "shown"), [(101, '"101"'), ("7_0", '"7_0"'), (None, "(blank)")])
def test_a_socnav1_rating_off_its_scale(score, shown, tmp_path, refused):
    scene = {"room": [], "humans": [], "objects": [], "links": []}
    (tmp_path / "raw_data").mkdir()
    records = [{"identifier": f"{n} A", "score": s} | scene for n, s in enumerate([5, score])]
    (tmp_path / "raw_data/a.json").write_text("\n".join(map(json.dumps, records)))
    assert f"line 2: score {shown} is not a number from 0 to 100" in refused(tmp_path)


def test_a_pickle_that_differs_from_its_pin_is_not_opened(tmp_path, refused):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    (tmp_path / "amt_data").mkdir()
    (tmp_path / "amt_data/splits.yaml").write_text("objects: {}")
    np.save(path := tmp_path / "amt_data/data.npy", {"ranks": Trap()})
    assert "not the pinned" in refused(tmp_path)
    with pytest.raises(RoboprefError, match="more than arrays"):
        read_pickled(path, "data.npy", hashlib.sha256(path.read_bytes()).hexdigest())
    assert not (tmp_path / "sprung").exists()


def test_real_housekeep_cells_match_numpy(real_raw, staged, tmp_path):
    root = copy(next(real_raw.rglob("amt_data")).parent, tmp_path / "orm")
    db = staged(root)
    data = np.load(root / "amt_data/data.npy", allow_pickle=True).item()
    run = np.load(root / "all_scores/zs-mlm/orr_scores.npy", allow_pickle=True).item()
    where = "scenario_id = 'tea_pods|dining_room' and candidate_id = 'bottom_cabinet'"
    ranks = db.execute(f"""
        select case outcome when 'fit' then rank when 'unfit' then -rank else 0 end
        from judgments join candidates using (candidate_key) join scenarios using (scenario_key)
        where {where} order by source_row""").fetchall()
    at = (
        data["room_receptacles"].index("dining_room|bottom_cabinet"),
        data["objects"].index("tea_pods"),
    )
    assert [rank for (rank,) in ranks] == data["ranks"][at].tolist()
    at = (
        run["objects"].index("tea pods"),
        run["rooms"].index("dining room"),
        run["receptacles"].index("bottom cabinet"),
    )
    assert db.execute(f"""
        select score from predictions join candidates using (candidate_key)
        join scenarios using (scenario_key) where {where} and run = 'zs-mlm'
    """).fetchall() == [(run["scores"][at],)]
