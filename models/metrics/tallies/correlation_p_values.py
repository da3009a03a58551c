"""Two-sided p-values of Spearman's rho, from the t distribution, which SQL lacks."""

from typing import Any

import pyarrow as pa
from scipy.special import betainc


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="table", schema="scratch")
    traits = dbt.ref("trait_correlations").select("rho, n")
    candidates = dbt.ref("candidate_correlations").select("rho, n")
    tests = (
        traits.union(candidates).filter("rho is not null and n >= 3").distinct().to_arrow_table()
    )
    rho, n = (tests[name].to_numpy() for name in ("rho", "n"))
    # The tails of t = rho * sqrt((n - 2) / (1 - rho²)), in a form that holds at rho = ±1 too.
    p_values = betainc((n - 2) / 2, 0.5, (1 - rho) * (1 + rho))
    return tests.append_column("p_value", pa.array(p_values, pa.float64()))
