"""Python and SQL read a flag alike, since landing uses one and the staging models the other."""

import duckdb
import pytest
from robopref.ingest.values import as_flag, macros_sql

SPELLINGS = {
    True: ["1", "1.0", "1,0", "1.00", "1E+00", "TRUE", "Yes", "是"],
    False: ["0", "0.0", "0,00", "0E+00", "False", "n", "否"],
    None: ["2", "0.5", "-1", "10", "nan", "1e999", "1_0", "about 0", "", None],
}


@pytest.mark.parametrize("meaning", SPELLINGS)
def test_the_spellings_of_a_flag(meaning):
    db = duckdb.connect().execute(macros_sql())
    for text in SPELLINGS[meaning]:
        assert as_flag(text) is meaning, text
        assert db.execute("select landed.to_flag(?::text)", [text]).fetchone() == (meaning,), text
