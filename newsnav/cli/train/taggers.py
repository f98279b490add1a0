"""`newsnav train` commands for the taggers."""

from collections.abc import Callable

from newsnav.cli.train.output import Out, model_folder


def taggers(out: Out = None) -> None:
    """The intent, control and focus taggers, from the shipped utterances."""
    from newsnav.training.taggers.fitting import train

    with model_folder("taggers", out) as folder:
        train(folder)


COMMANDS: list[Callable[..., None]] = [taggers]
