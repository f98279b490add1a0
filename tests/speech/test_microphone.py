from functools import cache

import numpy as np
import pytest

from newsnav.speech.echo import without_echo
from newsnav.speech.microphone import Microphone
from newsnav.speech.playback import Playback
from newsnav.speech.records import Transcript
from newsnav.speech.sound import RATE, to_pcm
from tests.speaking import at_16k, echoed, quiet, spoken, voice

REPLY = "Mara Lindqvist scored the winning goal, heading in a corner two minutes from the end."


@cache
def slices():
    return list(voice().speak(REPLY))


def playing():
    playback = Playback(REPLY)
    for made in slices():
        playback.add(made, voice().rate)
    return playback


def echo(**room):
    return echoed(at_16k(np.concatenate([made.samples for made in slices()]), voice().rate), **room)


def kinds(sound, playback=None, piece=2048):
    microphone, pcm = Microphone(), to_pcm(np.r_[sound, quiet(1)])
    return [event.kind for at in range(0, len(pcm), piece) for event in microphone.feed(pcm[at : at + piece], playback)]


@pytest.mark.parametrize("piece", [333, 2048, 64000])
def test_an_utterance_is_found_however_the_stream_is_cut(piece):
    assert kinds(np.r_[quiet(1), spoken("Tell me more.")], piece=piece) == ["began", "lull", "ended"]


def test_a_pause_for_thought_does_not_end_an_utterance():
    sound = np.r_[quiet(1), spoken("Tell me about,"), quiet(0.15), spoken("the bridge.")]
    assert kinds(sound) == ["began", "lull", "lull", "ended"]


def test_endless_talk_is_cut():
    assert kinds(np.tile(spoken("Tell me more.")[: -RATE // 3], 25)).count("ended") == 2


@pytest.mark.parametrize("room", [{"delay": 0.03, "ringing": 0.1}, {}, {"delay": 0.5, "ringing": 0.6}], ids=str)
def test_the_reply_does_not_interrupt_itself(room):
    assert "began" in kinds(echo(**room))
    assert kinds(echo(**room), playing()) == []


def test_a_listener_is_heard_over_the_echo():
    sound, stop = echo(), spoken("Stop.")
    sound[2 * RATE : 2 * RATE + len(stop)] += stop
    assert kinds(sound[: 3 * RATE], playing())[0] == "began"


def test_what_was_played_follows_the_reports_and_not_the_microphone():
    playback = playing()
    playback.report(playback.seconds_made / 2)
    kinds(quiet(5), playback)
    assert 0.4 < playback.played < 0.65
    playback.finish()
    assert playback.played == 1


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("scored the winning goal", ""),
        ("Mara Lindquist scored the winning gold", ""),
        ("the winning goal, tell me more", "tell me more"),
        ("Mara Lindquist scored the winning, stop!", "Stop."),
        ("Stop.", "Stop."),
        ("Next.", "Next."),
        ("Who scored the winning goal?", "Who scored the winning goal?"),
        ("Why did the match stop?", "Why did the match stop?"),
    ],
)
def test_the_reply_is_taken_out_of_a_transcript(heard, meant):
    assert without_echo(Transcript(heard), REPLY).text == meant


def test_a_phrase_that_the_reply_invites_is_no_echo():
    assert without_echo(Transcript("Tell me more."), "Say “tell me more” or “next”.").text == "Tell me more."
    assert without_echo(Transcript("Say tell me more."), "Say “tell me more” or “next”.").text == ""


def test_stop_works_while_the_reply_says_stop():
    assert without_echo(Transcript("Stop."), "Police made the driver stop at once.").text == "Stop."
