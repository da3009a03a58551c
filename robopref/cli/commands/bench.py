import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from robopref.cli.asking_options import (
    URL,
    Concurrency,
    Limit,
    Retries,
    Settings,
    Timeout,
    ask_with_bar,
)
from robopref.cli.commands import (
    DbOption,
    FormatOption,
    ImagesOption,
    JsonOption,
    require_one_format,
)
from robopref.errors import RoboprefError
from robopref.output.paper_tables import TableFormat
from robopref.output.quoting import plain, plain_lines


def command(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="DIR...", help="A model's folder. Several give one table of all."),
    ],
    url: Annotated[str | None, URL] = None,
    model: Annotated[
        str | None,
        typer.Option(
            "--model",
            metavar="NAME",
            help="The model, as its server names it. Without it, DIR's requests stay as they are.",
        ),
    ] = None,
    db: DbOption = None,
    sample: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=10_000,
            help="Only N scenarios or people of each task. The result is marked as partial.",
        ),
    ] = None,
    json_schema: Annotated[
        bool, typer.Option(help="Send each answer's schema as response_format.")
    ] = True,
    settings: Settings = None,
    raw: ImagesOption = None,
    concurrency: Concurrency = 4,
    limit: Limit = None,
    retries: Retries = 4,
    timeout: Timeout = 600,
    format: FormatOption = TableFormat.table,
    as_json: JsonOption = False,
) -> None:
    """Ask a model the benchmark's questions, and print one table of its scores.

    Run it again to send only what is missing. Without --url it writes the requests for a batch
    service, and scores the replies that are there. The key comes from OPENAI_API_KEY.
    """
    from robopref.pipeline.speed import collect_garbage_rarely

    collect_garbage_rarely()
    from robopref.benchmark import batches, table
    from robopref.benchmark.folder import Asking, Bench
    from robopref.benchmark.results import has_replies, score_benches
    from robopref.benchmark.writing import write_bench

    folders = list({path.expanduser().resolve(): path.expanduser() for path in folders}.values())
    require_one_format(as_json, format)
    if len(folders) > 1 and (url is not None or model is not None):
        raise RoboprefError("--url and --model are for one model. Give each its own command.")
    if model is not None and not model.strip():
        raise typer.BadParameter("--model is blank. Give the model's name.")
    if model is None and (sample or settings or raw or not json_schema):
        raise RoboprefError("--sample, --set, --raw and --no-json-schema need --model NAME.")

    def say(*lines: str) -> None:
        # Only a document goes to standard output, so that it can be saved as it is.
        is_document = as_json or format is not TableFormat.table
        for line in lines:
            print(plain(line), file=sys.stderr if is_document else sys.stdout, flush=True)

    server = None
    if url is not None:
        from robopref.llm.server import Server

        server = Server(url.strip(), timeout)
    if model:
        asking = Asking(model, sample, json_schema, settings or [])
        bench, notices = write_bench(folders[0], asking, [p.expanduser() for p in raw or []], db)
        benches = [bench]
        say(*notices)
    else:
        benches = [Bench.read(folder) for folder in folders]
    for bench in benches:
        batches.take_in_replies(bench)

    trouble = []
    if server:
        tally = ask_with_bar(benches[0].run_folders, server, concurrency, retries, limit, say)
        say(f"{folders[0]}: {tally.progress()}", *tally.notices())
        trouble = tally.trouble()
        if tally.stop or not tally.stored:
            raise RoboprefError("\n".join(trouble))
        if tally.missing and not trouble:
            say(tally.how_to_go_on())
    else:
        for bench in benches:
            if (size := batches.write_batch(bench)).requests:
                say(
                    f"{bench.folder / batches.REQUESTS}: {size}. Nothing has been sent.",
                    "Add --url URL to send them. Or hand that file to a batch service, save its "
                    f"output beside it as {batches.REPLIES}, and run this again.",
                )
    if answered := list(filter(has_replies, benches)):
        results = score_benches(answered, db)
        say(*results.notes)
        if as_json or format is TableFormat.csv:
            say(*(f"Partial: {gap}." for gap in results.gaps))
        print(
            json.dumps(results.rows, indent=2)
            if as_json
            else plain_lines(table.text(results, format))
        )
    elif as_json:
        print("[]")
    if trouble:
        raise RoboprefError("\n".join(trouble))
