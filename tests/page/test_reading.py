"""The transcript, the story list, the mutes and the reasons."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.using import DESKTOP, PHONE, ask, assert_accessible, button, replies, story, type_in

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_story_is_opened_and_asked_about_by_keyboard(visit):
    page = visit(viewport=PHONE)
    story(page, "Alder Vale").press("Enter")
    expect(story(page, "Alder Vale")).to_have_attribute("aria-current", "true")
    expect(button(page, "Tell me more")).to_be_focused()
    expect(replies(page)).to_be_in_viewport()

    assert "Mara Lindqvist" in ask(page, "who scored the winning goal?")
    expect(page.locator("#announcer")).to_contain_text("Mara Lindqvist")
    button(page, "Tell me more").press("Enter")
    expect(replies(page)).to_have_count(3)
    expect(button(page, "Tell me more")).to_be_focused()


def test_why_this_reply_is_in_plain_words_and_about_this_turn_alone(visit):
    page = visit()
    why = page.locator("#reasoning")
    page.get_by_text("Why this reply").press("Enter")
    ask(page, "who won the Northern Cup?")
    expect(why).to_contain_text("You asked a question.")
    expect(page.get_by_role("table", name="What you probably wanted").get_by_role("row").first).to_contain_text(
        "answer"
    )
    assert not re.search(r"\b(TP|ST|QA|PP|GR|KS|CO|NR|II)\b|focus", why.inner_text())
    story(page, "Otters").click()
    expect(why).to_contain_text("You picked a story.")
    expect(why).not_to_contain_text("%")


def test_a_long_reply_is_paragraphs_with_a_source_each(visit):
    page = visit()
    with page.expect_response("**/turn") as response:
        ask(page, "give me three minutes")
    reply = response.value.json()
    assert " ".join(page.locator(".paragraph > :first-child").all_inner_texts()) == reply["text"]
    assert page.locator(".source").count() > 5
    for source in reply["sources"][::4]:
        quoting = page.locator(".paragraph", has=page.locator(".source", has_text=source["title"]))
        assert source["quote"][-25:-1] in " ".join(quoting.all_inner_texts())


def test_the_list_has_sections_a_search_and_saved_and_followed_stories(visit):
    page = visit()
    picks = page.locator(".pick")
    expect(page.locator("#stories h4").first).to_have_text("Main news")
    page.get_by_label("Which stories").select_option("Science")
    expect(page.locator("#stories h4")).to_have_text(["Science"])
    page.get_by_label("Search the stories").fill("otter")
    expect(picks).to_have_count(1)
    picks.click()
    button(page, "Save").click()
    expect(button(page, "Save")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Save")).to_be_focused()

    page.get_by_label("Search the stories").fill("")
    page.get_by_label("Which stories").select_option("Followed")
    expect(page.get_by_text("No followed stories")).to_be_visible()
    ask(page, "follow this story")
    expect(picks).to_contain_text("saved · followed · heard")


def test_a_mute_shows_what_it_hides_and_leaves_heard_marks_and_picks_right(visit, server):
    page = visit()
    story(page, "Alder Vale").click()
    expect(story(page, "Alder Vale")).to_contain_text("heard")
    outlet = replies(page).locator(".source b").inner_text().strip()

    button(page, "Mutes").click()
    page.keyboard.type("Sport\n")
    expect(story(page, "Alder Vale")).to_have_count(0)
    expect(page.get_by_role("list", name="Muted")).to_contain_text(re.compile("Hides 4 recent stories.*Alder Vale"))
    page.keyboard.type("sport\n")
    expect(page.get_by_text("sport is muted already")).to_be_visible()
    assert_accessible(page)
    button(page, "Unmute Sport").click()
    expect(page.get_by_text("Unmuted Sport")).to_be_visible()
    page.keyboard.type(f"{outlet}\n")
    expect(button(page, f"Unmute {outlet}")).to_be_visible()
    page.keyboard.press("Escape")

    expect(story(page, "Alder Vale")).not_to_contain_text(outlet)
    expect(story(page, "Alder Vale")).to_contain_text("heard")
    story(page, "Alder Vale").click()
    expect(replies(page).nth(1)).to_contain_text(story(page, "Alder Vale").locator(".story").inner_text())
    expect(replies(page).nth(1)).not_to_contain_text(outlet)


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"])
def test_axe_finds_nothing(visit, viewport, scheme):
    page = visit(viewport=viewport, color_scheme=scheme)
    story(page, "Alder Vale").wait_for()
    assert_accessible(page)
    story(page, "Alder Vale").click()
    button(page, "Tell me more").click()
    expect(replies(page)).to_have_count(2)
    page.get_by_text("Why this reply").click()
    if viewport == PHONE:
        button(page, "Menu").click()
        expect(button(page, "Mutes")).to_be_visible()
    assert_accessible(page)


def test_text_from_feeds_stays_text(visit):
    page = visit()

    def with_markup(route):
        reply = route.fetch().json()
        source = {**reply["sources"][0], "title": MARKUP, "outlet": MARKUP, "url": "javascript:alert(1)"}
        segments = [{"kind": "quote", "text": MARKUP, "source": 0}]
        route.fulfill(json={**reply, "segments": segments, "sources": [source], "suggestions": [MARKUP]})

    page.route("**/turn", with_markup)
    type_in(page, "what's new?")
    expect(replies(page)).to_contain_text(MARKUP)
    expect(page.locator("main img, main a")).to_have_count(0)
