"""`newsnav train` commands for what is learned of articles."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from newsnav.cli.train.output import model_folder

Corpora = Annotated[list[Path], typer.Argument(exists=True, help="JSON Lines files of articles, or their folders.")]
Out = Annotated[Path, typer.Option(file_okay=False, help="The analysis reads the project's models/ folder.")]


def stories(corpora: Corpora, out: Out) -> None:
    """The likeness of articles, on articles that each name their `event`."""
    from newsnav.training.stories import train

    with model_folder("stories", out) as folder:
        train(corpora, folder)


def boilerplate(corpora: Corpora, out: Out) -> None:
    """What is a caption, a credit or a plug, on written examples and on articles that name their `source`."""
    from newsnav.training.boilerplate import train
    from newsnav.training.corpus import read_set

    with model_folder("boilerplate", out) as folder:
        train([article for corpus in corpora for article in read_set(corpus)], folder)


def opinion(corpora: Corpora, out: Out) -> None:
    """What is opinion, on articles of which some have `opinion` true or false."""
    from newsnav.training.corpus import read_set
    from newsnav.training.opinion import train

    with model_folder("opinion", out) as folder:
        train([article for corpus in corpora for article in read_set(corpus)], folder)


def implications(corpora: Corpora, out: Out) -> None:
    """What is a consequence and what is a next step, on written examples and on any articles."""
    from newsnav.training.corpus import read_set
    from newsnav.training.implications import train

    with model_folder("implications", out) as folder:
        train([article for corpus in corpora for article in read_set(corpus)], folder)


COMMANDS: list[Callable[..., None]] = [stories, boilerplate, opinion, implications]
