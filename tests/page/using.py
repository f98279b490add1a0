"""The page as people use it: by the names that a screen reader gives its controls."""

import os
import shutil
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE, DESKTOP = {"width": 320, "height": 640}, {"width": 1280, "height": 800}
TALK, ADMIN = "a-token-to-talk-with", "a-token-to-administer"
DEVICES = Path(__file__).with_name("devices")


def program_called(*names):
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"these browser tests need {names[0]} on PATH")
    return program


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def story(page, words):
    return page.locator("#stories").get_by_role("button", name=words)


def replies(page):
    return page.locator(".reply")


def box(page):
    return page.get_by_label("Type a question")


def type_in(page, text):
    box(page).fill(text)
    box(page).press("Enter")


def ask(page, text):
    """The reply's text, once it has come."""
    before = replies(page).count()
    type_in(page, text)
    return replies(page).nth(before).inner_text()


def speak(page, sound):
    page.evaluate(f"microphone.say({(sound * 32767).astype(np.int16).tolist()})")


def expect_state(page, state):
    expect(page.locator("#state")).to_have_text(state)


def until(page, expression):
    """Playwright's own wait evaluates a string, which the page's policy forbids."""
    for _ in range(600):
        if page.evaluate(expression):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"{expression} never came true")


def listener_of(page):
    return parse_qs(urlsplit(page.url).query)["listener"][0]


def stored(server, page):
    return server.http.get(f"/listeners/{listener_of(page)}").raise_for_status().json()


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
