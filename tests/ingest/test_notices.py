"""Retractions and corrections."""

import pytest

from newsnav import clock
from newsnav.english.notices import notice_of
from newsnav.storage import listeners
from tests.ingest.publisher import BODY, TEASER, TITLE, item, page, rss

RETRACTION = "This article has been retracted because its central claim could not be verified."
CORRECTION = "Correction: An earlier version of this article misstated the cost. It was £31 million."


@pytest.fixture
def publish(reader, site):
    """The article is read whole first. Each call changes its feed and its page, and gives what is then stored."""

    def publish(paragraphs=None, **fields):
        site.serve("/a", page(paragraphs)) if paragraphs else site.serve("/a", status=404)
        reader.subscribe(site.serve("/feed", rss(item(link=f"{site.url}/a", **fields))))
        reader.refresh()
        [article] = reader.articles
        return article

    assert publish(BODY).notice is None
    return publish


@pytest.mark.both_databases
def test_a_retraction_replaces_the_text_and_is_dated_once(publish):
    first = publish([RETRACTION], title="Notice to readers", text=RETRACTION, guid="new-guid")
    assert (first.text, first.notice) == (RETRACTION, "retracted")
    assert publish(BODY, title="A notice", text=RETRACTION).notice_at == first.notice_at is not None


@pytest.mark.parametrize(("paragraphs", "text"), [(None, ""), (BODY, ""), ([RETRACTION, *BODY], RETRACTION)])
def test_a_marked_headline_removes_the_old_text_whatever_the_page_says(publish, paragraphs, text):
    article = publish(paragraphs, title=f"Retracted: {TITLE}")
    assert (article.text, article.notice) == (text, "retracted")


@pytest.mark.parametrize(
    "change",
    [
        {"paragraphs": [*BODY, CORRECTION], "title": "Harbour bridge open"},
        {"text": f"{TEASER} {CORRECTION}"},
        {"paragraphs": BODY, "text": f"{TEASER} {CORRECTION}"},
    ],
)
def test_a_correction_stays_in_the_text(publish, change):
    article = publish(**change)
    assert (article.notice, notice_of(article.text).text) == ("corrected", CORRECTION)


@pytest.mark.both_databases
def test_a_page_that_was_heard_is_read_again(publish, reader, site, wait):
    wait(hours=13)
    assert publish([RETRACTION]).notice is None
    with reader.database.write() as connection:
        listeners.change(connection, "ana", None, {})
        listeners.hear(
            connection, "ana", [{"key": 1, "article_id": 1, "headline": True, "words": "", "at": clock.now()}]
        )
    assert publish([RETRACTION]).text == RETRACTION
    assert publish([RETRACTION], text="The bridge is open.").text == RETRACTION


def test_a_retraction_that_is_an_article_of_its_own(publish, reader, site):
    site.serve("/feed", rss(item(f"Retraction: {TITLE}", f"{site.url}/b", RETRACTION)))
    reader.refresh()
    assert [(article.text, article.notice) for article in reader.articles] == [(RETRACTION, "retracted")] * 2


def test_news_of_a_retraction_is_no_notice(reader):
    texts = {
        "Journal retracts a study of eels": "<p>A journal has withdrawn a paper on eels.</p>"
        "<p>This article was retracted in May, its editor said.</p>",
        "Retracted: How a study fooled everybody": "“This article has been retracted,” the journal's page now says.",
        "Correction: shares fall by a tenth": "A correction is a fall of ten per cent.",
    }
    reader.ingest(rss(*(item(title, text=text) for title, text in texts.items())))
    assert [article.notice for article in reader.articles] == [None] * 3
