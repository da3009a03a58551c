"""What `score` says became of invalid replies, and when it advises `--on`."""

import polars as pl
import pytest

from llm.replaying import answer, prompts
from metrics.scoring import command, predictions, task_of


def said(studies, db, folder, name, is_unreadable, **options):
    """What `score` prints of a run on one task of `complete`."""
    task, ids = task_of(studies, "complete", name), folder / "ids.csv"
    pl.DataFrame({"task": name, "scenario_id": sorted(task.candidates)}).write_csv(ids)
    prompts(db, "complete", folder / "run", on=str(ids), **options)

    def reply(row):
        listed = task.candidates[row["scenario_id"]]
        ratings = "{" + ", ".join(f'"{each}": 3' for each in listed) + "}"
        valid = ratings if name == "rating" else next(iter(listed))
        return "Hard to say." if is_unreadable(row) else valid

    done = command(answer(folder / "run", reply), "--db", db, "--no-baselines")
    return done.stderr + done.stdout


@pytest.mark.parametrize(
    ("name", "fate", "other"), [("choice", "misses", "guesses"), ("rating", "guesses", "misses")]
)
@pytest.mark.slow
def test_a_question_without_a_valid_reply(studies, studies_db, tmp_path, name, fate, other):
    text = said(
        studies, studies_db, tmp_path, name, lambda r: r["scenario_id"] == "s01", personas="none"
    )
    assert (text.count(fate), text.count(other), text.count("are invalid")) == (1, 0, 1)
    assert "for want of a valid reply" in text
    assert "--on" not in text and "no vote" not in text


@pytest.mark.slow
def test_an_invalid_reply_among_valid_ones_is_no_miss(studies, studies_db, tmp_path):
    text = said(
        studies, studies_db, tmp_path, "choice", lambda r: r["persona"] == "INFP", personas="mbti"
    )
    assert text.count("casts no vote") == 1
    assert "misses" not in text and "--on" not in text


@pytest.mark.slow
def test_many_tasks_get_one_notice(studies, studies_db, tmp_path):
    names = ("verdict", "choice", "ranking", "multi_select")
    tasks = [task_of(studies, "complete", name) for name in names]
    given = pl.concat(predictions(task, task.scored()[:1], lambda *_: 1) for task in tasks)
    given.write_csv(tmp_path / "mine.csv")
    text = command(tmp_path / "mine.csv", "--db", studies_db, "--no-baselines").stdout
    assert text.count("count as misses") == 1
    assert "of 4 tasks of complete" in text and "held_out_people" in text
