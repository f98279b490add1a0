"""`newsnav train` commands for the choice of sentences."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Annotated

import typer

from newsnav.cli.database import opened
from newsnav.cli.train.output import Corpus, Out, model_folder
from newsnav.errors import BadInput


def strategy(
    steps: Annotated[int, typer.Option(min=1)] = 300,
    afresh: Annotated[bool, typer.Option("--afresh", help="Start from random weights.")] = False,
    out: Out = None,
) -> None:
    """Evolve the choice of sentences on your own index."""
    if find_spec("autograd") is None:
        raise BadInput("Evolving it needs the `train` extra: pip install autograd")
    from newsnav.index.library import Library
    from newsnav.training.selection.fitting import train

    with opened() as (settings, database), model_folder("strategy", out) as folder:
        typer.echo(train(Library(database, settings.home).news, folder, steps=steps, afresh=afresh))


def importance(
    corpus: Corpus, skip: Annotated[int, typer.Option(min=0, help="Articles to leave out.")] = 0, out: Out = None
) -> None:
    """Refit what makes a sentence important, on a folder of articles and readers' questions."""
    from newsnav.training.selection.fitting import refit_importance

    with model_folder("strategy", out) as folder:
        typer.echo(f"Fitted on {refit_importance(corpus, folder, skip=skip)} questions.")


COMMANDS: list[Callable[..., None]] = [strategy, importance]
