"""The dbt-duckdb plugin through which the hooks in macros/hooks.sql reach Python."""

import json
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.contracts.graph.nodes import Exposure
from dbt_common.events.base_types import EventLevel
from dbt_common.events.functions import fire_event
from dbt_common.events.types import Note
from dbt_common.exceptions import DbtRuntimeError

from robopref.build.session import current_session
from robopref.errors import RoboprefError
from robopref.quoting import literal
from robopref.settings import memory_limit

# When a start hook fails, dbt 1.11 asks every skipped node for its schema. An exposure has none,
# and the traceback would bury the message about the input.
Exposure.schema = ""  # type: ignore[attr-defined]


def _log(message: str) -> None:
    fire_event(Note(msg=message), EventLevel.INFO)


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        try:
            self._session = current_session(_log)
        except (RoboprefError, OSError) as error:
            raise DbtRuntimeError(str(error)) from None

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        def robopref_step(step: str, argument: str) -> str:
            session = self._session
            try:
                if step == "land":
                    return session.land()
                with conn.cursor() as work:
                    session.finish(work, **json.loads(argument))
                return ""
            except (RoboprefError, OSError, duckdb.Error) as error:
                # Failing in SQL is what gives dbt's exit code 1, and no traceback.
                return f"select error({literal(session.fail(error))})"

        conn.execute(f"set memory_limit = {literal(memory_limit())}")
        conn.create_function("robopref_step", robopref_step, side_effects=True)
