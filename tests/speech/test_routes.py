import uuid

import pytest

from newsnav.speech.sound import RATE, decode
from tests.speaking import encoded, quiet, spoken


def say(server, body, **query):
    return server.http.post("/turn/audio", params={"listener": uuid.uuid4().hex, **query}, content=body)


def test_a_spoken_question_is_answered_in_sound(server):
    session = server.turn(text="any news about Alder Vale?")["session_id"]
    reply = say(
        server, encoded(spoken("Who scored the winning goal?"), "webm", "libopus", 48000), session_id=session
    ).json()
    assert (reply["heard"], reply["action"], reply["turn"]) == ("Who scored the winning goal?", "QA", 2)
    assert "Lindqvist" in reply["text"]

    sound = server.http.get(reply["audio_url"])
    assert sound.headers["content-type"] == "audio/wav"
    assert "content-length" not in sound.headers
    samples = decode(sound.content)
    assert 8 < len(reply["text"]) / (len(samples) / RATE) < 22  # characters a second
    assert samples.std() > 0.03


def test_noise_is_a_silent_turn(server):
    reply = say(server, encoded(quiet(1)), session_id="").json()
    assert reply["heard"] == ""
    assert reply["understanding"]["intents"]["NR"] == pytest.approx(1)


def test_faster_shortens_the_sound(server):
    def goodbye(*before):
        session = server.turn(text="hello")["session_id"]
        *_, reply = (server.turn(session_id=session, text=text) for text in (*before, "goodbye"))
        return len(server.http.get(reply["audio_url"]).content)

    assert goodbye("faster", "faster", "faster") < goodbye("slower", "slower")


@pytest.mark.parametrize(
    ("body", "query", "status", "cause"),
    [
        (b"", {}, 422, "not audio"),
        (b'{"text": "hello"}', {}, 422, "not audio"),
        (encoded(quiet(31)), {}, 413, "30 seconds"),
        (encoded(quiet(1)), {"session_id": "none"}, 404, "session"),
        (encoded(quiet(1)), {"listener": "\x00"}, 422, "listener"),
    ],
    ids=["empty", "json", "long", "session", "listener"],
)
def test_bad_input_is_refused_with_its_cause(server, body, query, status, cause):
    response = say(server, body, **query)
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_an_unknown_reply_has_no_sound(server):
    assert server.http.get("/audio/none.1").status_code == 404
