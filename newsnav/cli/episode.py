"""`newsnav episode`."""

from pathlib import Path
from typing import Annotated

import typer

from newsnav.cli.listener import listener_name
from newsnav.errors import BadInput


def episode(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="An MP3 file, which is replaced if it exists.")],
    minutes: Annotated[float | None, typer.Option(help="By default that of the daily episode, or 10.")] = None,
    listener: Annotated[str, typer.Option(help="Whose preferences and memory of heard news to use.")] = "default",
    heard: Annotated[bool, typer.Option("--heard/--unheard", help="Whether its stories count as heard.")] = True,
) -> None:
    """Record the programme as an MP3 file with chapters."""
    from newsnav.newsroom.wishes import LONGEST_BRIEFING
    from newsnav.service.app import Newsnav
    from newsnav.service.episodes import write_episode
    from newsnav.service.timetable import usual_minutes

    name = listener_name(listener)
    if minutes is not None and not 1 <= minutes <= LONGEST_BRIEFING:
        raise BadInput(f"An episode lasts from 1 to {LONGEST_BRIEFING:g} minutes.")
    if file.exists() and file.suffix.lower() != ".mp3":
        raise BadInput(f"{file} exists, and is not an MP3 file. Name another file.")
    with Newsnav() as product:
        minutes = minutes or usual_minutes(product.memories.of(name).preferences)
        contents = write_episode(product.database, product.settings, name, minutes, file, heard=heard)
    length = "{}:{:02}".format(*divmod(round(contents.seconds), 60))
    typer.echo(f"{file}: {length} long, in {len(contents.chapters)} chapters")
