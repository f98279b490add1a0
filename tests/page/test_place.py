"""The page never loses the listener's place, and uses up no news that they have not had."""

import time
import uuid

from playwright.sync_api import expect

from tests.page.using import (
    TALK,
    ask,
    box,
    button,
    expect_state,
    listener_of,
    replies,
    stored,
    story,
    type_in,
    until,
)


def current(page):
    return page.locator("#stories [aria-current]")


def test_a_reload_keeps_the_transcript_and_the_story_and_another_device_finds_the_place(visit):
    page = visit()
    story(page, "Tidewell").click()
    button(page, "Tell me more").click()
    expect(replies(page)).to_have_count(2)
    before = page.locator("#turns").inner_text()
    page.reload()
    expect(page.locator("#turns")).to_have_text(before, use_inner_text=True)
    expect(current(page)).to_contain_text("Tidewell")

    other = visit(address=f"/?listener={listener_of(page)}")
    button(other, "Where were we?").click()
    expect(current(other)).to_contain_text("Tidewell")
    story(other, "Otters").click()
    expect(current(other)).to_contain_text("Otters")
    ask(page, "tell me more")
    expect(current(page)).to_contain_text("Otters")  # the place is the listener's, not the device's

    other.reload()
    story(other, "Ferry crews").click()
    expect(current(other)).to_contain_text("Ferry")
    page.clock.set_system_time(time.time() + 600)  # and so it is on a page that was left open
    button(page, "Tell me more").click()
    expect(current(page)).to_contain_text("Ferry")


def test_escape_just_after_start_uses_up_nothing_and_start_goes_on_with_the_story(visit, server):
    page = visit(scripts=["phone"])
    button(page, "Start briefing").click()
    expect(replies(page)).to_have_count(1)
    page.keyboard.press("Escape")
    expect(button(page, "Start briefing")).to_be_visible()
    box(page).press("Enter")  # in the empty box
    button(page, "Start briefing").click()
    expect(replies(page)).to_have_count(2)
    button(page, "Stop").click()
    first, second = (turn["reply"] for turn in stored(server, page)["turns"])
    assert first["story"] == second["story"] and not stored(server, page)["heard"]

    page.evaluate("phone.keys.nexttrack()")  # whoever presses it is not reading the page
    expect_state(page, "Speaking")


def test_stories_that_are_skipped_do_not_come_back(visit, server):
    page = visit(scripts=["phone"])
    button(page, "Start briefing").click()
    for count in range(1, 7):
        expect(replies(page)).to_have_count(count)
        page.evaluate("phone.sounds = []")
        until(page, "phone.sounds.length")
        page.wait_for_timeout(400)
        button(page, "Next").click()
    expect(replies(page)).to_have_count(7)
    assert len({turn["reply"]["story"]["id"] for turn in stored(server, page)["turns"][1:]}) == 6


def test_a_killed_server_has_used_up_no_news_and_the_briefing_goes_on_when_it_is_back(visit, house):
    page = visit(house, f"/?listener={uuid.uuid4().hex}#token={TALK}", scripts=["phone"])
    expect(page.locator(".pick").first).to_be_visible()
    button(page, "Start briefing").click()
    expect_state(page, "Speaking")
    ask(page, "give me five minutes")
    expect(page.locator(".paragraph[aria-current]")).to_be_visible()
    house.kill()
    try:
        expect_state(page, "Reconnecting…")
        button(page, "Pause").click()
    finally:
        house.start()
    assert len(stored(house, page)["heard"]) < page.locator(".reply:last-child .source").count() / 2
    button(page, "Resume").click()
    expect_state(page, "Speaking")
    expect(replies(page)).to_have_count(2)


def test_a_silent_cut_is_noticed_and_said_aloud_and_what_was_typed_meanwhile_is_taken_once(visit, relay):
    page = visit(relay, f"/?listener={uuid.uuid4().hex}&wait=600", scripts=["phone"])
    button(page, "Start briefing").click()
    until(page, "'notice' in phone")
    relay.is_cut = True
    type_in(page, "anything on otters?")
    expect(page.get_by_text("The connection is lost")).to_be_visible(timeout=15_000)
    assert page.evaluate("phone.sounds.at(-1) === phone.notice && phone.notice.duration > 1")
    relay.is_cut = False
    expect(replies(page).last).to_contain_text("Otters return")
    expect_state(page, "Speaking")
    assert [turn["said"] for turn in stored(relay, page)["turns"]] == [None, "anything on otters?"]


def test_a_lost_response_keeps_the_text_and_sending_it_again_takes_no_second_turn(visit, relay):
    page = visit(relay)
    relay.loses_turns = True
    type_in(page, "what's new?")
    expect(page.get_by_role("alert")).to_have_text("The server can’t be reached.")
    expect(box(page)).to_have_value("what's new?")
    assert not stored(relay, page)["heard"]
    relay.loses_turns = False
    box(page).press("Enter")
    expect(page.locator(".heard").first).to_be_visible()
    expect(page.locator(".said")).to_have_count(1)
    expect(page.locator("#problem")).to_be_empty()
    assert len(stored(relay, page)["turns"]) == 1
