"""What routes ask for: the product, and the right to talk to it or to administer it."""

from typing import Annotated

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar
from fastapi import Depends
from starlette.requests import HTTPConnection

from newsnav.conversation.api import TurnReply, TurnRequest
from newsnav.errors import Unavailable
from newsnav.service.app import Newsnav

TURNS_AT_ONCE = 40  # more than the questions that may wait, so that cheap turns always find a thread
TURNS_WAITING = 500

_turn_threads: RunVar[CapacityLimiter] = RunVar("turn threads")


async def _product(connection: HTTPConnection) -> Newsnav:
    product: Newsnav = connection.app.state.product
    return product


async def _talk(connection: HTTPConnection) -> None:
    connection.app.state.access.admit(connection, "talk")


async def _admin(connection: HTTPConnection) -> None:
    connection.app.state.access.admit(connection, "admin")


Product = Annotated[Newsnav, Depends(_product)]
Talk = Depends(_talk)
Admin = Depends(_admin)


async def product_turn(product: Newsnav, request: TurnRequest) -> TurnReply:
    """Take a turn on threads of its own, so that a crowd of them holds up no other route."""
    if (threads := _turn_threads.get(None)) is None:
        _turn_threads.set(threads := CapacityLimiter(TURNS_AT_ONCE))
    if threads.statistics().tasks_waiting >= TURNS_WAITING:
        raise Unavailable("Too many turns are waiting. Try again in a moment.")
    return await to_thread.run_sync(product.turn, request, limiter=threads)
