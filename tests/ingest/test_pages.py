"""Full text from an article's page."""

import pytest

from newsnav.ingest import pages, refresh
from tests.ingest.publisher import BODY, TEASER, item, page, rss
from tests.running import eventually

WHOLE = "\n\n".join(BODY)
CONSENT = [
    "Our partners store and access information on your device in order to show personalised advertising and content.",
    "You may change your choices whenever you wish by opening the privacy settings at the bottom of any page.",
    "Some partners rely on a legitimate interest, to which you can object under the heading of each purpose.",
]


def subscribe(reader, site, *paths, **fields):
    reader.subscribe(site.serve("/feed", rss(*(item(link=site.url + path, **fields) for path in paths))))


@pytest.mark.both_databases
def test_a_teaser_becomes_the_article_without_its_boilerplate(reader, site):
    boilerplate = [
        "The bridge at dawn. Photograph: Ana Berg",
        "Sign up for our morning newsletter to get more like this.",
    ]
    site.serve("/a", page([boilerplate[0], *BODY, boilerplate[1]]))
    subscribe(reader, site, "/a")
    report = reader.refresh()
    assert (report.pages, report.analysed) == (1, 1)
    assert (reader.articles[0].text, reader.articles[0].extent) == (WHOLE, "full")
    reader.refresh(force=True)
    assert len(site.asked("/a")) == 1 and reader.articles[0].text == WHOLE


def test_articles_are_analysed_while_other_pages_are_awaited_and_none_twice(reader, site, monkeypatch):
    def after_the_first_is_analysed(request):
        eventually(lambda: reader.articles[0].analysis, 15)
        request.answer(page())

    monkeypatch.setattr(refresh, "HEAD_START", 1)
    monkeypatch.setattr(pages, "STORE_EVERY", 0)
    site.serve("/a", page())
    site.handle("/b", after_the_first_is_analysed)
    subscribe(reader, site, "/a", "/b")
    report = reader.refresh()
    assert (report.pages, report.analysed) == (2, 2)


def test_a_page_in_an_old_charset(reader, site):
    site.serve("/a", page(head='<meta charset="iso-8859-1">').encode("latin-1"), content_type="text/html")
    subscribe(reader, site, "/a")
    reader.refresh()
    assert reader.articles[0].text == WHOLE


def test_a_feed_with_the_whole_text_needs_no_page(reader, site):
    subscribe(reader, site, "/a", text=" ".join(BODY * 3))
    reader.refresh()
    assert reader.articles[0].extent == "full" and len(site.requests) == 1


@pytest.mark.parametrize(
    "answer",
    [
        {"body": page(CONSENT, "Your privacy")},
        {"body": page([*BODY[:3], "Subscribe now to continue reading. Already a subscriber? Sign in."])},
        {"body": b"%PDF-1.7", "content_type": "application/pdf"},
        {"body": ""},
        {"status": 403},
    ],
    ids=["consent", "paywall", "PDF", "empty", "forbidden"],
)
def test_a_page_without_the_article_leaves_the_summary(reader, site, answer):
    site.serve("/a", **answer)
    subscribe(reader, site, "/a")
    report = reader.refresh()
    assert (report.pages_missed, report.failed) == (1, [])
    assert (reader.articles[0].text, reader.articles[0].extent) == (TEASER, "summary")
    assert reader.refresh().pages_missed == 0


def test_a_link_that_leads_to_no_article_leaves_the_headline(reader, site):
    site.serve("/a", "<html><body><script>go()</script>Opening…</body></html>")
    subscribe(reader, site, "/a", text=None)
    reader.refresh()
    assert (reader.articles[0].text, reader.articles[0].extent) == ("", "headline")


def test_an_edit_fetches_the_page_again_and_keeps_the_text_meanwhile(reader, site):
    site.serve("/a", page())
    subscribe(reader, site, "/a")
    reader.refresh()
    site.serve("/a", status=500)
    subscribe(reader, site, "/a", title="Harbour bridge is open again")
    reader.refresh()
    assert (reader.articles[0].title, reader.articles[0].text) == ("Harbour bridge is open again", WHOLE)
    site.serve("/a", page([*BODY, "The mayor was the first to cross it."]))
    reader.refresh()
    assert reader.articles[0].text.endswith("first to cross it.")


def test_robots_txt_is_read_once_and_holds_after_a_redirect(reader, site):
    site.serve("/robots.txt", b"User-agent: *\nDisallow: /*/paid$\n")
    site.serve("/a/paid", page())
    site.serve("/b", status=302, location="/a/paid")
    site.serve("/c", page())
    subscribe(reader, site, "/a/paid", "/b", "/c")
    reader.refresh()
    assert [article.extent for article in reader.articles] == ["summary", "summary", "full"]
    assert len(site.asked("/robots.txt")) == 1 and not site.asked("/a/paid")


def test_no_page_is_fetched_while_robots_txt_fails(reader, site):
    site.serve("/robots.txt", status=500)
    site.serve("/a", page())
    subscribe(reader, site, "/a")
    assert reader.refresh().pages == 0 and not site.asked("/a")
    site.serve("/robots.txt", status=404)
    assert reader.refresh().pages == 1


def test_a_cookie_comes_back_within_one_chain_of_redirects(reader, site):
    site.handle(
        "/a", lambda r: r.answer(page()) if r.headers["Cookie"] else r.answer(b"", 302, location="/a", set_cookie="a=1")
    )
    subscribe(reader, site, "/a")
    assert reader.refresh().pages == 1


def test_a_failing_page_is_tried_a_few_times(reader, site, wait):
    site.serve("/a", status=502)
    subscribe(reader, site, "/a")
    for _ in range(6):
        reader.refresh()
        wait(days=1)
    assert len(site.asked("/a")) == len(pages.RETRY_AFTER) + 1


@pytest.mark.parametrize("refusal", [{"status": 500}, {"status": 429, "retry_after": 60}])
def test_a_site_in_trouble_is_not_asked_for_every_page(reader, site, wait, refusal):
    paths = [f"/{n}" for n in range(12)]
    for path in paths:
        site.serve(path, **refusal)
    subscribe(reader, site, *paths)
    reader.refresh()
    assert sum(bool(site.asked(path)) for path in paths) < pages.SITE_IS_DOWN + pages.PAGES_AT_ONCE_PER_SITE
    for path in paths:
        site.serve(path, page())
    wait(minutes=2)
    assert reader.refresh().pages == 12
