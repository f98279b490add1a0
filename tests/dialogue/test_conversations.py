"""Whole conversations over the invented sample edition."""

import json
from itertools import groupby
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsnav import TurnRequest
from newsnav.paths import DATA
from newsnav.training.taggers.utterances import read_utterances
from tests.talking import new_listener, on_story, quotes, story_id

SAMPLE = [json.loads(line) for line in (DATA / "sample.jsonl").read_text(encoding="utf-8").splitlines()]
ALL_TEXT = "\n".join(f"{article['title']}\n{article['text']}" for article in SAMPLE)


def test_it_speaks_first_and_says_that_the_sample_is_invented(product):
    talk = new_listener(product)
    first, second = talk.start(), talk.say("")
    assert (first.turn, first.action, second.turn, second.action) == (1, "TP", 2, "TP")
    assert "invented" in first.text and "newsnav feeds add" in first.text
    assert first.story.title in first.text
    assert "invented" not in second.text
    assert second.story.id != first.story.id


def test_figure_4_first_dialogue(product):
    talk = new_listener(product)
    assert talk.say("Hello. Tell me today's news.").action == "TP"
    talk.open(story_id(product.news, "Brandt pitches"))

    reply = talk.say("Did Brandt pitch the whole game?")
    assert reply.action == "QA" and "all nine innings" in reply.text
    reply = talk.say("How many batters did he strike out?")
    assert reply.action == "QA" and "eleven batters" in reply.text
    reply = talk.say("")
    assert reply.action == "PP" and reply.text.startswith("By the way") and "Brandt" in reply.text
    reply = talk.say("Is the curveball his best pitch?")
    assert reply.action == "QA" and "slow curveball" in reply.text
    headline = talk.say("OK, any other news?")
    assert headline.action == "TP" and "Brandt" not in headline.text
    reply = talk.say("Tell me more.")
    assert reply.action == "ST" and reply.story == headline.story


def test_figure_4_second_dialogue(product):
    talk = on_story(product, "Brandt pitches")
    reply = talk.say("What happened?")
    assert reply.action in ("ST", "QA") and reply.found and "beat the Calder Foxes 3-0" in reply.text
    reply = talk.say("When did Adeyemi hit the home run?")
    assert reply.action == "QA" and "sixth inning" in reply.text


def test_a_side_question_changes_story_plainly_and_the_listener_can_return(product):
    talk = on_story(product, "Divers raise")
    told = talk.say("tell me more")
    aside = talk.say("How many people will the Tidewell battery factory employ?")
    assert aside.found and "1,200" in aside.sources[0].quote and "another story" in aside.text
    assert aside.story != told.story
    back = talk.say("where were we?")
    assert back.action == "ST" and back.story == told.story
    assert not set(quotes(back)) & set(quotes(told))


def test_what_the_news_does_not_hold_is_admitted_briefly(product):
    talk = on_story(product, "Otters return")
    reply = talk.say("Who won the Norwegian chess championship in Tromso?")
    assert (reply.action, reply.found, reply.answer) == ("QA", False, None)
    assert (reply.text, reply.sources) == ("The reports don't say.", [])
    assert "Otters" in reply.story.title

    reply = talk.say("any news about Antarctica?")
    assert (reply.action, reply.found) == ("TP", False)
    assert reply.text == "I have nothing on Antarctica." and "Otters" in reply.story.title


def test_a_story_from_two_outlets_is_presented_once_and_the_news_runs_out(product):
    talk = new_listener(product)
    replies = []
    while (reply := talk.say("next story")).sources:
        replies.append(reply)
    assert len({reply.story.id for reply in replies}) == len(replies) == len(product.news.stories)
    assert sum("Lindqvist" in reply.text for reply in replies) == 1
    assert "That's all the news" in reply.text and reply.paused


def test_a_story_that_runs_out_stays_open_and_then_gives_way_to_the_next(product):
    talk = on_story(product, "Night trams")
    while (last := talk.say("tell me more")).sources:
        assert "trams" in last.story.title
    assert (last.text, last.offer) == ("That's all on that story.", "Want the next story?")
    assert "trams" in last.story.title and "trams" not in talk.say("tell me more").story.title


def test_a_doubtful_request_is_confirmed_and_the_answer_is_acted_on(product):
    def doubted():
        for confidence in (0.5, 0.4, 0.3, 0.2, 0.15, 0.1, 0.05):
            talk = on_story(product, "Otters return")
            if (reply := talk.say("any news about the bridge", confidence=confidence)).action == "CO":
                return talk, reply
        raise AssertionError("no confidence was low enough to draw a confirmation")

    talk, question = doubted()
    assert question.text.endswith("bridge?")
    assert "bridge" in talk.say("yes").story.title
    talk, _ = doubted()
    declined = talk.say("no")
    assert "another way" in declined.text and "Otters" in declined.story.title


def test_a_command_for_another_assistant_gets_silence(product):
    reply = on_story(product, "Otters return").say("turn off the kitchen lights")
    assert (reply.action, reply.text, reply.sources, reply.audio_url) == ("KS", "", [], None)


def test_a_listener_who_never_answers_is_not_read_to_for_ever(product):
    talk = new_listener(product)
    talk.say("just the headlines")
    talk.say("full stories again")
    talk.say("any sport?")
    silences = next(count for count in range(1, 30) if talk.say("").paused)
    assert 3 < silences <= product.settings.pause_after
    assert talk.say("").action == "KS"
    assert talk.say("switch on the oven").paused
    assert not talk.say("next").paused


def test_what_was_cut_off_is_not_counted_as_heard(product):
    talk = on_story(product, "Tidewell")
    told = talk.say("tell me more")
    talk.say("hold on", played=0.05)
    again = product.conversation(talk.listener)
    again.open(told.story.id)
    assert quotes(again.say("tell me more"))[0] == quotes(told)[0]
    assert quotes(told)[0] not in quotes(again.say("tell me more"))


LINES = [
    *["", "", "next", "tell me more", "tell me more", "sport", "yes", "no", "hello", "thanks", "help", "hold on"],
    *["just the headlines", "where were we?", "give me one minute", "mute business", "who said that?", "why?"],
    *["Who scored?", "save this", "follow this story", "yesterday's news", "anything on Calder?", "goodbye"],
]


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(LINES), min_size=4, max_size=15), min_size=1, max_size=3))
def test_any_dialogue_quotes_word_for_word_and_offers_nothing_twice(product, sessions):
    listener, heard = new_listener(product).listener, set()
    for lines in sessions:
        talk = product.conversation(listener)
        for line in lines:
            reply = talk.say(line)
            assert bool(reply.text) == (reply.action != "KS")
            assert all(quote in ALL_TEXT for quote in quotes(reply))
            assert abs(sum(map(sum, reply.belief.values())) - 1) < 0.01
            if reply.action in ("TP", "ST", "PP") and "Calder" not in line:  # a story asked for by name is retold
                assert not heard & set(quotes(reply))
            if reply.understanding.control != "source":
                heard.update(quotes(reply))


WORDINGS = [[utterance.text for utterance in group] for _, group in groupby(read_utterances(), attrgetter("act"))]
ANY_TURN = st.fixed_dictionaries(
    {"text": st.just("") | st.sampled_from(WORDINGS).flatmap(st.sampled_from)},
    optional={"played": st.sampled_from([0, 0.3]), "reports_playback": st.booleans(), "addressed": st.booleans()},
)


@settings(max_examples=30)
@given(st.lists(st.lists(ANY_TURN, min_size=3, max_size=10), min_size=2, max_size=3))
def test_any_requests_in_any_order_get_a_reply_or_a_chosen_silence(product, sessions):
    listener = new_listener(product).listener
    for turns in sessions:
        session_id = None
        for fields in turns:
            reply = product.turn(TurnRequest(session_id=session_id, listener=listener, **fields))
            session_id = reply.session_id
            assert bool(reply.text) == (reply.action != "KS")
            assert reply.text or not (fields.get("addressed") and fields["text"])


@pytest.mark.parametrize("line", ["", "oh dear"])
def test_a_new_session_may_open_with_no_request(product, line):
    talk = on_story(product, "Tidewell")
    assert product.conversation(talk.listener).say(line, addressed=True).text


@given(st.text(max_size=200))
def test_any_text_gets_a_reply(product, text):
    assert on_story(product, "Otters return").say(text).turn == 2


def test_a_yes_or_no_question_is_not_answered_with_just_any_sentence(product):
    talk = on_story(product, "Harbour bridge")
    assert not talk.say("was anyone hurt?").found
    cost = talk.say("how much will it cost?")
    safety = talk.say("is it safe?")
    assert not safety.found or safety.sources[0] != cost.sources[0]


def test_a_question_that_is_plainly_about_another_story_goes_there(product):
    reply = on_story(product, "Library will open").say("who won the cup final?")
    assert reply.found and "Alder Vale" in reply.sources[0].quote


def test_a_subject_is_read_back_as_it_was_said(product):
    assert new_listener(product).say("anything on the walruses?").text == "I have nothing on the walruses."


def test_the_open_story_tells_a_question_from_one_for_another_assistant(product):
    asked = "what is the forecast for the weekend?"
    assert on_story(product, "Flood barrier").say(asked).action == "QA"
    assert on_story(product, "Otters return").say(asked).understanding.intents["QA"] < 0.6
    assert on_story(product, "Otters return").say("how are you?").action == "GR"
