"""RobotEQ: its other shapes, and what is refused."""

import hashlib
import io
import json
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from PIL import Image

from staging import contents, edit, edit_each, read_rows, write_rows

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
@pytest.mark.slow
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
@pytest.mark.slow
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
            'record 1: action "G" is not one of',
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
        (lambda d: edit(d / ANNOTATIONS, lambda r: r.append(r[0])), "first seen at record 1"),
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


def test_lines_for_an_array(release, staged, clean):
    path = (root := release("roboteq")) / ANNOTATIONS
    path.write_text("\r\n".join(map(json.dumps, read_rows(path))), "utf-16")
    assert contents(staged(root)) == clean("roboteq")
