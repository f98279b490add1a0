"""Real Chromium, found on PATH, and the servers that it visits."""

import shutil
import uuid
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.network import Publisher, Relay
from tests.page.using import ADMIN, DEVICES, TALK, program_called
from tests.running import Server

FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def launch():
    """Gives a Chromium with these flags. Playwright keeps an event loop running, so it ends with these tests."""
    program = program_called("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright, ExitStack() as running:

        @cache
        def launch(*flags):
            return running.enter_context(playwright.chromium.launch(executable_path=program, args=[*FLAGS, *flags]))

        yield launch


@pytest.fixture
def visit(server, launch):
    """Opens the page as a new listener. A script error, a broken policy or a request elsewhere fails the test."""
    faults = []
    with ExitStack() as opened:

        def visit(server=server, address=None, *, scripts=(), flags=(), **options):
            page = opened.enter_context(launch(*flags).new_context(**options)).new_page()
            page.set_default_timeout(60_000)
            page.on("pageerror", faults.append)
            page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
            page.on("request", lambda sent: server.url in sent.url or "data:" in sent.url or faults.append(sent.url))
            for script in scripts:
                page.add_init_script(path=DEVICES / f"{script}.js")
            page.goto(server.url + (address or f"/?listener={uuid.uuid4().hex}"))
            return page

        yield visit
    assert not faults


@pytest.fixture(scope="package")
def house(sample_home, tmp_path_factory):
    """A server that needs tokens. Tests may give it feeds, and may kill it if they start it again."""
    home = shutil.copytree(sample_home, tmp_path_factory.mktemp("house") / "home")
    with Server(home, talk_token=TALK, admin_token=ADMIN, requests_per_minute=6000) as running:
        running.http.headers["Authorization"] = f"Bearer {ADMIN}"
        yield running


@pytest.fixture
def relay(server):
    with Relay(server) as running:
        yield running


@pytest.fixture(scope="package")
def publisher():
    with Publisher() as running:
        yield running
