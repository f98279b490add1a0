"""`newsnav feeds`."""

import json
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from newsnav.cli.database import opened
from newsnav.cli.intake import warn
from newsnav.errors import BadInput, TooLarge

if TYPE_CHECKING:
    from newsnav.ingest.subscriptions import Feed, Imported

feeds = typer.Typer(help="Subscriptions.", no_args_is_help=True)

_NEXT = "`newsnav refresh` fetches the news."


@feeds.command()
def add(
    url: Annotated[str, typer.Argument(help="The address of a feed, or of a site that has one.")],
    name: Annotated[str | None, typer.Option(help="What to call the outlet.")] = None,
    category: Annotated[str | None, typer.Option(help="Such as Sport.")] = None,
    check: Annotated[bool, typer.Option(help="Fetch the address first, and refuse it if it gives no feed.")] = True,
) -> None:
    """Subscribe to a feed, or change the name or category of a subscription."""
    from newsnav.ingest.subscriptions import subscribe

    with opened() as (settings, database):
        feed, added = subscribe(database, settings, url, name=name, category=category, check=check)
    typer.echo(f"Subscribed to {_named(feed)}. {_NEXT}" if added else f"Already subscribed to {_named(feed)}.")


@feeds.command("list")
def list_feeds(as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each.")] = False) -> None:
    """Show each subscription, with its last success or its error."""
    from newsnav.ingest.subscriptions import listed

    with opened() as (_, database):
        subscribed = listed(database)
    if not subscribed:
        warn("no feeds yet. Add one with `newsnav feeds add URL`, or some with `newsnav feeds starter`.")
    for feed in subscribed:
        if as_json:
            typer.echo(json.dumps(asdict(feed), default=datetime.isoformat))
            continue
        success = f"last read {feed.last_success.astimezone():%Y-%m-%d %H:%M}" if feed.last_success else "not read yet"
        health = f"{feed.state}: {feed.error} ({success})" if feed.error else success
        typer.echo(f"{feed.id}\t{feed.url}\t{feed.outlet or '-'}\t{feed.category or '-'}\t{health}")


@feeds.command()
def remove(feed: Annotated[str, typer.Argument(help="Its id, address or name.")]) -> None:
    """Unsubscribe. The feed's stories go too, unless they are saved or followed. Adding it again brings them back."""
    from newsnav.ingest.subscriptions import unsubscribe

    with opened() as (_, database):
        typer.echo(f"Unsubscribed from {_named(unsubscribe(database, feed))}.")


@feeds.command("import")
def import_feeds(file: Path) -> None:
    """Subscribe to every feed in an OPML file. Its folders become categories."""
    from newsnav.ingest.files import read_file
    from newsnav.ingest.opml import LARGEST_OPML
    from newsnav.ingest.subscriptions import import_opml

    with opened() as (_, database):
        try:
            _tell(import_opml(database, read_file(file, LARGEST_OPML)))
        except (BadInput, TooLarge) as error:
            raise BadInput(f"{file}: {error}") from None


@feeds.command()
def export(
    credentials: Annotated[bool, typer.Option("--credentials", help="Keep passwords and keys in addresses.")] = False,
) -> None:
    """Print the subscriptions as OPML."""
    from newsnav.ingest.subscriptions import export_opml

    with opened() as (_, database):
        exported = export_opml(database, credentials=credentials)
    typer.echo(exported.opml, nl=False)
    for feed in exported.masked:
        warn(f"{_named(feed)}: what may be a password or key is masked, so this feed can't be imported from the file.")
    if exported.masked:
        warn("`newsnav feeds export --credentials` gives every address whole.")


@feeds.command()
def starter() -> None:
    """Subscribe to a starter list of public English news feeds."""
    from newsnav.ingest.subscriptions import import_starter

    with opened() as (_, database):
        _tell(import_starter(database))


def _named(feed: Feed) -> str:
    return f"{feed.outlet} ({feed.url})" if feed.outlet else feed.url


def _tell(imported: Imported) -> None:
    for problem in imported.problems:
        warn(problem)
    typer.echo(f"Subscriptions: {imported.added} added, {imported.already} there already. {_NEXT}")
