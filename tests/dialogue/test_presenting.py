"""What is read out is what a presenter would say. All the articles are invented."""

import pytest

from newsnav import Newsnav, Settings
from tests.talking import article, new_listener, story_id, write_articles

STRIKE = "Crews at Kestrel Ferries began a strike over pay on Monday, halting every sailing to the Norvanian islands."
FLOOD = "A dam failed on Monday and flooded three towns, forcing 9,000 people from their homes, officials said."
ARTICLES = [
    article(
        "strike",
        "Kestrel Ferries crews begin strike over pay",
        f"{STRIKE}\n"
        "“Our crews have gone three years without a rise, and they have had enough of it,” said Ana Ode, the head of "
        "the Union of Maritime Workers, at a rally on the quay at Kelmouth, where some hundreds of deckhands and "
        "engineers had gathered in the rain since dawn. “Nobody wanted this. Blame the owners and their bankers.”\n"
        "Shops on the islands ran short of bread and milk by noon, and two schools were closed for lack of teachers.\n"
        "The union and the company are due to meet again next week, with a mediator from the transport ministry.",
    ),
    article(
        "strike-coast",
        "Islands cut off as Kestrel Ferries strike halts sailings",
        "A strike over pay by crews at Kestrel Ferries halted all sailings on Monday and cut off the islands.\n"
        "Hotels on the islands expect to lose two million crowns a day while the ferries stay in port.",
        0.01,
        "Coast FM",
    ),
    article("flood", "Flooding forces 9,000 from their homes as dam fails", f"{FLOOD}\nSoldiers were sent to help."),
    article(
        "mayor",
        "Mayor says he was wrong about the harbour wall",
        "“The harbour wall is the strongest on the whole coast and will never need repair,” Mayor Tomas Reke said of "
        "the wall on Monday.\nEngineers had found cracks in it a year before.",
    ),
    article("tax", "Parliament abolishes the salt tax", "Parliament voted on Monday to abolish the tax on salt."),
    article(
        "guide",
        "How to keep storm water out of a cellar",
        "Sandbags hold back rising river water. A pump helps in heavy rain. Drains need clearing. Tiles dry quickly.",
    ),
    article("old", "Council closes bus route", "The council voted to close a bus route, officials said.", 24),
]


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    folder = tmp_path_factory.mktemp("presenting")
    with Newsnav(Settings(home=folder / "home")) as product:
        product.ingest(write_articles(folder / "day.jsonl", *ARTICLES))
        yield product


def said(reply):
    return [segment.text for segment in reply.segments if segment.kind == "quote"]


def opened(day, page):
    talk = new_listener(day)
    talk.open(next(url for url in day.news.by_url if url.endswith(page)))
    return talk


def test_an_opening_that_says_the_same_stands_in_for_its_headline(day):
    assert said(new_listener(day).say("anything on the dam?")) == [FLOOD]


def test_no_story_opens_on_a_quotation(day):
    reply = new_listener(day).say("anything on the harbour wall?")
    assert said(reply) == ["Mayor says he was wrong about the harbour wall."]


def test_the_top_stories_are_told_from_the_start_each_time(day):
    talk = new_listener(day)
    first = said(talk.say("what are the top two stories?"))
    assert FLOOD in first
    assert said(talk.say("what are the top two stories?")) == first


def test_no_reply_opens_on_the_rest_of_a_quotation(day):
    talk = opened(day, "strike")
    replies = [said(talk.say("tell me more")) for _ in range(5)]
    assert any("Ana Ode" in sentence for reply in replies for sentence in reply)
    assert not any(reply[0].startswith(("“Nobody", "“Blame")) for reply in replies if reply)


def test_asking_twice_for_more_than_there_is_says_that_it_moves_on(day):
    talk = opened(day, "tax")
    replies = [talk.say("tell me more") for _ in range(3)]
    moved = next(reply for reply in replies if reply.story.id != story_id(day.news, "Parliament"))
    assert moved.text.startswith("Moving on.")


def test_an_answer_that_was_heard_says_so(day):
    talk = opened(day, "strike")
    first, second = talk.say("what happens next?"), talk.say("what happens next?")
    assert "meet again next week" in first.text
    assert second.text == f"As you heard: {first.text}"


def test_a_timed_briefing_ends_early_rather_than_read_a_guide(day):
    reply = new_listener(day).say("give me a five minute briefing")
    assert FLOOD in reply.text
    assert "cellar" not in reply.text
    assert reply.text.endswith("I have no more fresh news.")


def test_what_is_left_after_the_top_stories_is_not_called_the_top_story(day):
    talk = new_listener(day)
    talk.say("what are the top three stories?")
    text = talk.say("give me a five minute briefing").text
    assert text.startswith("Here's what you haven't heard yet.")
    assert "top story" not in text


def test_another_outlet_gives_its_headline_and_what_it_adds_but_no_rewording(day):
    talk = opened(day, "strike")
    talk.say("tell me more")
    headline, added = said(talk.say("what do the other outlets say?"))
    assert headline.startswith("Islands cut off")
    assert added.startswith("Hotels")


def test_who_somebody_is_comes_without_the_rest_of_the_sentence(day):
    reply = opened(day, "strike").say("who is Ana Ode?")
    assert reply.text.endswith("describes Ana Ode as the head of the Union of Maritime Workers.")
    assert "three years without a rise" in reply.sources[0].quote


def test_going_on_from_a_summary_gives_it_before_saying_that_there_is_no_more(own_week, tmp_path):
    summary = "The Lisk lighthouse has reopened to visitors."
    feed = tmp_path / "feed.xml"
    feed.write_text(
        "<rss version='2.0'><channel><title>Lisk Radio</title><item><title>Lisk lighthouse reopens to visitors</title>"
        f"<link>https://news.example/lighthouse</link><description>{summary}</description></item></channel></rss>"
    )
    own_week.ingest(feed)
    talk = opened(own_week, "lighthouse")
    assert said(talk.say("tell me more")) == [summary]
    assert "only a summary" in talk.say("tell me more").text


def test_one_outlet_is_not_credited_for_each_headline_of_a_run(day):
    assert new_listener(day).say("just the headlines").text.count("Also from") == 1
