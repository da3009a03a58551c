"""A metric is a row and a formula, and `score` runs the project's models as they are written."""

import shutil

import duckdb
import pytest

import robopref
from harness import CHECKOUT, dbt
from metrics.answers import rows
from metrics.scoring import predictions, task_of
from robopref.scoring import metrics
from robopref.warehouse import dbt_files

pytestmark = pytest.mark.filterwarnings("ignore:.* unscored")


def forget():
    for member in vars(dbt_files).values():
        getattr(member, "cache_clear", lambda: None)()


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A copy of the dbt project, which `score` then reads."""
    folder = tmp_path / "project"
    for name in ("macros", "models", "seeds"):
        shutil.copytree(CHECKOUT / name, folder / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(CHECKOUT / name, folder)
    monkeypatch.setattr(dbt_files, "project_dir", lambda: folder)
    forget()
    yield folder
    forget()


def replace(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def use_more_of_dbt(project):
    """Leaves `s00` unscored, by way of a var and of a file with what only dbt can run."""
    replace(project / "dbt_project.yml", "vars:\n", "vars:\n  left_out: s00\n")
    (project / "macros/mine.sql").write_text("""
        {# {% macro subsets_of_scenario() %} old {% endmacro %} #}
        {% test never_run(model) %} select 1 where false {% endtest %}
        {% macro needs_dbt() %} {{ run_query("select 1" | as_text) }} {% endmacro %}
        {% macro _ids() %}
            {% set ids = [var("left_out")] %}
            {% do ids.append(var("also_left_out", "none")) %}
            {{ return(ids) }}
        {% endmacro %}
        {% macro is_kept() %} scenario_id not in {{ robopref._ids() }} {% endmacro %}""")
    model = dbt_files.model_path("scored_candidates")
    replace(model, "where is_scored", "where is_scored and {{ is_kept() }}")


def test_a_var_and_a_new_macro_file_reach_score(studies, studies_db, project):
    use_more_of_dbt(project)
    task = task_of(studies, "complete", "choice")
    found = robopref.score(predictions(task, task.scored(), task.target), studies_db)
    kept = [response for response in task.scored() if response.scenario != "s00"]
    assert found.filter(run="predictions", metric="top1")["n"][0] == len(kept) < len(task.scored())


@pytest.mark.slow
def test_dbt_takes_that_project_too(project, tmp_path):
    use_more_of_dbt(project)
    options = ("--project-dir", project, "--select", "scored_candidates")
    done = dbt(tmp_path, "compile", *options)
    assert done.returncode == 0 and "not in ['s00', 'none']" in done.output, done.output


def test_what_only_dbt_has_is_named(studies, studies_db, project):
    replace(dbt_files.model_path("scored_tasks"), "select", "select /* {{ adapter.type() }} */")
    task = task_of(studies, "complete", "choice")
    with pytest.raises(
        robopref.RoboprefError, match=r"scored_tasks.sql: .* 'adapter' is undefined"
    ):
        robopref.score(predictions(task, task.scored(), task.target), studies_db)


@pytest.mark.slow
def test_the_manuals_metric_needs_a_row_and_a_formula(studies, studies_db, project, monkeypatch):
    page = (CHECKOUT / "docs/extending.md").read_text("utf-8").splitlines()
    (seed_row,) = (line for line in page if line.startswith("bias,"))
    (formula,) = (line for line in page if line.startswith('"bias":'))
    with (project / "seeds/known_metrics.csv").open("a") as seed:
        seed.write(seed_row + "\n")
    monkeypatch.setitem(metrics.METRICS, "bias", "")
    monkeypatch.setitem(metrics.COUNTS, "bias", "ratings")
    task = task_of(studies, "complete", "rating")
    given = predictions(task, task.scored(), lambda r, each: max(task.target(r, each) - 1, 1))
    with pytest.raises(duckdb.Error, match="bias has no formula"):
        robopref.score(given, studies_db)

    replace(project / "macros/metrics/formulas.sql", '"mae":', f'{formula} "mae":')
    forget()
    found = robopref.score(given, studies_db).filter(subset="all")
    value = {(run, metric): v for run, metric, v in found.select("run", "metric", "value").rows()}
    assert value["predictions", "bias"] == pytest.approx(value["predictions", "mae"])
    assert 0 <= value["consensus", "bias"] < value["consensus", "mae"]


def test_the_leaderboard_explains_its_rows(studies):
    found = rows(studies, "leaderboard", dataset="complete")
    assert {(each["run"], each["model"], each["run_kind"]) for each in found} == {
        ("uniform", None, "baseline"),
        ("blind", None, "baseline"),
        ("constant", None, "baseline"),
        ("training_frequency", None, "baseline"),
        ("consensus", None, "sees_answers"),
        ("persona_vote:all", None, "published"),
        ("persona_vote:m1", "m1", "published"),
        ("persona_vote:m2", "m2", "published"),
    }
    errors = {each["metric"] for each in found if each["lower_is_better"]}
    assert errors == {"reject", "hamming", "brier", "mae", "rmse"}
    assert {each["metric"] for each in found} == set(metrics.METRICS)
    (described,) = rows(studies, "datasets", dataset="complete")
    assert {each["is_synthetic"] for each in found} == {described["is_synthetic"]}
