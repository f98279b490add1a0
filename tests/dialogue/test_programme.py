"""The programme that a quiet listener hears, and what is said when the news is old, absent or taken back."""

from datetime import timedelta

import pytest

from newsnav import Newsnav, TurnRequest, clock
from newsnav.storage import feeds
from tests.talking import article, new_listener, on_story, quotes, urls, write_articles


def quietly(talk):
    replies = [talk.start()]
    while not replies[-1].paused:
        replies.append(talk.say(""))
    return replies


def test_it_opens_with_headlines_tells_each_story_announces_sections_and_ends(product):
    first, *stories, ending = quietly(new_listener(product))
    assert "The headlines." in first.text
    assert [source.quote == source.title for source in first.sources[:4]] == [True, True, True, False]
    assert first.story.title == first.sources[0].title
    assert [reply.story.title for reply in stories[:2]] == [source.title for source in first.sources[1:3]]
    assert all(any(source.quote != source.title for source in reply.sources) for reply in stories)
    assert len(set(quotes(first, *stories))) == len(quotes(first, *stories))
    assert ending.text.startswith("That's the main news. I have") and not ending.sources

    sections = [product.news.stories[reply.story.id].lead.category for reply in stories[5:]]
    for before, section, reply in zip([None, *sections], sections, stories[5:], strict=False):
        assert reply.segments[0].text.endswith((f" {section}.", f" {section} news.")) == (section != before)
    assert len({reply.segments[0].text.replace(reply.sources[0].outlet[1:], "") for reply in stories}) > 4


def test_the_segments_are_the_text_and_cite_their_sources(product):
    reply = new_listener(product).say("give me two minutes")
    assert " ".join(segment.text for segment in reply.segments if segment.kind != "break") == reply.text
    assert sum(segment.kind == "break" for segment in reply.segments) >= 4
    for segment in reply.segments:
        assert (segment.source is not None) == (segment.kind == "quote")
        assert segment.source is None or segment.text.split()[-1].rstrip(".") in reply.sources[segment.source].quote
    assert not any(character.isdigit() for character in reply.speech)


def test_the_story_that_most_newsrooms_report_leads_and_only_its_outlet_is_credited(week):
    reply = new_listener(week).start()
    assert "Dunmore" in reply.story.title and "other outlet" not in reply.text


def test_opinion_comes_last_is_introduced_as_such_and_can_be_left_out(week):
    talk = new_listener(week)
    assert not any("column" in urls(reply) for reply in quietly(talk))
    column = next(reply for reply in (talk.say("next") for _ in range(10)) if "column" in urls(reply))
    assert "An opinion piece by Nell Hart from the Kelmouth Gazette" in column.text
    talk = new_listener(week)
    replies = [talk.say("skip the opinion pieces"), *(talk.say("next") for _ in range(10))]
    assert "column" not in [url for reply in replies for url in urls(reply)]


def test_a_timed_briefing_fills_its_time_after_a_narrow_topic(product):
    talk = new_listener(product)
    talk.say("anything on otters?")
    assert 0.85 < len(talk.say("give me three minutes").text.split()) / (3 * 148) <= 1


@pytest.mark.parametrize(("asked", "count"), [("the top three stories", 3), ("give me the top two", 2)])
def test_the_top_few(week, asked, count):
    reply = new_listener(week).say(asked)
    assert len({week.news.find(source.url).id for source in reply.sources}) == count


def test_what_was_missed_is_what_came_since_the_listener_last_listened(own_week, tmp_path):
    talk = new_listener(own_week)
    talk.start()
    assert own_week.conversation(talk.listener).say("what did I miss?").text.startswith("Nothing new has come in")
    own_week.ingest(write_articles(tmp_path / "new.jsonl", article("whale", "Whale seen", "A whale swam up the Arle.")))
    reply = own_week.conversation(talk.listener).say("what did I miss?")
    assert reply.text.startswith("Here's what's new since you last listened") and urls(reply) == ["whale"]


def test_old_news_is_not_passed_off_as_todays(own_week, monkeypatch):
    later = clock.now() + timedelta(days=9)
    monkeypatch.setattr(clock, "now", lambda: later)
    reply = new_listener(own_week).say("what's today's news?")
    assert reply.text.startswith("I have nothing from today. My newest stories are from ") and reply.sources


def test_feeds_that_all_failed_are_not_met_with_advice_to_add_feeds(settings, database):
    with database.write() as connection:
        feeds.add(connection, url="http://127.0.0.1:9/feed", added=clock.now(), error="refused")
    with Newsnav(settings) as product:
        reply = new_listener(product).start()
    assert "Your feed could not be read" in reply.text and "add feeds" not in reply.text.lower()


def test_the_sample_is_called_invented_before_any_of_it_is_quoted(product):
    for line in ("who won the cup final?", "catch me up on the harbour bridge", "who is Mara Lindqvist?"):
        reply = new_listener(product).say(line)
        assert reply.sources and reply.text.startswith("These stories are invented")
    assert on_story(product, "Tidewell").say("is this real?").text == "No. This story is invented, as a sample."


RETRACTION = "This article has been retracted. The envoy did not attend the fair."


def test_whoever_heard_a_retracted_report_is_told_first_and_once(own_week, tmp_path):
    talk = new_listener(own_week)
    talk.open("https://news.example/envoy")
    notice = article("envoy", "Israeli envoy opens a trade fair", RETRACTION)
    own_week.ingest(write_articles(tmp_path / "notice.jsonl", notice))

    cut_off = own_week.turn(TurnRequest(listener=talk.listener, reports_playback=True))
    assert "retracted" in cut_off.text
    first, *rest = quietly(own_week.conversation(talk.listener))
    assert first.segments[1].text == "A correction. The Kelmouth Gazette has retracted a report that you heard:"
    assert RETRACTION in first.text
    assert not any("envoy" in reply.text for reply in [*rest, *quietly(new_listener(own_week))])
    assert "retracted" not in own_week.conversation(talk.listener).start().text


def test_hard_news_leads_and_a_figure_that_a_later_story_overtakes_is_not_read(settings, tmp_path):
    early = "At least 40 people have died in an earthquake in the province of Tarvia, officials in Tarvia said."
    late = "The death toll from the earthquake in Tarvia has risen to 210 people as the search for survivors ends."
    articles = [
        article("early", "Tarvia earthquake kills at least 40 people", early, 100),
        article("late", "Tarvia earthquake death toll rises to 210", late, 3, "Coast FM"),
        article("soup", "Our six favourite soups for a cold evening", "Nothing beats leek soup.", 0, "Kitchen Daily"),
    ]
    with Newsnav(settings) as product:
        product.ingest(write_articles(tmp_path / "quake.jsonl", *articles))
        talk = new_listener(product)
        assert [urls(talk.say("next")) for _ in range(3)] == [["late"], ["soup"], []]
