"""Commands for looking after an installation: models, backups, tokens and listeners' data."""

import json
from pathlib import Path
from typing import Annotated

import typer

from newsnav.cli.database import opened

listeners = typer.Typer(help="Export or erase what is stored of a listener.", no_args_is_help=True)


def download() -> None:
    """Fetch every pretrained model now, instead of when it is first needed."""
    from newsnav.service.downloads import download_all
    from newsnav.settings import Settings

    download_all(Settings.from_environment())


def backup(file: Annotated[Path, typer.Argument(dir_okay=False)]) -> None:
    """Copy the whole database to a new file. It works while serving."""
    from newsnav.storage.backup import back_up

    with opened(create=False) as (_, database):
        back_up(database, file)


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    replace: Annotated[bool, typer.Option("--replace", help="Discard what the database holds now.")] = False,
) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from a backup."""
    from newsnav.storage import backup

    with opened() as (_, database):
        backup.restore(file, database, replace=replace)


def tokens(
    renew: Annotated[bool, typer.Option("--renew", help="Make new ones. Servers take them up on restart.")] = False,
) -> None:
    """Show the tokens to talk and to administer."""
    from newsnav.server.access import tokens_in_use
    from newsnav.storage import last_server
    from newsnav.storage.tokens import given_tokens, stored_tokens

    with opened() as (settings, database):
        stored_tokens(database, renew=renew)
        elsewhere = set(last_server.read(settings.home).own_tokens) - given_tokens(settings).keys()
        for role, token in sorted(tokens_in_use(settings, database).items(), reverse=True):
            if role in elsewhere:
                typer.echo(f"The {role} token is NEWSNAV_{role.upper()}_TOKEN in the server's environment.", err=True)
            else:
                typer.echo(f"{role}\t{token}")


@listeners.command("export")
def export_listener(name: str) -> None:
    """Print a listener's preferences, heard news and dialogues as JSON."""
    from newsnav.service.memories import Memories

    with opened(create=False) as (_, database):
        typer.echo(json.dumps(Memories(database).export(name), indent=2))


@listeners.command("erase")
def erase_listener(name: str) -> None:
    """Delete a listener's preferences, heard news and dialogues."""
    from newsnav.service.memories import Memories

    with opened(create=False) as (_, database):
        Memories(database).erase(name)
