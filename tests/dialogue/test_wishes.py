"""Mutes, skips, tastes, bookmarks and undo."""

from datetime import time

import pytest

from tests.talking import new_listener, on_story, urls


def everything(talk):
    replies = []
    while (reply := talk.say("next story")).sources:
        replies.append(reply)
    return [url for reply in replies for url in urls(reply)[:1]]


def preferences(product, talk):
    return product.memories.of(talk.listener).preferences


@pytest.mark.parametrize(
    ("name", "hidden", "matched"),
    [
        ("Israel", "envoy", "That hides one recent story."),
        ("the US", "tariff", "That hides one recent story."),
        ("Sky", "derby", "I've muted Sky Sports."),
        ("sports", "derby", "section"),
    ],
)
def test_a_mute_matches_as_people_mean_it_and_says_what_it_matched(week, name, hidden, matched):
    talk = new_listener(week)
    assert matched in talk.say(f"mute {name}").text
    assert set(everything(new_listener(week))) - set(everything(talk)) == {hidden}


def test_a_muted_story_is_no_answer_and_is_called_muted(week):
    talk = new_listener(week)
    talk.say("mute Sky Sports")
    for line in ("who won the derby?", "anything on the derby?"):
        reply = talk.say(line)
        assert "you've muted Sky Sports" in reply.text and not (reply.found or reply.sources)


def test_a_tapped_story_is_not_read_from_a_muted_outlet(week):
    story = week.news.find("https://news.example/evacuation")
    for muted, left in (("Coast FM", "evacuation"), ("the Kelmouth Gazette", "evacuation-coast")):
        talk = new_listener(week)
        talk.say(f"mute {muted}")
        assert urls(talk.open(story.id)) == [left]


def test_a_skip_lasts_for_the_sitting_and_mutes_nothing(week):
    talk = new_listener(week)
    heard = urls(talk.say("skip the sport")) + everything(talk)
    assert "derby" not in heard and not preferences(week, talk).muted
    assert everything(week.conversation(talk.listener)) == ["derby"]


def test_less_and_more_move_a_subject_and_mute_nothing(product):
    def places(wish):
        talk = new_listener(product)
        talk.say(wish)
        assert not preferences(product, talk).muted
        talk = product.conversation(talk.listener)
        sections = [product.news.stories[talk.say("next").story.id].lead.category for _ in range(12)]
        return sections.count("business")

    assert places("less business please") < places("hello") < places("more business in future")


def test_a_saved_story_stays_until_it_is_let_go(product):
    talk = on_story(product, "Divers raise")
    assert talk.say("save this for later").text.startswith("Saved for later: Divers raise")
    for _ in range(2):
        later = product.conversation(talk.listener)
        assert "Divers raise" in later.say("read my saved stories").story.title
    later.say("remove this from my saved stories")
    assert "no saved stories" in later.say("read my saved stories").text


@pytest.mark.parametrize(
    "line", ["mute sport", "follow this story", "save this story", "speak faster", "my briefing at seven every morning"]
)
def test_undo_takes_the_last_change_back(product, line):
    talk = on_story(product, "Divers raise")
    talk.say("mute otters")
    before = preferences(product, talk)
    talk.say(line)
    assert preferences(product, talk) != before
    talk.say("undo")
    assert preferences(product, talk) == before
    assert talk.say("undo").text == "There's nothing to undo."


def test_undo_after_stop_goes_on(product):
    talk = on_story(product, "Divers raise")
    talk.say("stop")
    reply = talk.say("undo that")
    assert not reply.ended and "Divers raise" in reply.story.title and reply.sources


def test_a_request_that_ends_in_never_mind_does_nothing(product):
    talk = on_story(product, "Divers raise")
    reply = talk.say("Tell me more about the bakery, actually never mind")
    assert not reply.sources and "Divers raise" in reply.story.title and not preferences(product, talk).muted


def test_a_daily_episode_is_asked_for_by_voice(product):
    talk = new_listener(product)
    assert "7 a.m." in talk.say("my briefing at seven every morning").text
    assert preferences(product, talk).episode.at == time(7)
