"""Markup that would change what is said, in feeds and on pages."""

import pytest

from newsnav.ingest import extract as extraction
from newsnav.ingest.extract import Expected, extract
from newsnav.ingest.feed import read_feed
from tests.ingest.publisher import BODY, TEASER, TITLE, item, page, rss

EXPECTED = Expected(TITLE, TEASER)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('It has 212<sup><a href="#n">4</a></sup> lamps', "It has 212 lamps"),
        ('It has 212<a href="#n"><sup>4</sup></a> lamps<sup>[5, 6]</sup>', "It has 212 lamps"),
        (
            "It has 10<sup>6</sup> rivets on 40 m<sup>2</sup> of its 1<sup>st</sup> span",
            "It has 10⁶ rivets on 40 m² of its 1st span",
        ),
        ("It has <s>12</s><ins>14</ins> piers", "It has 14 piers"),
        ('It has <span style="text-decoration: line-through">12</span>14 piers', "It has 14 piers"),
        ('It has <a href="/t">tolls<span class="u-sr-only"> (new tab)</span></a>', "It has tolls"),
        ('<span class="header-letter">I</span>t has had tolls since <time>May</time>', "It has had tolls since May"),
    ],
)
def test_words_are_read_as_they_are_seen(written, read):
    ending = ", according to the engineers who repaired it."
    assert read_feed(rss(item(text=f"<p>{written}{ending}</p>"))).articles[0].text == read + ending
    assert read + ending in extract(page([*BODY, written + ending]).encode(), None, EXPECTED).text


def test_titles():
    feed = rss(item("Fares rise <del>3</del>4%"), "<item><title>M&S and B&Q shut</title></item>")
    assert [article.title for article in read_feed(feed).articles] == ["Fares rise 4%", "M&S and B&Q shut"]


def test_a_post_loses_its_hashtags_and_links():
    post = item(None, text="<p>The #bridge is open in #Norvik #traffic https://norvik.example/1</p><p>#a #b</p>")
    assert read_feed(rss(post)).articles[0].text == "The bridge is open in Norvik"


def test_a_split_body_with_its_author_and_tags():
    parts = (f'<div><div class="story__body"><p>{"</p><p>".join(part)}</p></div></div>' for part in (BODY, [TEASER]))
    head = '<meta name="author" content="By Ana Berg"><meta property="article:tag" content="Roads">'
    found = extract(f"<head>{head}</head><article>{'<div>Advert</div>'.join(parts)}</article>".encode(), None, EXPECTED)
    assert (found.text, found.author, found.tags) == ("\n\n".join([*BODY, TEASER]), "Ana Berg", "Roads")


@pytest.mark.parametrize("anchors", [("#a", "#b"), ("", "")])
def test_articles_on_one_page_get_their_own_sections(reader, site, anchors):
    sections = f'<h2 id="a">{TITLE}</h2><p>{BODY[0]}</p><h2 id="b">Ferry keeps running</h2><p>{BODY[3]}</p>'
    url = site.serve("/notes", f"<h1>Notes</h1>{sections}")
    feed = rss(item(link=url + anchors[0]), item("Ferry keeps running", url + anchors[1], "It runs."))
    reader.subscribe(site.serve("/feed", feed))
    reader.refresh()
    assert [article.text for article in reader.articles] == [BODY[0], BODY[3]]


def test_wrappers_and_threads_lead_to_the_article(reader, site):
    a, b, c = (site.serve(f"/{name}", page()) for name in "abc")
    forwarder = site.serve("/go", f'<meta http-equiv="refresh" content="0; URL={b}">')
    thread = f'submitted by <a href="/u">/u/ana</a><br><a href="{c}">[link]</a> <a href="/t">[comments]</a>'
    feed = rss(item(link=f"{site.url}/click?url={a}"), item(link=forwarder), item(link=f"{site.url}/t", text=thread))
    reader.subscribe(site.serve("/feed", feed))
    reader.refresh()
    assert [(one.url, one.text) for one in reader.articles] == [(url, "\n\n".join(BODY)) for url in (a, forwarder, c)]


def test_a_page_of_very_many_tags_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(extraction, "MANY_TAGS", 1)
    monkeypatch.setattr(extraction, "TIME_LIMIT", 120)
    assert extract(page().encode(), None, EXPECTED).text == "\n\n".join(BODY)
    monkeypatch.setattr(extraction, "TIME_LIMIT", 0.01)
    assert extract(page().encode(), None, EXPECTED) is None


@pytest.mark.parametrize("language", ["us", "gb", "default", "de"])
def test_english_is_read_whatever_the_feed_declares(language):
    foreign = item("Brücke offen", text="Die Brücke ist nach zwei Jahren wieder für den Verkehr offen.")
    feed = read_feed(rss(item(), item("Ferry fares rise"), foreign, more=f"<language>{language}</language>"))
    assert ([article.title for article in feed.articles], feed.skipped) == ([TITLE, "Ferry fares rise"], 1)


def test_atom_gives_the_english_page_and_the_details():
    links = "".join(f'<link hreflang="{code}" href="https://a.example/{code}"/>' for code in ("fr", "en-GB", "de"))
    details = '<author><name>Ana Berg</name></author><category term="Roads"/><category term="Norvik"/>'
    feed = f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>{TITLE}</title>{links}{details}</entry></feed>'
    [article] = read_feed(feed.encode()).articles
    assert (article.url, article.author, article.tags) == ("https://a.example/en-GB", "Ana Berg", "Roads\nNorvik")


def test_a_foreign_feed_that_declares_no_language_is_refused_with_its_short_headlines():
    long = [item(f"Die Brücke {n} ist für den Verkehr offen", text=None) for n in range(2)]
    assert "another language" in read_feed(rss(*long, item("Brücke offen", text=None))).refusal
