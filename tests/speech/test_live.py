"""The live socket, with the test as the page: it plays nothing, and says how much it has played."""

import json
import uuid
from contextlib import contextmanager

import numpy as np
import pytest
from websockets.sync.client import connect

from newsnav.speech.sound import RATE, from_pcm, to_pcm
from tests.running import eventually
from tests.speaking import at_16k, echoed, quiet, spoken


class Client:
    def __init__(self, socket, listener):
        self.socket, self.listener, self.pcm, self.kinds = socket, listener, b"", []

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def microphone(self, *sounds):
        pcm = to_pcm(np.concatenate([*sounds, quiet(1)]))
        for at in range(0, len(pcm), RATE):
            self.socket.send(pcm[at : at + RATE])

    def next(self, kind):
        while True:
            message = self.socket.recv(120)
            if isinstance(message, bytes):
                self.pcm += message
                continue
            message = json.loads(message)
            self.kinds.append(message["type"])
            if message["type"] == kind:
                return message
            assert message["type"] != "error", message

    def turn(self, **fields):
        self.send("turn", **fields)
        return self.next("reply")

    def is_quiet(self):
        """Whether no turn has been taken by the time that the server answers a bad message."""
        self.kinds.clear()
        self.send("nonsense")
        self.next("error")
        return "reply" not in self.kinds


@contextmanager
def live(server, wait=600, listener=None, query=""):
    listener = listener or uuid.uuid4().hex
    with connect(
        f"ws://127.0.0.1:{server.port}/live?listener={listener}&wait={wait}&{query}", proxy=None, max_queue=None
    ) as socket:
        client = Client(socket, listener)
        client.next("ready")
        yield client


def finish(client, reply):
    client.send("finished", turn=reply["turn"])


def heard(server, client):
    return len(server.http.get(f"/listeners/{client.listener}").json()["heard"])


def test_silence_runs_the_briefing_on_until_it_pauses_itself(server):
    with live(server, wait=0) as client:
        replies = [client.turn()]
        assert client.is_quiet()  # the reply has not finished playing
        while not replies[-1]["paused"]:
            finish(client, replies[-1])
            replies.append(client.next("reply"))
        assert replies[1]["action"] == "TP"
        assert replies[1]["story"] != replies[0]["story"]
        finish(client, replies[-1])
        assert client.is_quiet()


def test_a_pause_holds_the_silence_back(server):
    with live(server, wait=0) as client:
        reply = client.turn()
        client.send("pause", on=True)
        finish(client, reply)
        assert client.is_quiet()
        client.send("pause", on=False)
        assert client.next("reply")["turn"] == 2


@pytest.mark.parametrize("finished", [True, False])
def test_stop_is_heard_and_only_what_was_played_counts(server, finished):
    with live(server) as client:
        first = client.turn()
        if finished:
            finish(client, first)
        client.microphone(quiet(0.5), spoken("Stop."))
        assert client.next("hearing")["on"]
        assert client.next("reply")["ended"]
    assert (server.turn(listener=client.listener)["story"] != first["story"]) == finished


def test_leaving_in_mid_reply_leaves_it_unheard(server):
    with live(server) as client:
        first = client.turn()
        assert not heard(server, client)
    assert server.turn(listener=client.listener)["story"] == first["story"]


def test_a_long_reply_is_heard_as_it_plays_and_a_new_connection_takes_it_up(server):
    with live(server, query="progress=true") as cut:
        reply = cut.turn(text="give me five minutes")
        while not heard(server, cut):
            cut.send("position", turn=1, seconds=600)  # all the sound that has been made
            cut.next("progress")
        assert heard(server, cut) < len(reply["sources"]) / 2

        with live(server, listener=cut.listener, query=f"session_id={reply['session_id']}") as client:
            assert "another connection" in cut.next("error")["detail"]
            client.send("replay", turn=1, played=0.995)
            rate = client.next("sound")["rate"]
            client.next("spoken")
            assert "reply" not in client.kinds and 1 < len(client.pcm) / 2 / rate < 20  # only the last sentence
            finish(client, reply)
            eventually(lambda: heard(server, client) == len(reply["sources"]))


def test_a_reply_that_was_lost_is_sent_again_and_takes_no_second_turn(server):
    with live(server) as client:
        session_id = client.turn()["session_id"]
        lost = client.turn(text="next", request_id="r")
    with live(server, listener=client.listener, query=f"session_id={session_id}") as client:
        client.send("replay", turn=1, played=1)
        assert client.next("reply") == lost | {"request_id": None}
        assert client.turn(text="next", request_id="r") == lost


def test_overheard_words_leave_the_reply_playing(server):
    with live(server, wait=0) as client:
        reply = client.turn()
        client.microphone(quiet(0.5), spoken("I think we need more milk from the shop."))
        assert client.next("overheard")["action"] == "KS"
        assert client.is_quiet() and not heard(server, client)
        finish(client, reply)
        assert client.next("reply")["story"] != reply["story"]


def test_a_turn_taken_too_soon_is_taken_back(server):
    with live(server) as client:
        opening = client.turn()
        client.microphone(spoken("Tell me more,"), quiet(0.3), spoken("about the harbour bridge."))
        first, whole = client.next("reply"), client.next("reply")
    assert first["turn"] == whole["turn"] == 2 and "bridge" in whole["heard"].lower() and "more" in whole["heard"]
    turns = server.http.get(f"/sessions/{opening['session_id']}").json()["turns"]
    assert [turn["text"] for turn in turns] == [opening["text"], whole["text"]]


def test_tell_me_more_is_heard_just_as_the_voice_invites_it(server):
    with live(server) as client:
        reply = client.turn(text="help")
        assert "“tell me more”" in reply["text"][:80]
        rate = client.next("sound")["rate"]
        while len(client.pcm) < 2 * rate * 6:
            client.pcm += client.socket.recv(120)
        client.send("position", turn=1, seconds=5)
        client.microphone(spoken("Tell me more."))
        assert "tell me more" in client.next("reply")["heard"].lower()


def test_the_reply_coming_back_through_the_microphone_is_no_turn(server):
    with live(server) as client:
        reply = client.turn(text="hello")
        rate = client.next("sound")["rate"]
        client.next("spoken")
        client.send("position", turn=reply["turn"], seconds=0)
        client.microphone(echoed(at_16k(from_pcm(client.pcm), rate)), quiet(1), spoken("Next story."))
        reply = client.next("reply")
        assert (reply["heard"].lower().strip("."), reply["turn"]) == ("next story", 2)


@pytest.mark.parametrize(
    ("message", "status"),
    [
        ("{", 422),
        ('{"type": "position", "turn": 1, "seconds": NaN}', 422),
        (json.dumps({"type": "turn", "text": "word " * 1000}), 422),
        ('{"type": "turn", "open": "none"}', 404),
        (bytes(100_000), 413),
    ],
    ids=["json", "nan", "long text", "story", "long sound"],
)
def test_a_bad_message_is_refused_and_the_briefing_goes_on(server, message, status):
    with live(server) as client:
        client.socket.send(message)
        assert client.next("error")["status"] == status
        assert client.turn(text="goodbye")["ended"]
