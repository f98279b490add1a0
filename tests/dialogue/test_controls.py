"""Control phrases, over the invented sample edition."""

import pytest

from newsnav.newsroom.programme import WORDS_A_MINUTE
from tests.talking import new_listener, on_story, quotes


def test_repeat_says_the_same_with_the_same_sources(product):
    talk = on_story(product, "Tidewell")
    told = talk.say("tell me more")
    talk.say("speak more slowly")
    again = talk.say("say that again")
    assert (again.action, again.text, again.sources) == ("ST", told.text, told.sources)


def test_yes_takes_up_a_headline_and_no_moves_on(product):
    talk = on_story(product, "Tidewell")
    more = talk.say("yes please")
    assert more.action == "ST" and "Tidewell" in more.story.title
    onward = talk.say("no")
    assert onward.action == "TP" and onward.story != more.story


def test_a_greeting_offers_the_news(product):
    talk = new_listener(product)
    assert talk.say("good morning").text == "Good morning. Would you like the news?"
    assert talk.say("yes").action == "TP"


def test_go_back_returns_story_by_story(product):
    talk = new_listener(product)
    first, second, _ = talk.start(), talk.say("next"), talk.say("next")
    assert talk.say("go back").story == second.story
    assert talk.say("go back").story == first.story
    assert "That was the first story" in talk.say("go back").text


def test_hold_on_waits_through_silence(product):
    talk = on_story(product, "Tidewell")
    assert talk.say("hold on").paused
    assert talk.say("").action == "KS"
    reply = talk.say("go on")
    assert not reply.paused and "Tidewell" in reply.story.title and reply.sources


def test_asking_for_the_outlet_and_the_date_does_not_lose_the_place(product):
    talk = on_story(product, "Tidewell")
    told = talk.say("tell me more")
    assert talk.say("who reported that?").text == "That was from the Valley Courier."
    assert talk.say("when was this published?").text.startswith("It has no date. I first saw it")
    assert talk.say("yes").story == told.story


def test_just_the_headlines_come_several_at_a_time(product):
    talk = new_listener(product)
    first, second = talk.say("just the headlines"), talk.say("")
    assert len(first.sources) == len(second.sources) == 5
    assert all(source.quote == source.title for source in [*first.sources, *second.sources])
    assert len(set(quotes(first, second))) == 10


def test_cutting_into_a_list_of_headlines_takes_the_one_that_was_playing(product):
    talk = new_listener(product)
    listed = talk.say("just the headlines")
    second = listed.sources[1].quote
    reply = talk.say("tell me more", played=(listed.text.index(second) + len(second) / 2) / len(listed.text))
    assert reply.action == "ST" and reply.story.title == second


@pytest.mark.parametrize(("asked", "minutes"), [("give me two minutes", 2), ("give me five minutes", 5)])
def test_a_timed_briefing_fits_its_time(product, asked, minutes):
    reply = on_story(product, "Tidewell").say(asked)
    assert 0.85 < len(reply.text.split()) / (WORDS_A_MINUTE * minutes) <= 1
    assert reply.paused and len(set(quotes(reply))) == len(reply.sources)


def test_slower_and_faster_are_remembered(product):
    talk = new_listener(product)
    assert talk.say("slower").speed < 1
    later = product.conversation(talk.listener)
    assert later.start().speed < 1
    assert later.say("faster").speed == 1


def test_a_question_about_slowness_leaves_the_voice_alone(product):
    assert on_story(product, "Brandt pitches").say("Is the curveball a slow relaxed pitch?").speed == 1


def test_a_greeting_in_mid_story_says_where_we_were(product):
    reply = on_story(product, "Tidewell").say("hello again")
    assert reply.action == "GR" and quotes(reply) == [reply.story.title] and reply.offer is None


@pytest.mark.parametrize("before", [[], ["hello"], ["next", "hold on"], ["next", "why?"], ["just the headlines"]])
def test_stop_works_in_any_state(product, before):
    talk = new_listener(product)
    for line in before:
        talk.say(line)
    reply = talk.say("stop")
    assert (reply.action, reply.ended, reply.understanding.control) == ("GR", True, "stop")
    assert talk.say("").text == ""
