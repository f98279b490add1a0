"""The web application, put together, and the server that runs it."""

import gc
import logging
import mimetypes
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from newsnav.errors import BadInput
from newsnav.server import (
    admin,
    audio,
    feeds,
    home_assistant,
    household,
    listeners,
    live,
    login,
    openai_api,
    podcast,
    podcast_feed,
    problems,
    status,
    stories,
    talk,
)
from newsnav.server.access import Access
from newsnav.server.guard import MIB, Guard
from newsnav.service.app import Newsnav
from newsnav.service.jobs import Jobs
from newsnav.speech.engine import Speech
from newsnav.storage import last_server
from newsnav.storage.database import FILE
from newsnav.storage.tokens import given_tokens

PAGE = Path(__file__).with_name("page")
# The podcast's routes come before the listener's, where a name may have slashes and so takes in any longer path.
ROUTERS = [
    talk,
    stories,
    audio,
    live,
    podcast,
    podcast_feed,
    listeners,
    feeds,
    admin,
    household,
    login,
    status,
    openai_api,
]
# Python reads these from the registry on Windows, where they are often wrong, and a browser then refuses the file.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
SHUTDOWN_SECONDS = 10  # for requests under way

log = logging.getLogger(__name__)


def create_app(product: Newsnav, host: str) -> FastAPI:
    """`host` is the address that it will be served on, which decides whether tokens are needed."""
    settings = product.settings

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as running:
            app.state.jobs = running.enter_context(closing(Jobs(product.database, settings)))
            app.state.speech = running.enter_context(closing(Speech(settings)))
            if settings.wyoming_port:
                wyoming = _bind(settings.wyoming_host, settings.wyoming_port)
                running.enter_context(closing(await home_assistant.listen(app, wyoming)))
            yield
        log.info("stopped")

    app = FastAPI(
        title="newsnav",
        summary="A self-hosted news reader that you talk to.",
        version=version("newsnav"),
        lifespan=lifespan,
        responses=problems.RESPONSES,
        docs_url=None,  # FastAPI's documentation pages load their scripts from other hosts
        redoc_url=None,
    )
    app.state.product, app.state.access = product, Access(settings, product.database, host)
    app.add_middleware(Guard, needs_tokens=app.state.access.needs_tokens, public_hosts=settings.public_hosts)
    problems.install(app)
    for routes in ROUTERS:
        app.include_router(routes.router)
    app.include_router(admin.jobs_router)
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/page", StaticFiles(directory=PAGE))
    app.add_route("/", lambda _: FileResponse(PAGE / "index.html"), include_in_schema=False)
    return app


def serve(product: Newsnav, host: str, port: int) -> None:
    """Until SIGINT or SIGTERM."""
    app = create_app(product, host)
    product.warm_up()
    gc.freeze()  # what start-up made lives for good, so no collection need walk it in the middle of a turn
    gc.enable()
    listening = _bind(host, port)
    _leave_note(product)
    fields = {"url": f"http://{f'[{host}]' if ':' in host else host}:{listening.getsockname()[1]}"}
    if app.state.access.needs_tokens:
        fields["tokens"] = "needed: `newsnav tokens` shows them"
    log.info("serving", extra={"fields": fields})
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=MIB,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    uvicorn.Server(config).run([listening])


def _leave_note(product: Newsnav) -> None:
    settings, database = product.settings, product.database
    is_in_home = database.file is not None and database.file.resolve() == (settings.home / FILE).resolve()
    note = last_server.LastServer(None if is_in_home else database.address, sorted(given_tokens(settings)))
    last_server.write(settings.home, note)


def _bind(host: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise BadInput(f"Can't listen on {host}, port {port}: {error.strerror}") from error
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
