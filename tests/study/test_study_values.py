"""A study's files as Excel, R and pandas save them: what their names and values mean."""

import itertools

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from staging import contents, land

HEADER = "participant_id,scenario_id,candidate_id,value\n"
RATINGS = HEADER + "ann,door,self,2\nann,hall,self,5\nbo,door,self,1\nbo,hall,self,4\n"


@pytest.fixture
def study(tmp_path):
    """`study(more_yaml, **tables)` writes a folder. A table is text, or its bytes."""
    numbers = itertools.count()

    def write(more="", task="format: rating, scale: [1, 5]", **tables):
        (folder := tmp_path / f"study{next(numbers)}").mkdir()
        (folder / "dataset.yml").write_text(f"id: s\ntitle: S\ntasks:\n  t: {{{task}}}\n{more}\n")
        for name, data in ({"judgments": RATINGS} | tables).items():
            if isinstance(data, pa.Table):
                pq.write_table(data, folder / f"{name}.parquet")
            else:
                data = data if isinstance(data, bytes) else data.encode()
                (folder / f"{name}.csv").write_bytes(data)
        return folder

    return write


def landed(folder):
    [landing] = land(folder, folder.with_suffix(".work"))
    return landing


def table(folder, name, columns):
    landing = landed(folder)
    landing.add(name, landing.tables[name])
    return landing.sql.sql(f"select {columns} from {name} order by all").fetchall()


def findings(folder):
    return {finding["topic"]: finding["text"] for finding in landed(folder).findings}


def test_text_that_is_not_unicode_stops_and_names_the_usual_encodings(study, refused):
    told = refused(study(participants="participant_id;city\r\nann;Łódź\r\n".encode("cp1250")))
    assert "participants.csv, line 2" in told and "`encoding:`" in told and "cp1250" in told


def test_a_stated_encoding_serves_the_files_that_are_not_unicode(study):
    folder = study(
        "encoding: cp949",
        participants="participant_id,job\nann,교사\nbo,의사\n".encode("cp949"),
        scenarios="scenario_id,text\ndoor,현관\nhall,복도\n",
    )
    assert table(folder, "attributes", "value") == [("교사",), ("의사",)]
    assert table(folder, "scenarios", "text") == [("복도",), ("현관",)]
    assert findings(folder) == {}


def test_gb18030_under_a_title_row_gives_the_same_tables(study, staged):
    tables = {
        "judgments": RATINGS.replace("door", "门口").replace("hall", "走廊"),
        "scenarios": "scenario_id,text\n门口,有人在按门铃\n走廊,地上有水\n",
        "participants": "participant_id,性别\nann,女\nbo,男\n",
    }
    saved = {name: f"机器人研究, 第一轮\n{text}".encode("gb18030") for name, text in tables.items()}
    assert contents(staged(study("encoding: gb18030", **saved))) == contents(
        staged(study(**tables))
    )


def test_na_is_missing_but_in_an_id_or_an_attribute(study):
    folder = study(
        "traits: {trust: [1, 7]}",
        judgments=HEADER + "NA,NA,self,2\nNA,hall,self,NA\nbo,hall,self,NaN\nbo,NA,self,1\n",
        scenarios="scenario_id,text,fold,scenario_group,split\nNA,NA,NaN,NA,nan\nhall,Wet,1,g,test",
        participants="participant_id,model,persona,trust,country\nNA,NA,NA,NA,NA\nbo,NA,NA,3,DE\n",
    )
    assert table(folder, "scenarios", "scenario_id, text, fold, scenario_group, split") == [
        ("NA", None, None, None, None),
        ("hall", "Wet", "1", "g", "test"),
    ]
    assert table(folder, "participants", "model, persona") == [(None, None)] * 2
    assert table(folder, "traits", "participant_id, value") == [("bo", "3")]
    assert table(folder, "attributes", "participant_id, value") == [("NA", "NA"), ("bo", "DE")]
    assert table(folder, "judgments", "source_row, value") == [(1, "2"), (4, "1")]
    notes = "\n".join(landed(folder).notes)
    for told in ("2 NA or NaN in value", "2 NA or NaN in model", "1 NA or NaN in trust"):
        assert told in notes


def test_a_study_with_no_answer_at_all_is_refused(study, refused):
    assert "every value is NA" in refused(study(judgments=HEADER + "a,s,self,NA\n"))


def test_ids_that_became_floats_in_parquet(study, refused):
    def rated(*people):
        same = {"scenario_id": [7.0] * 2, "candidate_id": ["self"] * 2, "value": [2.0, 4.5]}
        return study(judgments=pa.table({"participant_id": people} | same))

    assert table(rated(98765432101.0, 2.0), "judgments", "participant_id, scenario_id, value") == [
        ("2", "7", "4.5"),
        ("98765432101", "7", "2"),
    ]
    assert "record 2: participant_id is blank" in refused(rated(1.0, float("nan")))


def test_columns_with_near_names_stay_apart(study, refused):
    people = "participant_id,Q2_1,Q21,q21,Robot Trust\nann,1,2,3,4\nbo,,,,\n"
    folder = study("traits: {Q2_1: [1, 7], robot_trust: [1, 7]}", participants=people)
    assert table(folder, "traits", "trait, value") == [("Q2_1", "1"), ("robot_trust", "4")]
    assert table(folder, "attributes", "attribute, value")[::2] == [("Q21", "2"), ("q21", "3")]
    other = study("traits: {Q2_1: [1, 7]}", participants="participant_id,Q21\nann,1\nbo,2\n")
    assert "column `Q2_1` is missing" in refused(other)


def test_a_failed_attention_check_makes_responses_not_valid(study, staged):
    people = "participant_id,Passed Attention Check\nann,TRUE\nbo,failed\ncy,NA\n"
    db = staged(study(judgments=RATINGS + "cy,door,self,3\n", participants=people))
    assert db.sql("""
        select distinct
            participant_id, passed_attention_check, is_valid, responses.exclusion_reason, value
        from participants
        join responses using (participant_key)
        join participant_attributes using (participant_key)
        order by all""").fetchall() == [
        ("ann", True, True, None, "TRUE"),
        ("bo", False, False, "failed_attention_check", "failed"),
        ("cy", None, True, None, "NA"),
    ]


def test_an_attention_column_of_scores_is_only_an_attribute(study):
    folder = study(participants="participant_id,passed_attention_check\nann,3\nbo,0\n")
    assert table(folder, "participants", "passed_attention_check") == [(None,)] * 2
    assert table(folder, "attributes", "value") == [("0",), ("3",)]
    assert 'has "3"' in findings(folder)["attention_not_flags"]


@pytest.mark.parametrize(
    ("form", "ranks", "is_odd"),
    [
        ("ranking", "2 3 4", True),
        ("ranking", "1 2 30", True),
        ("ranking", "3 1 2", False),
        ("ranking", "1 2 2 4", False),
        ("graded_ranking", "1 2 -1 0", False),
        ("graded_ranking", "1 2 -3", True),
    ],
)
def test_ranks_that_skip_draw_a_warning(study, form, ranks, is_odd):
    rows = "".join(f"ann,door,c{n},{rank}\n" for n, rank in enumerate(ranks.split()))
    found = findings(study(task=f"format: {form}", judgments=HEADER + rows))
    assert list(found) == ["ranks_with_gaps"] * is_odd


def test_a_warning_of_skipped_ranks_names_the_first_response_and_counts_the_rest(study):
    rows = "".join(f"{who},door,a,1\n{who},door,b,3\n" for who in ("ann", "bo"))
    found = findings(study(task="format: ranking", judgments=HEADER + rows))["ranks_with_gaps"]
    assert found.startswith("judgments.csv, line 2 (and 1 more): in task ")
    assert '"ann" gives 2 candidate(s) of "door" ranks from 1 to 3.' in found


def test_a_comma_among_whole_ratings_warns_only_between_commas(study):
    found = findings(study(judgments=RATINGS + 'cy,door,self,"2,4"\n'))
    assert found["commas_among_whole_ratings"].startswith('judgments.csv, line 6: value "2,4"')
    assert findings(study(judgments=RATINGS.replace(",", ";") + "cy;door;self;2,4\n")) == {}


def test_only_a_candidates_table_gives_an_order(study, staged):
    ranked = {"task": "format: ranking", "judgments": HEADER + "a,s,z,1\na,s,b,2\na,s,m,3\n"}
    query = "select list(candidate_id order by position), bool_or(is_order_given) from candidates"
    assert staged(study(**ranked)).sql(query).fetchall() == [(["b", "m", "z"], False)]
    listed = study(candidates="scenario_id,candidate_id\ns,m\ns,z\ns,b\n", **ranked)
    assert staged(listed).sql(query).fetchall() == [(["m", "z", "b"], True)]


@pytest.mark.parametrize(
    ("listed", "difference"), [("cafe\u0301", "Unicode form"), ("Café", "case or spacing")]
)
def test_an_id_that_only_looks_like_a_listed_one_says_so(study, refused, listed, difference):
    folder = study(judgments=HEADER + "a,café,self,1\n", scenarios=f"scenario_id\n{listed}\n")
    assert f"only in {difference}" in refused(folder)
