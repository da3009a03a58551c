"""Great Expectations' part: judging the values that DuckDB has reduced."""

import os
from collections.abc import Sequence

os.environ["GX_ANALYTICS_ENABLED"] = "false"

import great_expectations as gx
import pandas as pd
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

from robopref.errors import RoboprefError

from .suites import Check


def validate(checks: Sequence[Check]) -> list[bool]:
    """Whether each check holds. All go through one frame, with a column each."""
    if not checks:
        return []
    columns, configurations = {}, []
    height = max(len(check.values or ()) for check in checks)
    for number, check in enumerate(checks):
        values, column = (
            check.values or [None],
            f"{number} {check.dataset} {check.kwargs['column']}",
        )
        # Repeating a value changes no verdict on a set or a range.
        columns[column] = pd.Series(values + values[:1] * (height - len(values)))
        configurations.append(
            ExpectationConfiguration(check.type, check.kwargs | {"column": column})
        )
        if None in values:
            # Set and range expectations pass over blanks.
            configurations[-1] = ExpectationConfiguration(
                "expect_column_values_to_not_be_null", {"column": column}
            )

    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=ProgressBarsConfig(globally=False),
        analytics_enabled=False,
    )
    context = gx.get_context(config, mode="ephemeral")
    asset = context.data_sources.add_pandas("reduced").add_dataframe_asset("values")
    batch = asset.add_batch_definition_whole_dataframe("all").get_batch(
        {"dataframe": pd.DataFrame(columns)}
    )
    suite = gx.ExpectationSuite("robopref", expectations=configurations)
    holds = {}
    for result in batch.validate(suite, result_format="BOOLEAN_ONLY").results:
        assert result.expectation_config
        column = result.expectation_config.kwargs["column"]
        details = [result.exception_info, *result.exception_info.values()]
        for detail in (d for d in details if hasattr(d, "get") and d.get("raised_exception")):
            raise RoboprefError(f"Check {column} could not run: {detail.get('exception_message')}")
        holds[column] = bool(result.success)
    return [holds[column] for column in columns]
