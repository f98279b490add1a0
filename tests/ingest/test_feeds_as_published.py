"""What publishers' feeds do, each served over HTTP."""

import json
from datetime import UTC, datetime

import pytest

from tests.ingest.publisher import BODY, TEASER, TITLE, item, rss

LINK = "https://norvikpost.example/bridge"


@pytest.fixture
def publish(reader, site):
    """Serves a feed, refreshes, and gives the articles."""
    reader.subscribe(site.serve("/feed"))

    def publish(body, **headers):
        site.serve("/feed", body, **headers)
        assert not reader.refresh().failed
        return reader.articles

    return publish


def test_atom(publish):
    [article] = publish(
        f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Latest news | Norvik Post</title>
        <link href="https://norvikpost.example/"/><entry><id>tag:1</id><title>{TITLE}</title><link href="{LINK}"/>
        <updated>2026-03-02T08:00:00+01:00</updated><category term="Football"/>
        <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>{BODY[0]}</p><p>{BODY[1]}</p></div></content>
        </entry></feed>""".encode()
    )
    assert (article.title, article.url, article.outlet, article.category) == (TITLE, LINK, "Norvik Post", "Sport")
    assert article.text == f"{BODY[0]}\n\n{BODY[1]}"
    assert article.published == datetime(2026, 3, 2, 7, tzinfo=UTC)


def test_json_feed_with_a_broken_item(publish):
    items = [{"id": 1, "url": LINK, "title": TITLE, "content_text": "Is x < y?\nIt is, said Ana Berg."}, 7, {"id": "2"}]
    [article] = publish(json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items}).encode())
    assert article.text == "Is x < y?\n\nIt is, said Ana Berg."


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"link": LINK, "guid": f"{LINK}#0"}, {"link": LINK, "guid": f"{LINK}#1"}),
        ({"link": f"{LINK}?utm_source=a&ref=rss"}, {"link": "http://www.norvikpost.example/bridge/#top"}),
        ({"link": LINK, "guid": "post-81723"}, {"link": f"{LINK}-reopens", "guid": "post-81723", "title": "Reopened"}),
        ({"link": f"{LINK}?visit=1"}, {"link": f"{LINK}?visit=2"}),
        ({"date": "Mon, 02 Mar 2026 08:00:00 GMT"}, {"date": "Tue, 03 Mar 2026 09:00:00 GMT"}),
        ({"guid": "first-guid"}, {"guid": "second-guid", "text": BODY[0]}),
    ],
)
def test_an_item_is_known_again(publish, first, second):
    [before] = publish(rss(item(**first)))
    [after] = publish(rss(item(**second)))
    assert after.id == before.id


@pytest.mark.parametrize(
    "fields",
    [
        lambda n: {"title": f"Report {n}", "link": f"{LINK}{n}", "guid": "one for all"},
        lambda n: {"title": f"Report {n}", "link": "https://norvikpost.example/"},
        lambda n: {"title": f"Report {n}", "link": f"{LINK}?id={n}"},
        lambda n: {"title": "Corrections", "link": f"{LINK}{n}"},
        lambda n: {"title": "Corrections", "text": BODY[n]},
        lambda n: {"title": None, "link": f"{LINK}{n}"},
    ],
)
def test_different_items_stay_apart(publish, fields):
    assert len(publish(rss(*(item(**fields(n)) for n in range(3))))) == 3
    assert len(publish(rss(*(item(**fields(n)) for n in (3, 2, 1))))) == 4


def test_a_guid_that_only_counts_items_is_not_believed(publish):
    publish(rss(item(link=LINK, guid="1")))
    assert len(publish(rss(item("Ferry fares rise", f"{LINK}2", guid="1")))) == 2


@pytest.mark.both_databases
def test_an_edit_updates_in_place(publish):
    [before] = publish(rss(item(link=LINK)))
    [after] = publish(rss(item("Harbour bridge is open again", LINK, BODY[0])))
    assert (after.id, after.story_id, after.first_seen) == (before.id, before.story_id, before.first_seen)
    assert (after.title, after.text) == ("Harbour bridge is open again", BODY[0])
    assert after.analysis not in (None, before.analysis)


def test_two_feeds_do_not_take_turns_at_editing(reader, site):
    reader.subscribe(site.serve("/top", rss(item(link=LINK))))
    reader.refresh()
    reader.subscribe(site.serve("/local", rss(item("Bridge open", LINK, BODY[0]))), category="Local")
    reader.refresh()
    assert reader.refresh(force=True).updated == 0
    assert [(article.title, article.category) for article in reader.articles] == [(TITLE, "Local")]


def test_dates(publish):
    dates = None, "Thu, 01 Jan 2099 00:00:00 GMT", "soon", "Fri, 17 May 2019 06:00:00 BST"
    *undated, dated = publish(rss(*(item(f"Report {n}", f"{LINK}{n}", date=date) for n, date in enumerate(dates))))
    assert [(article.dated, article.published == article.first_seen) for article in undated] == [(False, True)] * 3
    assert dated.dated and dated.published == datetime(2019, 5, 17, 5, tzinfo=UTC)


def test_titles_lose_their_markup(publish):
    titles = {
        "<b>Fish</b> &amp; chips": "Fish & chips",
        "Q&amp;amp;A: it&amp;#8217;s &lt;em&gt;open&lt;/em&gt;": "Q&A: it’s open",
        "<![CDATA[Two\n   lines<br/>here]]>": "Two lines here",
        "<italic>E. coli</italic> in List<T>": "E. coli in List<T>",
        "AT&T says 3 < 4 > 2": "AT&T says 3 < 4 > 2",
    }
    articles = publish(rss(*(item(title, f"{LINK}{n}") for n, title in enumerate(titles))))
    assert [article.title for article in articles] == list(titles.values())


CAFE = rss(item("Café’s £5 lunch", LINK)).decode()


@pytest.mark.parametrize(
    "body",
    [
        CAFE.encode(),
        CAFE.encode("cp1252"),
        CAFE.encode("utf-16"),
        CAFE.replace('"1.0"', '"1.0" encoding="iso-8859-1"').encode(),
        b"\n\n" + CAFE.replace("lunch", "lun\x00ch\x1b").encode(),
        CAFE.replace("lunch", "lunch&#55357;&#xDE00;&#0;").encode(),
    ],
    ids=["wrong header", "undeclared", "UTF-16", "wrong declaration", "control characters", "surrogates"],
)
def test_wrong_charsets_and_illegal_characters(publish, body):
    [article] = publish(body, content_type="text/xml; charset=iso-8859-1")
    assert article.title == "Café’s £5 lunch"


def test_a_feed_that_breaks_off_gives_its_whole_items(reader, site):
    reader.subscribe(site.serve("/feed", rss(item(link=LINK), item("Ferry fares rise", f"{LINK}2"))[:-60]))
    assert "breaks off" in reader.refresh().problems[0].cause
    assert reader.titles == [TITLE]


def test_only_web_links_are_kept(publish, site):
    links = "javascript:alert(1)", "data:text/html,x", "https://ana:secret@norvikpost.example/a", "/b"
    articles = publish(rss(*(item(f"Report {n}", link) for n, link in enumerate(links))))
    assert [article.url for article in articles] == [None, None, "https://norvikpost.example/a", f"{site.url}/b"]


@pytest.mark.parametrize(
    "text",
    [
        f"{TEASER} Engineers replaced all of the [&#8230;]",
        f'<p>{TEASER}</p><a href="{LINK}">Continue reading...</a>',
        f"{TEASER} Read more »",
        f"<p>{TEASER}</p><p>The post {TITLE} appeared first on The Norvik Post.</p>",
        f"<figure><img src=a><figcaption>The bridge at dawn.</figcaption></figure>{TEASER}<script>x()</script>",
        f"<p>The bridge at dawn. Photograph: Ana Berg</p><p>{TEASER}</p><p>© 2026 The Norvik Post.</p>",
        f"<p>{TEASER}</p><p>Sign up for our morning newsletter.</p><p>Comments URL: {LINK}</p><p>{LINK}</p>",
        f"&lt;p&gt;{TEASER}&lt;/p&gt;",
    ],
)
def test_boilerplate_is_not_kept(publish, text):
    caption = '<media:content url="a"><media:description>' + "A view of the harbour. " * 9 + "</media:description>"
    [article] = publish(rss(item(link=LINK, text=text, more=f"{caption}</media:content>")))
    assert (article.text, article.extent) == (TEASER, "summary")


def test_an_aggregator_gives_headlines_only(publish):
    others = '<ol><li><a href="x">Another headline</a> Some outlet</li></ol>'
    [article] = publish(rss(item(f"{TITLE} - Norvik Radio", "https://news.google.com/rss/articles/CBM", others)))
    assert (article.title, article.outlet, article.text, article.extent) == (TITLE, "Norvik Radio", "", "headline")


def test_a_list_of_links_credits_each_site_unless_it_has_words_of_its_own(publish):
    linked = [item(f"Report {n}", f"https://site{n}.example/a", text=None) for n in range(3)]
    articles = publish(rss(*linked, item("Worth reading", "https://site3.example/a"), title="Norvik Links"))
    assert [article.outlet for article in articles] == [f"site{n}.example" for n in range(3)] + ["Norvik Links"]


def test_live_blogs_videos_and_podcasts_are_minor_and_their_pages_are_left(publish, site):
    articles = publish(
        rss(
            item("Storm nears the coast", f"{site.url}/live/storm"),
            item("Watch: the bridge reopens", f"{site.url}/a"),
            item("Episode 12", f"{site.url}/b", more='<enclosure url="e.mp3" type="audio/mpeg"/>'),
            item("Where otters live", f"{site.url}/c"),
        )
    )
    assert [(article.minor, article.extent) for article in articles] == [(True, "summary")] * 3 + [(False, "summary")]
    assert [path for path, _ in site.requests] == ["/feed", "/robots.txt", "/c"]


def test_another_language_is_skipped_with_that_reason(reader, site):
    reader.subscribe(
        site.serve("/feed", rss(item("Brücke wieder offen", text=None), more="<language>de-AT</language>"))
    )
    assert "'de-AT'" in reader.refresh().failed[0].cause
    assert not reader.articles and not reader.refresh().failed
    assert "English" in reader.feeds[0].error
