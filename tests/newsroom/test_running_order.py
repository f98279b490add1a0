"""What leads, and what waits. All the articles are invented."""

from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from newsnav.answering.topics import articles_about, stories_about
from newsnav.conversation.memory import Memory
from newsnav.conversation.state import Scope
from newsnav.index.library import Library
from newsnav.index.records import Story
from newsnav.ingest.analyse import analyse_pending
from newsnav.ingest.files import ingest_file
from newsnav.newsroom import running_order
from newsnav.newsroom.listener_news import FeedCounts, ListenerNews
from newsnav.newsroom.running_order import ranked, upcoming
from newsnav.settings import Settings
from newsnav.storage.database import Database
from tests.talking import write_articles

ARTICLES = {  # each with its day in March
    "The dangers of closing our schools": (
        6,
        "Let's be honest: we have failed our children. Why should anyone trust the council now? I don't, and neither "
        "should you. A school is not a luxury. It is simply what a decent country owes its people. Of course it costs "
        "money. But so does everything that matters. We must do better.",
    ),
    "How to keep storm water out of a cellar": (
        6,
        "Sandbags hold back rising river water. A pump helps in heavy rain. Drains need clearing. Tiles dry quickly.",
    ),
    "Woman says that an angel found her lost cat": (
        6,
        "A woman in Lisk said on Friday that an angel had led her to her cat. The cat had been gone for a week.",
    ),
    "Flooding forces 9,000 from their homes as dam fails": (
        6,
        "A dam failed on Friday and flooded three towns, forcing 9,000 people from their homes, officials said.",
    ),
    "Ferry fares rise by a fifth": (5, "Fares on the island boats went up by a fifth on Thursday, the port said."),
    "Council closes ferry route": (4, "The council voted on Wednesday to close the ferry route, officials said."),
}


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    home = tmp_path_factory.mktemp("running order")
    articles = (
        {"title": title, "text": text, "source": f"Outlet {n}", "published": f"2026-03-0{day}T12:00:00Z"}
        for n, (title, (day, text)) in enumerate(ARTICLES.items())
    )
    with closing(Database(Settings(home=home))) as database:
        ingest_file(write_articles(home / "news.jsonl", *articles), database)
        analyse_pending(database)
        yield Library(database, home).news


def test_an_event_leads_and_older_reports_come_before_a_guide_and_a_column(news):
    listener = ListenerNews(news, Memory(), datetime(2026, 3, 6, 13, tzinfo=UTC), (), FeedCounts(0, 0))
    order = [item.story.lead.title.split()[0] for item in ranked(listener, Scope(), 6)]
    assert order == ["Flooding", "Woman", "Ferry", "Council", "How", "The"]


def test_a_topic_brings_the_newest_report_that_has_it_in_a_headline(news):
    listener = ListenerNews(news, Memory(), datetime(2026, 3, 6, 13, tzinfo=UTC), (), FeedCounts(0, 0))
    assert upcoming(listener, Scope("ferry")).story.lead.title == "Ferry fares rise by a fifth"


def test_an_unlabelled_column_is_opinion(news):
    assert [each.title for each in news.articles.values() if each.opinion] == ["The dangers of closing our schools"]


def test_a_report_that_names_a_topic_comes_before_a_guide_that_is_near_it(news):
    assert stories_about("floods", news, 1)[0].lead.title.startswith("Flooding")
    assert "How" in [each.title.split()[0] for each in articles_about("drainage", news)]


def test_the_search_for_a_story_that_is_not_stale_does_not_go_through_the_whole_index(news, monkeypatch):
    lead = next(iter(news.stories.values())).lead
    days = (lead.published - timedelta(days=n) for n in range(500))
    articles = {n: replace(lead, id=n, story_id=str(n), published=day) for n, day in enumerate(days)}
    stories = {each.story_id: Story(each.story_id, (each,)) for each in articles.values()}
    years = replace(news, articles=articles, stories=stories, sentences=lambda _: news.sentences(lead))
    found_stale = []
    monkeypatch.setattr(running_order, "_current", lambda item, *_: found_stale.append(item))
    assert upcoming(ListenerNews(years, Memory(), lead.published, (), FeedCounts(0, 0)), Scope())
    assert 0 < len(found_stale) < 50
