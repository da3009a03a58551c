"""The settings that make a build quicker."""

import subprocess
import sys

import pytest
from sqlparse.lexer import Lexer

from harness import CHECKOUT
from robopref.pipeline.speed import parse_little_sql


@pytest.mark.slow
def test_the_python_models_find_their_libraries_loaded():
    script = """if True:
        import runpy, sys
        import duckdb  # Every build has it by then.
        from robopref.pipeline.speed import import_for_python_models
        import_for_python_models()
        before = set(sys.modules)
        for model in sys.argv[1:]:
            runpy.run_path(model)
        print(*{name.partition(".")[0] for name in set(sys.modules) - before})"""
    models = CHECKOUT.glob("models/**/*.py")
    loaded = subprocess.check_output([sys.executable, "-c", script, *models], text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"robopref"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "model",
    [
        "from added",
        "select max(x) from (with own as (from added) from own)",
        "(from added) union all (from added)",
        "-- A (bracket, with a note\nwith own as (from added) from own",
        "/* with ( */ select '(', \"with (\" from added",
        "with recursive own (x) as (from added) from own",
    ],
)
def test_dbt_adds_an_ephemeral_model_as_it_would_after_a_whole_parse(model):
    from dbt.compilation import inject_ctes_into_sql
    from dbt.contracts.graph.nodes import InjectedCTE

    added = [InjectedCTE(id="added", sql=" added as (select 1 as x)")]
    expected = inject_ctes_into_sql(model, added)
    parse_little_sql()
    try:
        assert len(list(Lexer.get_default_instance().get_tokens("(select 1)"))) == 1
        assert inject_ctes_into_sql(model, added) == expected
    finally:
        Lexer.get_default_instance().default_initialization()
