"""`newsnav train` commands for answers."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from newsnav.cli.train.output import Corpus, Out, model_folder


def ranker(
    corpus: Corpus,
    out: Out = None,
    tune_reader: Annotated[bool, typer.Option(help="Also tune the reader. This needs the `tune` extra.")] = False,
    cache: Annotated[Path | None, typer.Option(file_okay=False, help="Keep slow work here for another run.")] = None,
) -> None:
    """The answer ranker and its judge, on a folder of question sets."""
    from newsnav.training.answers.training import train

    with model_folder("ranker", out) as folder:
        train(corpus, folder, typer.echo, tune_reader=tune_reader, cache=cache)


COMMANDS: list[Callable[..., None]] = [ranker]
