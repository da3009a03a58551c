from pathlib import Path
from typing import Annotated

import typer

from robopref.errors import RoboprefError


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A run that `robopref prompts` wrote.")
    ],
    url: Annotated[
        str,
        typer.Option(
            "--url",
            metavar="URL",
            help="An OpenAI-compatible server, such as http://localhost:8000/v1.",
        ),
    ],
    concurrency: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="Requests under way at once.")
    ] = 4,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Ask at most this many now.")
    ] = None,
    retries: Annotated[
        int, typer.Option(metavar="N", min=0, help="After a rate limit or a server's error.")
    ] = 4,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.1, help="How long to wait for one reply.")
    ] = 600,
) -> None:
    """Send a run's requests to a model, and store its replies.

    Run it again to ask for what is missing or failed. The key comes from OPENAI_API_KEY, and a
    local server may need none.
    """
    from robopref.runs.asking import ask
    from robopref.runs.server import Server
    from robopref.terminal import plain

    tally = ask(folder.expanduser(), Server(url.strip(), retries, timeout), concurrency, limit)
    stored = tally.total - tally.missing
    print(
        plain(
            f"{folder}: {tally.answered:,} new replies. {stored:,} of {tally.total:,} are stored."
        )
    )
    if tally.cut_off:
        print(
            f"{tally.cut_off:,} of the new ones were cut off, and will count as misses. A new run "
            "with a larger --max-tokens gives the model room to finish."
        )
    failures = [f"{tally.failed:,} failed, the last with {tally.last_failure}."] * bool(
        tally.failed
    )
    again = f"The same command asks for the other {tally.missing:,}."
    if tally.stop or failures:
        raise RoboprefError(
            "\n".join(filter(None, [tally.stop, *failures, again * bool(stored or failures)]))
        )
    print(again if tally.missing else plain(f"Next: robopref score {folder}"))
