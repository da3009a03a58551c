import math
from pathlib import Path
from typing import Annotated

import typer

from robopref.cli.asking_options import Settings
from robopref.cli.commands import DbOption, ImagesOption, TemplateOption
from robopref.llm.options import Options, ShotsFrom


def command(
    dataset: Annotated[str, typer.Argument(metavar="DATASET", help="A loaded dataset's id.")],
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR", help="A new folder. Under a raw folder, the next build takes it in."
        ),
    ],
    model: Annotated[
        str, typer.Option("--model", metavar="NAME", help="The model, as its server names it.")
    ],
    db: DbOption = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="The run's name in tables. Default: DIR's."),
    ] = None,
    personas: Annotated[
        str | None,
        typer.Option(
            metavar="none|mbti|people|FILE",
            help="Ask as each of the 16 types, each real person, or each `persona, prompt` row of "
            "a CSV. Default: none, and people for PerSim.",
        ),
    ] = None,
    verdicts: Annotated[
        bool,
        typer.Option("--verdicts", help="Ask for fit or unfit and a reason on every option."),
    ] = False,
    shares: Annotated[
        bool,
        typer.Option("--shares", help="Ask for people's mean rating, or each option's share."),
    ] = False,
    on: Annotated[
        str | None,
        typer.Option(
            metavar="SUBSET_OR_IDS",
            help="Only a split, a fold such as fold_0, held_out_people, held_out_scenarios, "
            "benchmark, benchmark_person, or the responses in an export's ids/*.csv.",
        ),
    ] = None,
    raw: ImagesOption = None,
    temperature: Annotated[
        float | None, typer.Option(metavar="T", min=0, help="Default: the server's.")
    ] = None,
    max_tokens: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Per reply. Default: the server's.")
    ] = None,
    system_prompt: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Put this before every request.")
    ] = None,
    template: TemplateOption = None,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="Attach a plan of each room, as in SocNav1.")
    ] = False,
    reason: Annotated[
        bool, typer.Option("--reason", help="Ask for reasoning, and then a marked answer.")
    ] = False,
    json_schema: Annotated[
        bool, typer.Option("--json-schema", help="Send the answer's schema as response_format.")
    ] = False,
    samples: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=1000, help="Ask each request N times. They vote."),
    ] = None,
    shuffle_options: Annotated[
        bool, typer.Option("--shuffle-options", help="List each sample's options in another order.")
    ] = False,
    shots: Annotated[
        int | None,
        typer.Option(
            metavar="K",
            min=0,
            max=1000,
            help="Show K of the person's unscored answers. Needs --personas people and --on.",
        ),
    ] = None,
    shots_from: Annotated[
        ShotsFrom,
        typer.Option(help="others is the control: the same scenarios, as someone else answered."),
    ] = ShotsFrom.own,
    seed: Annotated[
        int, typer.Option(metavar="N", help="For the shots and the orders of options.")
    ] = Options.seed,
    settings: Settings = None,
) -> None:
    """Write a dataset's questions as requests to a model. Nothing is sent."""
    if not model.strip():
        raise typer.BadParameter("--model is blank. Give the model's name.")
    if not math.isfinite(temperature or 0):
        raise typer.BadParameter("--temperature must be a number, such as 0.7.")
    from robopref.llm.writing import write_run
    from robopref.output.quoting import plain

    options = Options(
        personas=personas or "",
        verdicts=verdicts,
        shares=shares,
        on=on,
        temperature=temperature,
        max_tokens=max_tokens,
        system_prompt=system_prompt,
        template=template,
        pictures=pictures,
        reason=reason,
        json_schema=json_schema,
        samples=samples,
        shuffle_options=shuffle_options,
        shots=shots,
        shots_from=shots_from.value,
        seed=seed,
        set=settings or [],
    )
    folders = [path.expanduser() for path in raw or []]
    for line in write_run(
        dataset, folder.expanduser(), model, options, name=name, raw=folders, db=db
    ):
        print(plain(line))
