"""`newsnav train` commands for the taggers."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from newsnav.cli.train.output import Out, model_folder

Cache = Annotated[Path | None, typer.Option(dir_okay=False, help="Keep embeddings in this file for the next training.")]


def taggers(out: Out = None, cache: Cache = None) -> None:
    """The act and slot taggers, from the shipped utterances."""
    from newsnav.training.taggers.fitting import train

    with model_folder("taggers", out) as folder:
        for name, figure in train(folder, cache=cache).items():
            typer.echo(f"{name}: {figure:.4g}")


COMMANDS: list[Callable[..., None]] = [taggers]
