"""Signing in and out, links of one's own, and the podcast."""

import re
import uuid

from playwright.sync_api import expect

from tests.page.using import ADMIN, TALK, ask, assert_accessible, button, replies


def enter_token(page, token):
    page.get_by_label("Token", exact=True).fill(token)
    page.get_by_label("Token", exact=True).press("Enter")


def test_signing_in_and_out(visit, house):
    page = visit(house, "/")
    enter_token(page, "wrong")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("isn’t valid")
    page.keyboard.press("Escape")
    button(page, "Start briefing").click()  # the socket asks too
    expect(page.locator("#problem")).to_contain_text("Sign in")
    enter_token(page, TALK)
    expect(page.locator(".pick").first).to_be_visible()
    expect(page.locator(".problem:not(:empty)")).to_have_count(0)
    expect(button(page, "Household")).to_be_hidden()
    ask(page, "what's new?")

    button(page, "Feeds").click()
    enter_token(page, TALK)
    expect(page.get_by_text("That token can talk, but this needs the admin token.")).to_be_visible()
    enter_token(page, ADMIN)
    expect(page.get_by_role("dialog", name="Account")).to_be_hidden()
    page.keyboard.press("Escape")

    button(page, "Admin: account").click()
    button(page, "Sign out").click()
    expect(page.get_by_role("dialog", name="Sign in")).to_be_visible()
    expect(replies(page)).to_have_count(0)
    expect(page.locator(".pick")).to_have_count(0)
    assert_accessible(page)


def test_the_admin_invites_a_listener_whose_page_is_their_own_until_it_is_revoked(visit, house):
    admin, name = visit(house, f"/#token={ADMIN}"), f"Zoë {uuid.uuid4().hex[:4]}"
    button(admin, "Household").click()
    admin.get_by_label("Listener’s name").fill(name)
    button(admin, "Invite").click()
    expect(admin.get_by_role("img", name="QR code")).to_be_visible()
    expect(button(admin, f"Revoke {name}’s link")).to_be_visible()
    assert_accessible(admin)
    link = admin.get_by_role("textbox", name=f"{name}’s link").input_value().removeprefix(house.url)

    page = visit(house, link)
    expect(button(page, f"{name}: account")).to_be_visible()
    assert "token" not in page.url
    ask(page, "what's new?")
    assert len(house.http.get(f"/listeners/{name}").json()["turns"]) == 1
    expect(visit(house, f"/?listener={name}#token={TALK}").get_by_text("has a token of their own")).to_be_visible()

    button(admin, f"Revoke {name}’s link").click()
    expect(admin.get_by_text("Revoked.")).to_be_visible()
    button(page, "Tell me more").click()
    expect(page.get_by_role("dialog", name="Sign in")).to_contain_text("revoked")
    expect(visit(house, link).get_by_text("That link didn’t sign you in")).to_be_visible()


def test_the_podcast_has_an_address_a_schedule_and_an_episode_on_request(visit, server):
    page = visit()
    button(page, "Podcast").click()
    address = page.get_by_label("Your private address")
    expect(address).to_have_value(re.compile("feed.xml"))
    page.get_by_label("Minutes").fill("1")
    page.get_by_label("Every day at").fill("06:30")
    button(page, "Make it daily").click()
    expect(page.get_by_text("A 1-minute episode is made every day at 06:30")).to_be_visible()
    assert_accessible(page)
    button(page, "Stop the daily episode").click()
    expect(page.get_by_text("There is no daily episode.")).to_be_visible()

    button(page, "Make an episode now").click()
    expect(page.get_by_role("list", name="Episodes").get_by_role("listitem").first).to_be_visible(timeout=300_000)
    old = address.input_value()
    button(page, "Replace the address").click()
    expect(address).not_to_have_value(old)
    assert server.http.get(old).status_code == 404 and "<enclosure" in server.http.get(address.input_value()).text
