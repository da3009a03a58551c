"""Great Expectations' part: one suite on one table's rows."""

import os
import threading
from collections.abc import Mapping
from functools import cache
from typing import Any

os.environ["GX_ANALYTICS_ENABLED"] = "false"

import great_expectations as gx
import pandas as pd
import pyarrow as pa
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from robopref.errors import RoboprefError

#: GX keeps the batch in hand in its one context.
_ONE_AT_A_TIME = threading.Lock()


@cache
def _batch_definition() -> Any:
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=ProgressBarsConfig(globally=False),
        analytics_enabled=False,
    )
    context = gx.get_context(config, mode="ephemeral")
    asset = context.data_sources.add_pandas("warehouse").add_dataframe_asset("rows")
    return asset.add_batch_definition_whole_dataframe("all")


def validate(suite: Mapping[str, Any], rows: pa.Table | int) -> list[tuple[bool, dict[str, Any]]]:
    """Each expectation's success and result, in order. A number stands for rows without columns."""
    frame = (
        pd.DataFrame(index=pd.RangeIndex(rows))
        if isinstance(rows, int)
        else rows.to_pandas(strings_to_categorical=True)
    )
    # GX gives its results in an order of its own.
    numbered = [e | {"meta": {"at": at}} for at, e in enumerate(suite["expectations"])]
    with _ONE_AT_A_TIME:
        validation = (
            _batch_definition()
            .get_batch({"dataframe": frame})
            .validate(gx.ExpectationSuite(suite["name"], numbered), result_format="BASIC")
        )
    outcomes = {}
    for result in validation.results:
        at = result.expectation_config.meta["at"]
        for detail in (result.exception_info, *result.exception_info.values()):
            if hasattr(detail, "get") and detail.get("raised_exception"):
                check = suite["expectations"][at]["meta"]["check"]
                raise RoboprefError(
                    f"Check {check} of suite {suite['name']} could not run: "
                    f"{detail.get('exception_message')}"
                )
        outcomes[at] = bool(result.success), result.result
    return [outcomes[at] for at in range(len(numbered))]
