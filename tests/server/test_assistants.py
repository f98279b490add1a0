"""Home Assistant's two ways in, each through its own client library."""

import asyncio
import json
import socket
import uuid
from functools import partial

import pytest
from openai import OpenAI, UnprocessableEntityError
from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient
from wyoming.handle import Handled, NotHandled
from wyoming.info import Describe, Info

from tests.running import Server, free_port


def exchange(port, message):
    """One connection a turn, as Home Assistant does it."""

    async def ask():
        async with AsyncTcpClient("127.0.0.1", port) as client:
            await client.write_event(message.event())
            return await client.read_event()

    return asyncio.run(ask())


def test_a_wyoming_conversation(home):
    port = free_port()

    def say(text, conversation="kitchen"):
        return exchange(port, Transcript(text, {"conversation_id": conversation}, "en"))

    with Server(home, wyoming_port=port):
        program = Info.from_event(exchange(port, Describe())).handle[0]
        assert program.installed and program.models[0].languages == ["en"]

        headline = Handled.from_event(say("anything on otters?"))
        assert "Otters" in headline.text and headline.text.endswith("Want to hear more?")
        assert headline.continue_conversation
        assert "bridge" in Handled.from_event(say("anything on the bridge?", "car")).text
        assert "cubs" in Handled.from_event(say("yes")).text
        answer = Handled.from_event(say("How many willows have volunteers planted?"))
        assert "12,000" in answer.text and answer.text.endswith("something related?")
        assert Handled.from_event(say("yes")).text.startswith("By the way")

        assert NotHandled.is_type(say("turn the lights off").type)
        assert NotHandled.is_type(say("word " * 1000).type)
        for junk in (b'{"type": "transcript", "data_length": 999999999}\n', b'{"type": "transcript"}\n', b"[]\n"):
            with socket.create_connection(("127.0.0.1", port), timeout=30) as link:
                link.sendall(junk)
                assert link.recv(1) == b""
        assert Handled.from_event(say("goodbye")).continue_conversation is False


def test_a_device_keeps_its_place_when_home_assistant_changes_the_conversation(home):
    port = free_port()

    def say(text, device):
        context = {"conversation_id": uuid.uuid4().hex, **({"device_id": device} if device else {})}
        return Handled.from_event(exchange(port, Transcript(text, context, "en"))).text

    with Server(home, wyoming_port=port):
        say("anything on otters?", "kitchen")
        say("anything on the ship's bell?", "bedroom")
        assert "otter" in say("where were we?", "kitchen").lower()
        assert "The bell weighs" in say("tell me more", "bedroom")
        assert "bell" in say("where were we?", None).lower()


@pytest.fixture
def client(server):
    with OpenAI(base_url=f"{server.url}/v1", api_key="unused", max_retries=0) as opened:
        yield opened


def test_it_is_listed_as_a_model(client):
    assert [model.id for model in client.models.list()] == ["newsnav"]


@pytest.mark.parametrize("kept", [None, 3], ids=["whole history", "trimmed history"])
def test_resending_the_history_continues_the_dialogue(client, kept):
    model = f"newsnav:{uuid.uuid4().hex}"

    def say(history, text):
        history.append({"role": "user", "content": text})
        messages = [{"role": "system", "content": f"The time is {uuid.uuid4()}"}, *history[-(kept or 99) :]]
        reply = client.chat.completions.create(model=model, messages=messages).choices[0].message.content
        history.append({"role": "assistant", "content": reply})
        return reply

    otters, bell = [], []
    assert say(otters, "anything on otters?").endswith("?")
    say(bell, "anything on the ship's bell?")
    assert "cubs" in say(otters, "tell me more")
    assert "The bell weighs" in say(bell, "tell me more")
    assert "12,000" in say(otters, "How many were planted?")


def test_streaming_with_user_as_the_conversation(client):
    who = uuid.uuid4().hex

    def say(text):
        messages = [{"role": "user", "content": [{"type": "text", "text": text}]}]
        chunks = list(client.chat.completions.create(model=f"newsnav:{who}", messages=messages, user=who, stream=True))
        assert chunks[-1].choices[0].finish_reason == "stop"
        return "".join(chunk.choices[0].delta.content or "" for chunk in chunks)

    say("anything on otters?")
    assert "cubs" in say("yes")
    assert not say("set a timer for ten minutes").endswith("?")


class Chat:
    """A chat window, in which a message can be edited or its reply made again."""

    def __init__(self, client, **options):
        self.listener, self.messages = uuid.uuid4().hex, []
        self.complete = partial(client.chat.completions.create, model=f"newsnav:{self.listener}", **options)

    def say(self, text, replacing=None):
        """`replacing` counts the user's messages from 0."""
        self.messages = [
            *self.messages[: None if replacing is None else 2 * replacing],
            {"role": "user", "content": text},
        ]
        reply = self.complete(messages=self.messages).choices[0].message.content
        self.messages.append({"role": "assistant", "content": reply})
        return reply


@pytest.mark.parametrize("options", [{}, {"user": "ana"}], ids=str)
def test_regenerating_or_editing_a_message_rewinds(client, options):
    chat = Chat(client, **options)
    chat.say("anything on otters?")
    more, further = chat.say("tell me more"), chat.say("tell me more")
    assert chat.say("tell me more", replacing=2) == further != more
    assert "bell" in chat.say("anything on the ship's bell?", replacing=1)
    assert chat.say("tell me more", replacing=1) == more


def test_the_first_message_rewinds_where_the_client_names_its_chat(client):
    chat = Chat(client, extra_headers={"X-OpenWebUI-Chat-Id": "1"})
    first = chat.say("anything on otters?")
    chat.say("tell me more")
    assert chat.say("anything on otters?", replacing=0) == first


def test_open_webuis_tasks_take_no_turn(client, server):
    chat = Chat(client)
    chat.say("anything on otters?")
    prompt = "### Task:\nGive this chat a title.\n### Chat History:\n" + "USER: next story\n" * 200
    answer = chat.complete(messages=[{"role": "user", "content": prompt}]).choices[0].message.content
    assert json.loads(answer)["title"] == ""
    assert len(server.http.get(f"/listeners/{chat.listener}").json()["turns"]) == 1
    assert "cubs" in chat.say("tell me more")


def test_the_last_message_must_be_the_users(client):
    with pytest.raises(UnprocessableEntityError, match="last message"):
        client.chat.completions.create(model="newsnav", messages=[{"role": "assistant", "content": "Hello."}])
