"""A listener who asks for a topic in other words than the news uses, or who describes a story loosely."""

import pytest

from newsnav import Newsnav, Settings
from tests.talking import article, new_listener, on_story, quotes, urls, write_articles

ARTICLES = [
    article(
        "cases",
        "Coronavirus cases climb in Dunmore",
        "Coronavirus infections in Dunmore doubled in a week, the health board said. "
        "The hospital at Ashby has opened a second ward for patients with the disease.",
    ),
    article(
        "masks",
        "Masks are ordered on buses to slow Covid",
        "Passengers on Kelmouth's buses must wear masks to slow the spread of Covid, the council has ruled.",
        24,
    ),
    article(
        "recession",
        "Country is officially in recession",
        "Output shrank for a second quarter as consumer spending fell, and the central bank cut interest rates.",
    ),
    article(
        "phone",
        "Nimbus launches a folding smartphone",
        "Nimbus has launched a smartphone with a folding screen, a faster chip and new apps.",
    ),
    article(
        "derby",
        "Rovers win the derby with a late goal",
        "Ashby Rovers went top of the league when their striker scored twice in the match against Dunmore.",
    ),
    article(
        "ducklings",
        "Ducklings adopt a friendly sheepdog",
        "Six ducklings have made friends with a sheepdog, and delight visitors by riding on his back around the farm.",
    ),
    article("peru", "Peru elects a new president", "Voters in Peru have chosen a teacher from Lima to lead Peru."),
    article("uk", "UK raises its minimum wage", "The minimum wage in Britain will rise by a pound in April."),
    article(
        "editor",
        "Courier's editorial chief resigns over a column",
        "The editorial page director of the Courier newspaper has resigned after an outcry over a column. "
        "Staff at the paper had signed a letter against the column, which called for troops on the streets. "
        "A deputy will run the opinion pages until the autumn, the publisher said. "
        "The paper is printed by Hanna Ormsby, who has no say in its contents.",
    ),
    article(
        "arrest",
        "Brandvold is arrested over the harbour fire",
        "Police have arrested Piet Brandvold, a former pilot, over the fire at Kelmouth harbour. "
        "Brandvold had worked at the harbour for 19 years before he was dismissed. "
        "The fire killed Anna Okoro, a night guard, and destroyed three warehouses.",
        96,
    ),
    article(
        "bail",
        "Judge refuses bail to Brandvold",
        "A judge has refused bail to Piet Brandvold, and set his trial for March. "
        "His lawyer told the court that he would appeal against the decision.",
        24,
    ),
    article(
        "burial",
        "Anna Okoro is buried in her home village",
        "Hundreds of mourners attended the burial of Anna Okoro, and followed her coffin from the church to the grave.",
    ),
]


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    folder = tmp_path_factory.mktemp("topics")
    with Newsnav(Settings(home=folder / "home")) as product:
        product.ingest(write_articles(folder / "day.jsonl", *ARTICLES))
        yield product


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("what's the latest with the virus", "cases"),
        ("anything about the economy or the stock market", "recession"),
        ("give me some tech", "phone"),
        ("is there any sport at all", "derby"),
        ("any football", "derby"),
        ("anything happening outside Britain", "peru"),
        ("anything on the UK", "uk"),
        ("let's have something a bit lighter", "ducklings"),
        ("what was that about the Courier editor quitting", "editor"),
    ],
)
def test_a_topic_is_found_in_other_words(day, words, wanted):
    reply = new_listener(day).say(words)
    assert reply.found and urls(reply) == [wanted]


def test_a_missing_sport_is_admitted_and_other_sport_is_offered(day):
    talk = new_listener(day)
    reply = talk.say("any cricket?")
    assert not reply.found and reply.text == "I have nothing on cricket. Would you like other sport news?"
    assert urls(talk.say("yes")) == ["derby"]


def test_the_latest_is_the_newest_report_and_then_nothing(day):
    talk = on_story(day, "is arrested")
    assert urls(talk.say("any update on Brandvold?")) == ["bail"]
    again = talk.say("anything new on Brandvold?")
    assert not again.sources and again.text.startswith("I have nothing newer on Brandvold")


def test_the_latest_on_the_open_story_is_never_its_background(day):
    reply = on_story(day, "editorial chief").say("any update on this story?")
    assert not reply.sources and reply.text.startswith("I have nothing newer on this story")


def test_next_stays_with_a_topic_and_says_when_it_ends(day):
    talk = new_listener(day)
    talk.say("anything on the virus?")
    assert urls(talk.say("next")) == ["masks"]
    assert talk.say("next").text.startswith("That's all on the virus.")


def test_a_story_that_was_left_is_named_by_its_headline_before_it_goes_on(day):
    talk = on_story(day, "editorial chief")
    talk.say("any football")
    headline, *rest = quotes(talk.say("what was that about the editor who quit"))
    assert headline == "Courier's editorial chief resigns over a column" and rest


def test_what_about_goes_to_another_story_although_this_one_has_the_name(day):
    assert urls(on_story(day, "is arrested").say("what about Okoro's funeral")) == ["burial"]


def test_what_about_stays_with_a_story_that_has_the_subject(day):
    assert urls(on_story(day, "is arrested").say("what about the warehouses")) == ["arrest"]


def test_carry_on_returns_to_the_programme_after_a_question(day):
    talk = new_listener(day)
    first = talk.start().story
    talk.say("who reported that?")
    assert talk.say("okay, carry on").story != first


def test_carry_on_stays_with_a_story_that_is_being_told(product):
    talk = on_story(product, "Tidewell")
    story = talk.say("tell me more").story
    reply = talk.say("okay, carry on")
    assert reply.story == story and reply.sources


@pytest.mark.parametrize("words", ["that's my bus, cheers", "thanks that'll do", "right, I'm at the gym, bye"])
def test_a_goodbye_that_is_meant_for_newsnav_is_not_queried(day, words):
    talk = on_story(day, "Rovers")
    assert talk.say(words, addressed=True).ended


def test_the_only_story_on_a_topic_is_told_even_amid_headlines(day):
    talk = on_story(day, "Rovers")
    talk.say("just the headlines")
    assert any("Lima" in quote for quote in quotes(talk.say("tell me about Peru")))


def test_a_name_that_is_only_mentioned_is_said_to_be(day):
    reply = new_listener(day).say("anything on Ormsby?")
    assert reply.text.startswith("I have no story on Ormsby, only a mention") and "Ormsby" in quotes(reply)[-1]


def test_what_about_a_country_that_is_not_in_the_news_is_not_put_to_the_story(day):
    assert on_story(day, "Rovers").say("what about Mongolia").text == "I have nothing on Mongolia."


def test_a_topic_with_only_opinion_is_offered_to_a_listener_who_left_that_out(week):
    talk = new_listener(week)
    talk.say("mute opinion")
    assert talk.say("anything on the ferry?").text.startswith("All I have on the ferry is opinion")
    assert urls(talk.say("yes")) == ["column"]


def test_a_column_that_is_asked_for_gets_more_than_its_headline(week):
    reply = new_listener(week).say("what was that about the ferry timetable")
    assert urls(reply) == ["column"] and len(reply.sources) > 1


def test_enough_of_an_article_does_not_end_the_session(week):
    talk = on_story(week, "Dunmore is evacuated")
    talk.say("read the whole article")
    reply = talk.say("okay okay that's plenty")
    assert not reply.ended and reply.paused and not reply.sources
    assert talk.say("stop").ended
