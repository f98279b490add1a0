"""`newsnav train` commands for the running order."""

from collections.abc import Callable

import typer

from newsnav.cli.database import opened
from newsnav.cli.train.articles import Out
from newsnav.cli.train.output import model_folder


def news_value(out: Out) -> None:
    """Which sentence opens a story and what leads a bulletin, on an index that holds the labelled articles."""
    from newsnav.index.library import Library
    from newsnav.training.news_value import train

    with opened() as (settings, database), model_folder("news_value", out) as folder:
        for score in train(Library(database, settings.home).news, folder):
            typer.echo(score)


def bearings(out: Out) -> None:
    """Why a story matters, what led to it and what comes next, on an index that holds the labelled articles."""
    from newsnav.index.library import Library
    from newsnav.training.bearings import train

    with opened() as (settings, database), model_folder("bearings", out) as folder:
        for score in train(Library(database, settings.home).news, folder):
            typer.echo(score)


COMMANDS: list[Callable[..., None]] = [news_value, bearings]
