"""`newsnav train` commands for answers."""

from collections.abc import Callable

import typer

from newsnav.cli.train.output import Corpus, Out, model_folder


def ranker(corpus: Corpus, out: Out = None) -> None:
    """The answer ranker, on a folder of question sets."""
    from newsnav.training.answers.examples import train

    with model_folder("ranker", out) as folder:
        train(corpus, folder, typer.echo)


COMMANDS: list[Callable[..., None]] = [ranker]
