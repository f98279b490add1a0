"""The main jobs again in Firefox, whose sound, dialogs and storage are its own."""

import uuid

import pytest

from tests.page.firefox import ENTER, ESCAPE, running_firefox
from tests.page.using import ADMIN, DEVICES, TALK, speak
from tests.running import eventually
from tests.speaking import spoken


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        firefox.add_script(DEVICES / "phone.js")
        yield firefox


@pytest.fixture
def firefox(running):
    running.errors.clear()
    yield running
    running.goto("about:blank")
    assert not running.errors


def patient(server):
    return f"{server.url}/?listener={uuid.uuid4().hex}&wait=600"


def type_in(firefox, text):
    firefox.click("#words")
    firefox.type(text + ENTER)


def test_reading_searching_and_muting_outlast_a_reload(firefox, server):
    firefox.goto(address := patient(server))
    firefox.click(".pick", "Alder Vale")
    firefox.wait_for(":focus", "Tell me more")
    type_in(firefox, "who scored the winning goal?")
    firefox.wait_for(".reply:last-child", "Mara Lindqvist")
    firefox.click("#open-mutes")
    firefox.type("science" + ENTER)
    firefox.wait_for("#mutes", "Hides 4")

    firefox.goto(address)
    firefox.wait_for(".said", "who scored")
    firefox.wait_for(".pick[aria-current]", "Alder Vale")
    assert "Otters" not in firefox.text(".pick")
    firefox.click("#search")
    firefox.type("ferry")
    eventually(lambda: "Alder Vale" not in firefox.text(".pick"))
    assert "Ferry crews" in firefox.text(".pick")


def test_a_link_signs_in_and_the_admin_token_is_asked_for(firefox, house):
    firefox.goto(f"{house.url}/#token={TALK}")
    firefox.wait_for("#open-account", "Guest")
    firefox.click("#open-feeds")
    firefox.wait_for("#account-reason", "admin token")
    firefox.type(ADMIN + ENTER)
    firefox.wait_for("#open-account", "Admin")
    firefox.type(ESCAPE)
    firefox.click("#open-account")
    firefox.click("#sign-out")
    firefox.wait_for("#open-account", "Sign in")


def test_a_briefing_plays_listens_and_outlasts_a_call_and_a_cut(firefox, relay):
    firefox.goto(patient(relay))
    firefox.click("#start")
    eventually(lambda: firefox.evaluate("'notice' in phone"), 60)
    type_in(firefox, "thanks")
    firefox.wait_for("#state", "Listening")  # so the reply has played, and Firefox has given its microphone
    assert firefox.evaluate("phone.contexts[0].sampleRate === phone.contexts[1].sampleRate")
    firefox.evaluate("phone.inCall = true; phone.contexts.forEach(context => context.suspend())")
    firefox.wait_for("#state", "Interrupted")
    firefox.evaluate("phone.inCall = false")
    firefox.wait_for("#state", "Listening")

    relay.is_cut = True
    firefox.wait_for("#state", "Reconnecting")
    assert firefox.evaluate("phone.sounds.at(-1) === phone.notice")
    type_in(firefox, "anything on otters?")
    relay.is_cut = False
    firefox.wait_for(".reply", "Otters return")
    firefox.type(ESCAPE)
    firefox.wait_for("#start", "Start briefing")


def test_speech_is_heard(firefox, server):
    firefox.goto(patient(server))
    firefox.evaluate((DEVICES / "microphone.js").read_text() + "; null")
    firefox.click("#start")
    firefox.wait_for("#state", "Speaking")
    speak(firefox, spoken("Stop."))
    firefox.wait_for(".reply", "Goodbye.")
