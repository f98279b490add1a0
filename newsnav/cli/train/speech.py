"""`newsnav train` commands for speech."""

from collections.abc import Callable

import typer

from newsnav.cli.train.output import Out, model_folder


def completeness(out: Out = None) -> None:
    """The model that tells a whole request from its beginning, from the shipped utterances."""
    from newsnav.training.completeness import train

    with model_folder("completeness", out) as folder:
        typer.echo(f"examples: {train(folder)}")


COMMANDS: list[Callable[..., None]] = [completeness]
