"""`newsnav train` commands for the running order."""

from collections.abc import Callable

import typer

from newsnav.cli.train.articles import Out
from newsnav.cli.train.output import model_folder


def headlines(out: Out) -> None:
    """What makes a headline major news, on the shipped examples."""
    from newsnav.training.headlines import train

    with model_folder("headlines", out) as folder:
        typer.echo(f"Cross-validated accuracy: {train(folder):.2f}")


COMMANDS: list[Callable[..., None]] = [headlines]
