"""Real Chromium, found on PATH."""

import os
import shutil
import uuid
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def launch():
    """Starts a browser with more flags. Playwright keeps an event loop running, so it ends with these tests."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=program, args=[*FLAGS, *flags])


@pytest.fixture(scope="module")
def browser(launch):
    with launch() as running:
        yield running


@pytest.fixture
def visit(browser, server, launch, tmp_path):
    """Opens the page as a new listener. A script error, a broken policy or a request elsewhere fails the test."""
    faults = []
    with ExitStack() as opened:

        def visit(server=server, microphone=None, **options):
            own = browser
            if microphone:
                (file := tmp_path / "microphone.wav").write_bytes(microphone)
                fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
                own = opened.enter_context(launch(*fake, f"--use-file-for-fake-audio-capture={file}%noloop"))
            page = opened.enter_context(own.new_context(**options)).new_page()
            page.on("pageerror", faults.append)
            page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
            page.on("request", lambda request: server.url in request.url or faults.append(request.url))
            page.goto(f"{server.url}/?listener={uuid.uuid4().hex}")
            return page

        yield visit
    assert not faults
