"""The ways of telling a story, over a few days of invented news."""

import pytest

from tests.dialogue.conftest import ARTICLES
from tests.talking import new_listener, quotes, urls

TEXT = {article["url"].rpartition("/")[2]: article["text"] for article in ARTICLES}


def on(week, *names):
    talk = new_listener(week)
    for name in names:
        talk.open(f"https://news.example/{name}")
    return talk


def test_the_gist_stands_alone_even_after_it_was_heard(week):
    talk = on(week, "evacuation")
    talk.say("tell me more")
    reply = talk.say("give me the gist")
    assert reply.action == "ST" and "400 people" in reply.text and len(reply.sources) <= 3


def test_the_whole_article_goes_on_through_silence_and_a_question(week):
    talk = on(week, "evacuation")
    first = talk.say("read the whole article")
    assert "1931" in talk.say("when was the dam built?").text
    second = talk.say("")
    assert second.text.startswith("Back to the article.") and second.text.endswith("That's the end of the article.")
    assert " ".join(quotes(first, second)).split() == TEXT["evacuation"].split()
    assert talk.say("").story != first.story


def test_the_whole_article_goes_on_from_the_sentence_that_was_cut_off(week):
    talk = on(week, "evacuation")
    first = talk.say("read the whole article")
    talk.say("hold on", played=(first.text.index(quotes(first)[2]) + 9) / len(first.text))
    assert quotes(talk.say("go on"))[0] == quotes(first)[2]


def test_other_outlets_are_named_with_what_they_add(week):
    reply = on(week, "evacuation").say("what do the other outlets say?")
    assert "Coast FM" in reply.text and "Online" not in reply.text and "90 million" in reply.text
    alone = on(week, "comet").say("what do the other outlets say?")
    assert (alone.text, alone.found) == ("Only the Kelmouth Gazette has this story.", False)


def test_one_outlets_version_or_that_it_has_none(week):
    talk = on(week, "evacuation")
    assert urls(talk.say("what does Coast FM say about it?")) == ["evacuation-coast"]
    reply = talk.say("read me the BBC version")
    assert reply.text.startswith("I have no report of this story from the BBC.") and "Dunmore" in reply.story.title


def test_a_catch_up_is_dated_in_order_and_leaves_out_what_is_known(week):
    reply = new_listener(week).say("catch me up on the Orrin dam")
    assert urls(reply)[:2] == ["crack", "closure"] and urls(reply)[-1].startswith("evacuation")
    assert "And the latest, today" in reply.text
    talk = on(week, "crack")
    talk.say("tell me more")
    assert "crack" not in urls(talk.say("catch me up on the Orrin dam"))


def test_what_came_before(week):
    reply = on(week, "evacuation").say("what happened before this?")
    assert urls(reply)[0] == "crack" and "evacuated" in reply.story.title
    assert not on(week, "comet").say("what happened before this?").found


def test_what_happens_next_or_that_the_reports_do_not_say(week):
    assert "next week" in on(week, "evacuation").say("what happens next?").text
    assert on(week, "comet").say("what happens next?").text.endswith("in the reports on what happens next.")
    assert on(week, "comet").say("why does it matter?").text.endswith("in the reports on why it matters.")


def test_a_name_is_introduced_from_another_story_and_then_this_one_goes_on(week):
    talk = on(week, "opinion/column")
    assert "chief engineer" in talk.say("who is Varnak?").text
    assert urls(talk.say("go on")) == ["column"]


def test_a_word_that_the_news_does_not_explain_is_admitted(week):
    reply = on(week, "tariff").say("what does tariff mean?")
    assert not (reply.found or reply.sources) and "tariff" in reply.story.title


@pytest.mark.parametrize("line", ["the comet one", "no, I meant the comet story", "go back to the comet story"])
def test_a_story_is_found_by_what_it_was_about(week, line):
    assert "Comet" in on(week, "comet", "tariff", "derby").say(line).story.title


@pytest.mark.parametrize(("answer", "meant"), [("yes", 0), ("no", 1), ("the second one", 1)])
def test_between_two_stories_it_asks(week, answer, meant):
    talk = on(week, "tax-dog", "tax-shop", "derby")
    asking = talk.say("go back to the tax story")
    assert asking.text.startswith("Did you mean") and urls(asking) == ["tax-shop", "tax-dog"]
    assert urls(talk.say(answer)) == [urls(asking)[meant]]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("who wrote this article?", "It's by Tam Reedy, for the Kelmouth Gazette."),
        ("is this real?", "Coast FM also has the story."),
        ("send me the link", "news.example"),
        ("is this an opinion piece?", "a news report"),
        ("what topics are there?", "sport"),
        ("what have I muted?", "Nothing is muted."),
        ("read it to me in French", "I can't do that."),
    ],
)
def test_a_question_about_the_article_or_about_newsnav_keeps_the_place(week, line, wanted):
    talk = on(week, "evacuation")
    assert wanted in talk.say(line, addressed=True).text
    assert urls(talk.say("go on")) == ["evacuation"]


def test_a_story_that_has_moved_on_is_taken_up_at_its_latest(week):
    reply = on(week, "crack", "comet").say("go back to the dam story")
    assert urls(reply)[0].startswith("evacuation")


def test_a_short_follow_up_never_turns_to_another_story(week):
    for question in ("who scrapped it?", "when did it open?"):
        assert "Comet" in on(week, "tax-dog", "envoy", "comet").say(question).story.title


def test_an_unanswered_question_about_another_story_offers_that_story(week):
    reply = on(week, "comet").say("how much did the trade fair cost?")
    assert not reply.found and urls(reply) == ["envoy"] and "trade fair" in reply.story.title
