"""A briefing says truly what it is doing, on a desktop and on a phone."""

import re
import uuid

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.page.using import ask, assert_accessible, box, button, expect_state, replies, speak, type_in
from tests.running import Server
from tests.speaking import encoded, quiet, spoken


def patient():
    """The address for a new listener, whose silence is never a turn."""
    return f"/?listener={uuid.uuid4().hex}&wait=600"


def test_one_button_starts_a_briefing_that_is_spoken_over_and_stopped(visit, tmp_path):
    sound = np.r_[quiet(6), spoken("Tell me more."), quiet(6), spoken("Stop."), quiet(1)]
    (file := tmp_path / "microphone.wav").write_bytes(encoded(sound))
    fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    page = visit(flags=[*fake, f"--use-file-for-fake-audio-capture={file}%noloop"])
    button(page, "Start briefing").click()
    expect(page.locator(".said")).to_have_text([re.compile(words, re.I) for words in ("tell me more", "stop")])
    expect(replies(page).last).to_have_text("Goodbye.")
    expect(button(page, "Start briefing")).to_be_visible()
    expect(page.locator("#announcer")).to_be_empty()


def test_hold_on_shows_a_pause_that_overheard_words_leave_alone_and_play_ends(visit):
    page = visit(address=patient(), scripts=["microphone"])
    button(page, "Start briefing").click()
    expect_state(page, "Speaking")
    ask(page, "hold on")
    expect_state(page, "Paused")
    speak(page, spoken("I think we need more milk from the shop."))
    expect(page.locator("#reasoning")).to_contain_text("meant for someone else")
    expect_state(page, "Paused")
    button(page, "Resume").click()
    expect(replies(page)).to_have_count(3)
    expect_state(page, "Speaking")


def test_without_a_microphone_it_runs_like_radio_until_it_pauses_itself_and_obeys_media_keys(visit, home):
    with Server(home, pause_after=1, voice_speed=2) as server:
        page = visit(server, "/?wait=0.1", scripts=["phone"])
        button(page, "Start briefing").click()
        expect_state(page, "Speaking")
        ask(page, "thanks")  # which cuts the long opening short
        expect(replies(page).nth(2)).to_contain_text("I'll pause here")
        expect_state(page, "Paused")
        assert page.evaluate("navigator.mediaSession.playbackState") == "paused"
        assert_accessible(page)
        page.evaluate("phone.keys.play()")
        expect(replies(page).nth(3)).to_be_visible()
        page.evaluate("phone.keys.pause()")
        expect_state(page, "Paused")
        assert page.evaluate("navigator.mediaSession.metadata.title") in replies(page).last.inner_text()
        button(page, "Resume").press("Escape")
        expect(button(page, "Start briefing")).to_be_focused()


def test_it_says_listening_only_while_it_can_hear_and_keeps_saying_why_not(visit):
    page = visit(address=patient(), scripts=["microphone"])
    page.evaluate("microphone.answer = 'wait'")
    button(page, "Start briefing").click()
    expect_state(page, "Speaking")
    ask(page, "thanks")
    expect_state(page, "Waiting")
    expect(page.get_by_text("Waiting for the browser to allow the microphone")).to_be_visible()

    page.evaluate("microphone.answer = 'refuse'")
    ask(page, "thanks")
    box(page).press("Shift")
    expect(page.get_by_text("not allowed to use the microphone")).to_be_visible()

    page.evaluate("microphone.answer = 'allow'")
    button(page, "Try the microphone again").click()
    expect_state(page, "Listening")
    page.evaluate("microphone.output.stream.getTracks()[0].stop()")
    expect_state(page, "Waiting")
    expect(page.get_by_text("turned off or taken away")).to_be_visible()


def test_words_that_the_voice_has_just_invited_are_not_taken_for_its_echo(visit):
    page = visit(address=patient(), scripts=["microphone"])
    go_on = spoken("Go on.")
    button(page, "Start briefing").click()
    expect_state(page, "Speaking")
    assert "Say “go on”" in ask(page, "hold on")
    page.wait_for_timeout(1500)
    speak(page, go_on)
    expect(page.locator(".said").last).to_contain_text(re.compile("go on", re.I))


def test_a_turn_that_was_taken_too_soon_is_replaced(visit):
    page = visit(address=patient(), scripts=["microphone"])
    sound = np.r_[spoken("Tell me more,"), quiet(0.3), spoken("about the harbour bridge.")]
    button(page, "Start briefing").click()
    expect_state(page, "Speaking")
    speak(page, sound)
    expect(page.locator(".said")).to_have_text([re.compile("more.*bridge", re.I)])
    expect(replies(page)).to_have_count(2)


def test_a_phone_is_kept_awake_and_the_sound_goes_on_after_a_call(visit):
    page = visit(address=patient(), scripts=["phone", "microphone"])
    button(page, "Start briefing").click()
    expect_state(page, "Speaking")
    assert page.evaluate("phone.locks") == 1
    assert page.evaluate("new Set(phone.contexts.map(context => context.sampleRate)).size") == 1  # for Firefox's echo
    page.evaluate("phone.inCall = true; phone.contexts.forEach(context => context.suspend())")
    expect_state(page, "Interrupted")
    page.evaluate("phone.inCall = false")
    type_in(page, "thanks")
    expect_state(page, "Listening")
    button(page, "Stop").click()
    assert page.evaluate("phone.locks") == 0


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
def test_sound_that_is_resampled_in_pieces_has_no_joins(visit, rate):
    tone = np.sin(2 * np.pi * 3000 * np.arange(6000) / 22_050)
    resampled = visit().evaluate(
        """async ([pieces, rate]) => {
            const resampler = new (await import("/page/resampler.js")).Resampler(22050, rate);
            return pieces.flatMap((piece) => [...resampler.push(piece)]);
        }""",
        [[piece.tolist() for piece in np.split(tone, [3, 1000, 1001, 4321])], rate],
    )
    assert len(resampled) == pytest.approx(len(tone) * rate / 22_050, abs=25)
    assert np.abs(resampled - np.sin(2 * np.pi * 3000 * np.arange(len(resampled)) / rate))[30:].max() < 0.01


def test_it_can_be_installed(visit):
    page = visit()
    devtools = page.context.new_cdp_session(page)
    assert not devtools.send("Page.getAppManifest")["errors"]
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}  # which every test is
