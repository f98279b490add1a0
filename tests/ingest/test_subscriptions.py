import random
import string

import pytest

from newsnav.errors import BadInput, NotFound
from newsnav.ingest import subscriptions
from newsnav.ingest.masking import masked
from tests.ingest.publisher import item, page, rss

OPML = """<?xml version="1.0"?><opml version="1.0"><body>
<outline text="Sport"><outline text="Rowing & sailing">
  <outline text="Café Régate" xmlUrl="https://regate.example/rss?a=1&copy=2"/></outline></outline>
<outline title="News"><outline title="Norvik Post" xmlUrl="feed://norvikpost.example/rss"/></outline>
<outline text="Twice" xmlUrl="http://www.norvikpost.example/rss/"/>
<outline text="Script" xmlUrl="javascript:x()"/>
<outline xmlUrl="https://loose.example/atom"/>
</body></opml>"""
IMPORTED = [
    ("https://regate.example/rss?a=1&copy=2", "Café Régate", "Sport / Rowing & sailing"),
    ("https://norvikpost.example/rss", "Norvik Post", "News"),
    ("https://loose.example/atom", None, None),
]


def described(reader):
    return [(feed.url, feed.title, feed.category) for feed in reader.feeds]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_opml_goes_in_and_comes_out(reader, encoding):
    imported = subscriptions.import_opml(reader.database, OPML.encode(encoding))
    assert (imported.added, imported.already, len(imported.problems)) == (3, 1, 1)
    assert imported.problems[0].startswith("Script: ") and described(reader) == IMPORTED
    exported = subscriptions.export_opml(reader.database).opml
    for feed in reader.feeds:
        subscriptions.unsubscribe(reader.database, feed.url)
    assert subscriptions.import_opml(reader.database, exported.encode()).added == 3
    assert described(reader) == IMPORTED


def test_import_makes_no_request_and_folders_become_categories(reader, site):
    for name in ("Local", "News"):
        url = site.serve(f"/{name}", rss(item(name, more="<category>Football</category>")))
        opml = f'<opml><body><outline text="{name}"><outline text="x" xmlUrl="{url}"/></outline></body></opml>'
        subscriptions.import_opml(reader.database, opml.encode())
    assert not site.requests
    reader.refresh()
    assert {article.title: article.category for article in reader.articles} == {"Local": "Local", "News": "Sport"}


def test_what_is_not_whole_opml_is_named(reader):
    with pytest.raises(BadInput, match="not an OPML file"):
        subscriptions.import_opml(reader.database, rss(item()))
    assert "breaks off" in subscriptions.import_opml(reader.database, OPML[:200].encode()).problems[0]


def test_the_starter_list(reader):
    first, again = subscriptions.import_starter(reader.database), subscriptions.import_starter(reader.database)
    assert first.added == again.already >= 10 and not first.problems and again.added == 0
    assert all(feed.outlet and feed.url.startswith("https://") for feed in reader.feeds)


def test_a_site_leads_to_its_feed(reader, site, other_site):
    links = "".join(f'<link rel="alternate" type="application/rss+xml" href="{to}">' for to in ("/comments", "all.xml"))
    site.serve("/comments", rss(title="Comments"))
    site.serve("/news/all.xml", rss(item()))
    feed = reader.subscribe(site.serve("/news/", page(head=links)), check=True)
    assert (feed.url, feed.outlet) == (f"{site.url}/news/all.xml", "The Norvik Post")
    home = other_site.serve("/", page())
    with pytest.raises(BadInput, match="links to no feed"):
        reader.subscribe(home, check=True)
    usual = other_site.serve("/rss.xml", rss(item()))
    assert reader.subscribe(home, check=True).url == usual


def test_subscribing_again_renames_the_outlet_of_stored_articles(reader, site):
    url = site.serve("/feed", rss(item()))
    reader.subscribe(url)
    reader.refresh()
    reader.subscribe(url, name="The Post")
    reader.refresh()
    assert len(reader.feeds) == 1 and [article.outlet for article in reader.articles] == ["The Post"]


def test_unsubscribing(reader):
    for path in ("a", "b"):
        reader.subscribe(f"norvikpost.example/{path}", name="The Post")
    with pytest.raises(BadInput, match="several feeds"):
        subscriptions.unsubscribe(reader.database, "the post")
    assert subscriptions.unsubscribe(reader.database, "2").url == "https://norvikpost.example/b"
    subscriptions.unsubscribe(reader.database, "the post")
    with pytest.raises(NotFound):
        subscriptions.unsubscribe(reader.database, "1")


@pytest.mark.both_databases
def test_a_feed_that_is_removed_while_it_is_polled(reader, site):
    def remove_then_answer(request):
        subscriptions.unsubscribe(reader.database, "1")
        request.answer(rss(item()))

    reader.subscribe(site.handle("/feed", remove_then_answer))
    assert not reader.refresh().failed and not reader.articles


def test_an_export_has_credentials_only_if_asked(reader):
    reader.subscribe("https://ana:opensesame@norvikpost.example/rss")
    assert "opensesame" in subscriptions.export_opml(reader.database, credentials=True).opml
    shared = subscriptions.export_opml(reader.database).opml
    assert "opensesame" not in shared
    assert "--credentials" in subscriptions.import_opml(reader.database, shared.encode()).problems[0]


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://ana:p%40ss@a.example/rss", "https://***@a.example/rss"),
        ("https://a.example/rss?section=world&api_key=abc", "https://a.example/rss?section=world&api_key=***"),
        ("https://a.example/private/9f86d081884c7d659a2feaa0.xml", "https://a.example/private/***.xml"),
        ("https://a.example/private/Qw7_r2Xn-Bv8Kd3Mz/rss", "https://a.example/private/***/rss"),
        ("https://a.example/rss?k=p4Tz8nW2&id=31415926535897932384", "https://a.example/rss?k=***&id=***"),
        ("https://a.example/LocalNewsHeadlines2026.xml", None),
        ("https://a.example/services/xml/rss/nyt/US.xml?since=2026-03-02&page=1001&feed=rss2", None),
        ("https://a.example/rss?author=ana&keyword=bridge", None),
        ("https://www.youtube.com/feeds/videos.xml?channel_id=UC16niRr50MSBwiO3YDb3RAx", None),
    ],
)
def test_masking(url, shown):
    assert masked(url) == (shown or url)


def test_random_keys_are_masked():
    draw = random.Random(1)
    keys = ["".join(draw.choices(f"{string.ascii_letters}{string.digits}-_", k=16)) for _ in range(1000)]
    assert [key for key in keys if key in masked(f"https://a.example/{key}/rss?k={key}")] == []


def test_a_key_reaches_no_title_or_link_but_its_page_is_read(reader, site):
    key = "p4Tz8nW2"
    link = site.serve(f"/{key}/a", page()) + f"?k={key}&part=2"
    reader.subscribe(site.serve("/feed", rss(item(link=link), title=f"Norvik Post (for {key})")) + f"?k={key}")
    assert reader.refresh().pages == 1
    exported = subscriptions.export_opml(reader.database)
    assert key not in f"{reader.feeds} {reader.articles} {exported}"
    assert [feed.outlet for feed in exported.masked] == ["Norvik Post"] and "imported: Norvik Post" in exported.opml


def test_a_section_without_a_feed_link_leads_to_its_own_feed(reader, site):
    site.serve("/feed", rss(item()))
    own = site.serve("/tag/boats/rss/", rss(item()))
    assert reader.subscribe(site.serve("/tag/boats/", page()), check=True).url == own
