"""`newsnav train` commands for what is learned of articles."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from newsnav.cli.train.output import model_folder


def stories(
    corpora: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)],
    out: Annotated[Path, typer.Option(file_okay=False, help="Grouping reads the project's models/ folder.")],
) -> None:
    """The likeness of articles, on JSON Lines whose articles each name their `event`."""
    from newsnav.training.stories import train

    with model_folder("stories", out) as folder:
        train(corpora, folder)


COMMANDS: list[Callable[..., None]] = [stories]
