"""What routes ask for: the product, the right to talk to it or to administer it, and the listener."""

from typing import Annotated

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar
from fastapi import Depends, Query
from starlette.applications import Starlette
from starlette.requests import HTTPConnection

from newsnav.conversation.api import Name, TurnReply, TurnRequest
from newsnav.errors import Unavailable
from newsnav.server.access import ADMIN, Access, Caller
from newsnav.service.app import Newsnav

TURNS_AT_ONCE = 40  # more than the questions that may wait, so that cheap turns always find a thread
TURNS_WAITING = 500

_turn_threads: RunVar[CapacityLimiter] = RunVar("turn threads")


async def _product(connection: HTTPConnection) -> Newsnav:
    product: Newsnav = connection.app.state.product
    return product


def access_of(connection: HTTPConnection) -> Access:
    access: Access = connection.app.state.access
    return access


async def _talk(connection: HTTPConnection) -> Caller:
    return ADMIN if access_of(connection).is_open_to(connection) else await to_thread.run_sync(_talker, connection)


def _talker(connection: HTTPConnection) -> Caller:
    """It also checks any listener or session that the address names, so that no route can forget to."""
    access, path, query = access_of(connection), connection.path_params, connection.query_params
    caller = access.admit(connection, "talk")
    listener, session_id = path.get("name") or query.get("listener"), path.get("session_id") or query.get("session_id")
    if listener or session_id:
        access.listener_for(caller, listener, session_id)
    return caller


def _admin(connection: HTTPConnection) -> Caller:
    return access_of(connection).admit(connection, "admin")


Product = Annotated[Newsnav, Depends(_product)]
Talk = Depends(_talk)
Admin = Depends(_admin)
Talker = Annotated[Caller, Talk]


def _listener(
    connection: HTTPConnection,
    caller: Talker,
    listener: Annotated[Name | None, Query(description="By default the token's own listener, or `default`.")] = None,
) -> str:
    return access_of(connection).listener_for(caller, listener)


Listener = Annotated[str, Depends(_listener)]


async def turn_for(caller: Caller, app: Starlette, request: TurnRequest) -> TurnReply:
    """Take a turn as a listener whom the caller may be. Turns have threads of their own, to hold up no other route."""
    access: Access = app.state.access
    product: Newsnav = app.state.product

    def turn() -> TurnReply:
        if caller == ADMIN:  # may be any listener, so the busiest route is spared a query
            return product.turn(request)
        named = request.listener if "listener" in request.model_fields_set else None
        listener = access.listener_for(caller, named, request.session_id)
        return product.turn(request.model_copy(update={"listener": listener}))

    if (threads := _turn_threads.get(None)) is None:
        _turn_threads.set(threads := CapacityLimiter(TURNS_AT_ONCE))
    if threads.statistics().tasks_waiting >= TURNS_WAITING:
        raise Unavailable("Too many turns are waiting. Try again in a moment.")
    return await to_thread.run_sync(turn, limiter=threads)
