"""The page as people use it: by the names that a screen reader gives its controls."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.running import Server
from tests.speaking import encoded, quiet, spoken

PHONE, DESKTOP = {"width": 320, "height": 640}, {"width": 1280, "height": 800}
TALK, ADMIN = "a-token-to-talk-with", "a-token-to-administer"
MARKUP = "<img src=x onerror=alert(1)>"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def replies(page):
    return page.locator(".reply")


def type_in(page, text):
    page.get_by_label("Type a question").fill(text)
    page.keyboard.press("Enter")


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_story_is_opened_and_asked_about_by_keyboard(visit):
    page = visit()
    story = page.get_by_role("button", name="Alder Vale")
    story.press("Enter")
    expect(story).to_have_attribute("aria-current", "true")
    expect(story).to_be_focused()

    type_in(page, "who scored the winning goal?")
    expect(replies(page).nth(1)).to_contain_text("Mara Lindqvist")
    expect(page.locator("#announcer")).to_contain_text("Mara Lindqvist")
    expect(replies(page).nth(1).get_by_role("list", name="Sources")).to_be_visible()

    expect(page.get_by_text("Question answering (QA)")).to_be_hidden()
    page.get_by_text("Why this reply").press("Enter")
    expect(page.get_by_text("Question answering (QA)")).to_be_visible()
    expect(page.get_by_role("table", name="Belief").get_by_role("row")).to_have_count(7)

    button(page, "Tell me more").press("Enter")
    expect(replies(page)).to_have_count(3)
    expect(button(page, "Tell me more")).to_be_focused()


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"])
def test_axe_finds_nothing(visit, viewport, scheme):
    page = visit(viewport=viewport, color_scheme=scheme)
    story = page.get_by_role("button", name="Alder Vale")
    story.wait_for()
    assert_accessible(page)
    story.click()
    type_in(page, "tell me more")
    expect(replies(page)).to_have_count(2)
    page.get_by_text("Why this reply").click()
    assert_accessible(page)


def test_a_mute_takes_stories_off_the_list(visit):
    page = visit()
    story = page.locator("#stories").get_by_text("Alder Vale")
    expect(story).to_have_count(1)
    button(page, "Mutes").click()
    page.keyboard.type("sport\n")
    expect(story).to_have_count(0)
    assert_accessible(page)
    button(page, "Unmute sport").click()
    expect(story).to_have_count(1)


def test_one_button_starts_a_briefing_that_is_spoken_over_and_stopped(visit):
    page = visit(microphone=encoded(np.r_[quiet(6), spoken("Tell me more."), quiet(6), spoken("Stop."), quiet(1)]))
    button(page, "Start briefing").click()
    expect(page.locator(".said")).to_have_text([re.compile(words, re.I) for words in ("tell me more", "stop")])
    expect(replies(page).last).to_have_text("Goodbye.")
    expect(button(page, "Start briefing")).to_be_visible()
    expect(page.locator("#announcer")).to_be_empty()


def test_without_a_microphone_it_runs_like_radio_and_obeys_media_keys(visit):
    page = visit()
    page.add_init_script(
        "window.keys = {}; navigator.mediaSession.setActionHandler = (key, handle) => { keys[key] = handle; };"
    )
    page.reload()
    type_in(page, "what's new?")  # so that the briefing needs no introduction
    expect(replies(page)).to_have_count(1)
    button(page, "Start briefing").click()
    expect(page.get_by_role("alert")).to_contain_text("microphone")
    expect(replies(page)).to_have_count(3)

    page.evaluate("keys.pause()")
    expect(button(page, "Resume")).to_be_visible()
    assert page.evaluate("navigator.mediaSession.playbackState") == "paused"
    assert_accessible(page)
    page.evaluate("keys.nexttrack()")
    expect(replies(page)).to_have_count(4)
    assert page.evaluate("navigator.mediaSession.metadata.title") in replies(page).last.inner_text()
    button(page, "Pause").press("Escape")
    expect(button(page, "Start briefing")).to_be_focused()


@pytest.fixture
def site(tmp_path):
    """A publisher on loopback, whose headline holds markup."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    url = f"http://127.0.0.1:{server.server_port}"
    item = {"id": "1", "url": f"{url}/otters", "title": "Otters learn to read", "content_text": "They began on Monday."}
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Otter Times", "items": [item]}
    (tmp_path / "feed.json").write_text(json.dumps(feed))
    threading.Thread(target=server.serve_forever).start()
    yield url
    server.shutdown()
    server.server_close()


def test_tokens_are_asked_for_and_feeds_are_managed(visit, home, site):
    with Server(home, talk_token=TALK, admin_token=ADMIN) as server:
        page = visit(server)
        token = page.get_by_label("Token", exact=True)
        token.fill("wrong")
        token.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(["valid token"])
        assert_accessible(page)
        token.press("Escape")
        button(page, "Start briefing").click()  # the socket asks too
        token.fill(TALK)
        token.press("Enter")
        expect(replies(page)).to_have_count(1)
        button(page, "Stop").click()

        button(page, "Feeds").click()
        expect(page.get_by_text("needs the admin token")).to_be_visible()
        token.fill(ADMIN)
        token.press("Enter")
        page.get_by_label("Address of a feed").fill(f"{site}/feed.json")
        button(page, "Add").click()
        expect(page.get_by_text("Refreshed: 1 new article")).to_be_visible()

        opml = f'<opml version="2.0"><body><outline text="Gone" type="rss" xmlUrl="{site}/gone"/></body></opml>'
        with page.expect_file_chooser() as chooser:
            button(page, "Import OPML").click()
        chooser.value.set_files({"name": "feeds.opml", "mimeType": "text/xml", "buffer": opml.encode()})
        expect(page.get_by_text("Failing:")).to_contain_text("404")
        assert_accessible(page)
        button(page, "Remove Gone").click()
        expect(page.get_by_role("list", name="Subscriptions").get_by_role("listitem")).to_have_count(1)

        page.keyboard.press("Escape")
        page.get_by_role("button", name="Otters learn to read").click()
        expect(page.get_by_role("link", name="Otters learn to read")).to_have_attribute("href", f"{site}/otters")


def test_text_from_feeds_stays_text(visit):
    page = visit()

    def with_markup(route):
        reply = route.fetch().json()
        source = {**reply["sources"][0], "title": MARKUP, "outlet": MARKUP, "url": "javascript:alert(1)"}
        route.fulfill(json={**reply, "text": MARKUP, "sources": [source], "suggestions": [MARKUP], "reason": MARKUP})

    page.route("**/turn", with_markup)
    type_in(page, "what's new?")
    expect(replies(page)).to_contain_text(MARKUP)
    expect(page.locator("main img, main a")).to_have_count(0)
