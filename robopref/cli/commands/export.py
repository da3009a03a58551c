from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from robopref.cli.commands import (
    DatasetOption,
    DbOption,
    ImagesOption,
    IncludeUnlicensedOption,
    TemplateOption,
)
from robopref.cli.terminal import print_table
from robopref.export.options import Format, SplitBy, Training
from robopref.output.quoting import plain


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new or empty folder, or an earlier export.")
    ],
    db: DbOption = None,
    dataset: DatasetOption = None,
    format: Annotated[
        Format, typer.Option("--format", help="Tables, or training data for a trainer.")
    ] = Format.parquet,
    include_unlicensed: IncludeUnlicensedOption = False,
    include_personal: Annotated[
        bool, typer.Option("--include-personal", help="Keep typed text, and what looks personal.")
    ] = False,
    raw: ImagesOption = None,
    pairs: Annotated[
        bool, typer.Option("--pairs", help="Chosen and rejected pairs in place of examples.")
    ] = False,
    system_prompt: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Put this before every example.")
    ] = None,
    no_rigidity: Annotated[
        bool, typer.Option("--no-rigidity", help="Leave rigidity out of PerSim's answers.")
    ] = False,
    demographics: Annotated[
        bool, typer.Option("--demographics", help="Add participants' attributes to prompts.")
    ] = False,
    drop_failed_attention: Annotated[
        bool,
        typer.Option("--drop-failed-attention", help="Drop people who failed attention checks."),
    ] = False,
    test_fold: Annotated[
        str | None, typer.Option(metavar="K", help="Hold out this fold, where there are folds.")
    ] = None,
    split_by: Annotated[
        SplitBy | None, typer.Option(help="Default: as published. The others are unofficial.")
    ] = None,
    test_share: Annotated[
        float, typer.Option(metavar="SHARE", help="What a random split holds out.")
    ] = Training.test_share,
    seed: Annotated[int, typer.Option(metavar="N", help="For a random split.")] = Training.seed,
    image_uri: Annotated[
        str | None,
        typer.Option(metavar="URI", help="Where you will upload DIR, such as gs://bucket/folder."),
    ] = None,
    template: TemplateOption = None,
) -> None:
    """Write Parquet files or training data for another team."""
    training = Training(
        pairs=pairs,
        system_prompt=system_prompt,
        no_rigidity=no_rigidity,
        demographics=demographics,
        drop_failed_attention=drop_failed_attention,
        test_fold=test_fold,
        split_by=split_by,
        test_share=test_share,
        seed=seed,
        image_uri=image_uri,
        template=template,
    )
    _refuse_idle_options(format, training)
    from robopref.export.run import export

    (header, *rows), notes = export(
        folder.expanduser(),
        db,
        format,
        training,
        named=dataset or [],
        include_unlicensed=include_unlicensed,
        include_personal=include_personal,
        raw=[path.expanduser() for path in raw or []],
    )
    print_table(list(map(str, header)), rows)
    print("", *map(plain, notes), f"Wrote {folder}. Its README.md describes it.", sep="\n")


def _refuse_idle_options(format: Format, training: Training) -> None:
    """An option that changed nothing would let the user believe that it had."""
    given = [name for name, value in asdict(training).items() if value != getattr(Training, name)]
    for name in given:
        option = "--" + name.replace("_", "-")
        if format is Format.parquet:
            raise typer.BadParameter(f"{option} is for training data. Add a --format for it.")
        is_random = training.split_by in (SplitBy.scenario, SplitBy.participant)
        if name in ("seed", "test_share") and not is_random:
            raise typer.BadParameter(f"{option} needs --split-by scenario or participant.")
    if training.split_by is SplitBy.none and training.test_fold is not None:
        raise typer.BadParameter("--split-by none and --test-fold ask for opposite things.")
    if not 0 < training.test_share < 1:
        raise typer.BadParameter("--test-share must lie between 0 and 1, such as 0.2.")
