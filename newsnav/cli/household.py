"""`newsnav household`."""

import sys
from typing import Annotated

import typer

from newsnav.cli.database import opened
from newsnav.cli.listener import listener_name
from newsnav.errors import BadInput

household = typer.Typer(help="Give listeners tokens of their own, or revoke them.", no_args_is_help=True)


@household.command()
def invite(
    listener: str,
    address: Annotated[str | None, typer.Option(help="Where their device finds the page.")] = None,
) -> None:
    """Print a listener's new token and link, and on a terminal a QR code. Any token that they had stops working."""
    from newsnav.service import household

    name = listener_name(listener)
    with opened(create=False) as (settings, database):
        address = address or household.public_address(settings)
        if address is None:
            raise BadInput("Say where their device finds the page, as in --address http://192.168.1.20:8000.")
        invitation = household.invite(database, name, address)
    if sys.stdout.isatty():
        invitation.qr_code.terminal(compact=True)
    typer.echo(f"link\t{invitation.link}\ntoken\t{invitation.token}")


@household.command("list")
def list_members() -> None:
    """Show who has been given a token."""
    from newsnav.storage.household import members

    with opened(create=False) as (_, database), database.read() as connection:
        for member in members(connection):
            state = "revoked" if member.revoked else "active"
            typer.echo(f"{member.listener}\t{state}\t{member.invited.astimezone():%Y-%m-%d}")


@household.command()
def revoke(
    listener: str,
    share: Annotated[bool, typer.Option("--share", help="Also open the listener to the talk token again.")] = False,
) -> None:
    """Stop a listener's token from working. What is stored of them stays, and stays private."""
    from newsnav.service import household

    with opened(create=False) as (_, database):
        household.revoke(database, listener, share=share)
