"""`newsnav chat` and `newsnav serve`."""

import gc
import sys
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from newsnav.cli import heap

if TYPE_CHECKING:
    from rich.console import Console

    from newsnav.conversation.api import TurnReply


def chat(listener: Annotated[str, typer.Option(help="Whose memory of heard news to use.")] = "default") -> None:
    """Talk in the terminal. An empty line is silence."""
    from pydantic import ValidationError
    from rich.console import Console

    from newsnav.errors import BadInput, Unavailable
    from newsnav.service.app import Newsnav

    with suppress(ImportError):
        import readline  # noqa: F401  (line editing for `input`, where there is any)

    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=not sys.stdout.isatty())
    with Newsnav() as product, suppress(EOFError, KeyboardInterrupt):
        product.warm_up()
        conversation = product.conversation(listener)
        try:
            reply = conversation.start()
        except ValidationError as error:
            raise BadInput(f"--listener: {error.errors()[0]['msg']}") from None
        _show(console, reply)
        while not reply.ended:
            try:
                reply = conversation.say(input("> " if sys.stdin.isatty() else ""), addressed=True)
                _show(console, reply)
            except ValidationError as error:
                console.print(error.errors()[0]["msg"], style="red")
            except Unavailable as error:
                console.print(str(error), style="red")


def _show(console: Console, reply: TurnReply) -> None:
    def line(text: str, style: str) -> None:
        console.print("".join(filter(str.isprintable, text)), style=style)  # a feed's text can't drive the terminal

    if reply.text:
        for is_break, paragraph in groupby(reply.segments, lambda segment: segment.kind == "break"):
            line("" if is_break else " ".join(segment.text for segment in paragraph), "bold")
    elif reply.paused:
        line("(Paused. Say “next” to go on.)", "dim")
    for source in dict.fromkeys(source.url or source.outlet or source.title for source in reply.sources):
        line(f"  source: {source}", "dim")
    if reply.sources and reply.suggestions:
        line(f"  try: {'  '.join(reply.suggestions)}", "dim")


def serve(
    host: Annotated[str, typer.Option(help="Any address but loopback needs tokens.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
) -> None:
    """Serve the page and the API, and refresh on schedule."""
    heap.share_between_threads()
    gc.disable()  # until the server is ready: start-up makes many objects and little garbage
    from newsnav import logs
    from newsnav.server import app
    from newsnav.service.app import Newsnav

    logs.configure()
    with Newsnav() as product, suppress(KeyboardInterrupt):
        app.serve(product, host, port)
