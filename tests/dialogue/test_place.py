"""Heard means played, and a listener's place is their own, whatever becomes of a session."""

import json
import uuid

from newsnav import TurnRequest
from tests.talking import new_listener, on_story, quotes


class Player:
    """A client that reports its playback."""

    def __init__(self, product):
        self.product, self.listener, self.session_id = product, uuid.uuid4().hex, None

    def say(self, text=None, **fields):
        request = TurnRequest(session_id=self.session_id, listener=self.listener, text=text, reports_playback=True)
        reply = self.product.turn(request.model_copy(update=fields))
        self.session_id = reply.session_id
        return reply

    def play(self, reply, share):
        self.product.played(self.session_id, reply.turn, share)

    @property
    def heard(self):
        return len(self.product.memories.of(self.listener).heard)


def test_a_reply_is_heard_only_as_far_as_it_was_played(product):
    player = Player(product)
    briefing = player.say("give me five minutes")
    assert player.heard == 0
    third = [segment for segment in briefing.segments if segment.kind == "quote"][2].text
    player.play(briefing, (briefing.text.index(third) + len(third)) / len(briefing.text))
    assert player.heard == 3
    player.play(briefing, 1)
    assert player.heard == len(briefing.sources)


def test_stop_just_after_the_start_uses_up_nothing(product):
    player = Player(product)
    first = player.say()
    player.say("stop", played=0.01)
    assert player.heard == 0
    assert quotes(product.conversation(player.listener).start()) == quotes(first)


def test_a_story_that_is_skipped_on_purpose_does_not_come_back(product):
    player = Player(product)
    stories = [player.say("next", played=0.1).story.id for _ in range(13)]
    assert len(set(stories)) == 13


def test_next_before_anything_has_played_skips_nothing(product):
    player = Player(product)
    assert player.say("next").story == player.say("next").story


def test_overheard_words_leave_the_reply_playing_and_are_not_stored(product):
    player = Player(product)
    told = player.say("what's in the news?")
    overheard = player.say("I think we need more milk from the shop", played=0.1)
    assert overheard.action == "KS" and overheard.story == told.story
    player.play(told, 1)
    assert player.heard == len(told.sources)
    assert "milk" not in json.dumps(product.memories.export(player.listener))
    assert len(product.memories.export(player.listener)["turns"]) == 2


def test_where_were_we_works_in_a_new_session_even_after_its_first_headline(product):
    for opening in ([], ["start"]):
        talk = on_story(product, "Tidewell")
        told = talk.say("tell me more")
        later = product.conversation(talk.listener)
        if opening:
            later.start()
        reply = later.say("where were we?")
        assert reply.story == told.story and reply.sources and not set(quotes(reply)) & set(quotes(told))


def test_a_session_can_take_up_the_last_one(product):
    talk = on_story(product, "Tidewell")
    told = talk.say("tell me more")
    again = product.turn(TurnRequest(listener=talk.listener, resume=True, text="say that again"))
    assert again.text == told.text and again.session_id != told.session_id


def test_rewinding_takes_back_what_was_heard_and_what_was_changed(product):
    talk = on_story(product, "Tidewell")
    told = talk.say("tell me more")
    talk.say("mute sport")
    product.rewind(talk.session_id, 1)
    assert not product.memories.of(talk.listener).preferences.muted
    again = talk.say("tell me more")
    assert (again.turn, again.text) == (2, told.text)


def test_a_guessed_request_id_does_not_give_a_session_away(product):
    name = new_listener(product).listener
    theirs = product.turn(TurnRequest(listener=name, text="anything on otters?", request_id="1"))
    assert product.turn(TurnRequest(listener=name, request_id="1")).session_id != theirs.session_id
    assert product.turn(TurnRequest(listener=name, text="anything on otters?", request_id="1")) == theirs
