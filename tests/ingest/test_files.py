"""Articles from disk."""

import json
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.errors import BadInput
from newsnav.ingest.dates import instant
from newsnav.ingest.feed import read_feed
from newsnav.ingest.json_lines import json_records
from newsnav.ingest.naming import outlet_name
from newsnav.ingest.records import read_records
from tests.ingest.publisher import BODY, TITLE, item, page, rss

RECORDS = [{"title": "Café’s £5 lunch", "text": BODY[2]}, {"text": f"{BODY[0]} {BODY[1]}", "title": None, "url": None}]


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def counts(report):
    return report.entries, report.added, report.updated, report.unchanged, report.skipped


@pytest.mark.parametrize(
    "body",
    [
        lines(*RECORDS),
        lines(*RECORDS).replace(b"\n", b"\r\n\r\n").decode().encode("utf-8-sig"),
        lines(*RECORDS).decode().encode("utf-16"),
        json.dumps(RECORDS, indent=2).encode(),
    ],
    ids=["plain", "Windows", "PowerShell", "array"],
)
def test_json_lines_as_people_save_them(reader, body):
    assert counts(reader.ingest(body, "a.jsonl")) == (2, 2, 0, 0, 0)
    assert reader.titles == ["Café’s £5 lunch", BODY[0]]
    assert counts(reader.ingest(body, "renamed.jsonl")) == (2, 0, 0, 2, 0)


def test_text_is_stored_as_given(reader):
    text = (
        "LONDON (AP) -- A &amp; B said <b>no</b>.\u2028Read more: http://norvikpost.example\n\n  Soft\u00adware  won."
    )
    reader.ingest(lines({"text": text, "title": "T"}), "a.jsonl")
    assert reader.articles[0].text == text


@pytest.mark.both_databases
def test_broken_lines_are_named_and_the_rest_goes_in(reader):
    broken = [b"oops", b"[1]", b'{"title": "x"}', b'{"text": 5}', b'{"text": "caf\xe9"}', b"[" * 100_000]
    odd = rb'{"text": "A\u0000 b\ud800.", "title": "T\u0000", "url": "javascript:x()", "published": "03/04/2026"}'
    report = reader.ingest(b"\n".join([*broken, odd]), "a.jsonl")
    assert counts(report) == (7, 1, 0, 0, 6)
    assert [problem.split(":")[0] for problem in report.problems] == [f"line {n}" for n in (1, 2, 3, 4, 5, 6, 7, 7)]
    [article] = reader.articles
    assert (article.title, article.text, article.url, article.dated) == ("T", "A b.", None, False)


@pytest.mark.parametrize(
    ("first", "second", "stored"),
    [
        ({"url": "https://a.example/1"}, {"url": "https://a.example/1", "text": BODY[1]}, 1),
        ({"id": "bridge"}, {"id": "bridge", "text": BODY[1]}, 1),
        ({"url": "https://a.example/1"}, {"url": "https://a.example/2"}, 2),
        ({"url": "https://a.example/#1"}, {"url": "https://a.example/#2"}, 2),
        ({"url": "https://a.example/1", "id": "x"}, {"url": "https://a.example/2", "id": "x"}, 2),
        ({"id": 1}, {"id": 1, "text": BODY[1]}, 2),
    ],
)
def test_which_lines_of_two_files_are_one_article(reader, first, second, stored):
    reader.ingest(lines({"text": BODY[0], **first}), "monday.jsonl")
    reader.ingest(lines({"text": BODY[0], **second}), "tuesday.jsonl")
    assert len(reader.articles) == stored
    assert reader.articles[-1].text == second.get("text", BODY[0])


def test_a_later_line_corrects_an_earlier(reader):
    body = lines(*({"url": "https://a.example/1", "title": TITLE, "text": text} for text in BODY[:2]))
    assert counts(reader.ingest(body, "a.jsonl")) == (2, 1, 0, 1, 0)
    assert counts(reader.ingest(body, "a.jsonl")) == (2, 0, 0, 2, 0)
    assert reader.articles[0].text == BODY[1]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (page().encode(), "web page"),
        (b"<opml></opml>", "feeds import"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"", "empty"),
    ],
)
def test_a_file_of_another_kind_is_named(reader, body, cause):
    with pytest.raises(BadInput, match=f"feed.xml: .*{cause}"):
        reader.ingest(body)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (rss("<item/>" * 20_001), "more than 20,000 items"),
        (rss(item("&x;")).replace(b"?>", b'?>\n<!DOCTYPE rss [\n<!ENTITY x "%s">]>' % (b"a" * 999)), "entities"),
    ],
    ids=["items", "entities"],
)
def test_a_feed_past_the_limits_is_refused(body, cause):
    with pytest.raises(BadInput, match=cause):
        read_feed(body)


def test_a_feed_cannot_read_a_local_file(reader, tmp_path):
    (secret := tmp_path / "secret").write_text("opensesame")
    doctype = f'?><!DOCTYPE rss [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'.encode()
    reader.ingest(rss(item("Report HERE")).replace(b"?>", doctype).replace(b"HERE", b"&x;"))
    assert "opensesame" not in reader.titles[0]
    (other := tmp_path / "other.xml").write_bytes(rss(item()))
    with pytest.raises(BadInput):
        reader.ingest(bytes(other))


@pytest.mark.parametrize(
    "written",
    [
        "2026-05-01T10:00:00Z",
        "Fri, 01 May 2026 11:00:00 BST",
        "Fri, 01 May 2026 15:30:00 IST",
        "1 May 2026 12:00 GMT+2",
        "May 1, 2026 6:00 AM ET",
        "Fri, 05/01/2026 10:00 UTC",
        "Fri May 01 2026 12:00:00 GMT+0200 (Central European Summer Time)",
        "2026-05-01 12:00:00 +0200 CEST",
        "2026-05-01 11:00 Europe/London",
        "Fr, 01 Mai 2026 12:00:00 +0200",
        "Thurs, 30 Apr 2026 24:00:00 -1000",
        "Published: May 1st, 2026 at 6:00am Eastern Daylight Time",
        "2026-05-01",
        1777629600,
        1777629600000,
    ],
)
def test_one_instant_in_many_spellings(written):
    assert instant(written) == datetime(2026, 5, 1, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    "written", ["", None, "Monday", "05/01/2026", "26-03-04", "1970-01-01T00:00:00Z", "9999-12-31T23:59-12:00"]
)
def test_no_instant(written):
    assert instant(written) is None


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Norvik Post – Breaking News, World News and Video", "Norvik Post"),
        ("Latest articles - The Norvik Post", "The Norvik Post"),
        ("Weather | Norvik Post", "Norvik Post"),
        ("NorvikPost.com - RSS Channel - World", "NorvikPost"),
        ("Norvik Post Family Health Headlines", "Norvik Post"),
        ("Sport", "norvikpost.example"),
        (None, "norvikpost.example"),
    ],
)
def test_outlets_get_short_names(title, name):
    assert outlet_name(title, "https://www.norvikpost.example/news") == name


PIECES = st.sampled_from(
    ["<p>", "</p>", "<", "&amp;", "&#0;", "&#xD800;", "…", " ", ". ", "Read more", "<li>", "\ud800"]
)
MESS = st.lists(PIECES | st.text(max_size=8), max_size=12).map("".join)


@given(MESS, MESS, MESS)
def test_any_fields_give_text_that_can_be_stored(title, text, other):
    fields = dict.fromkeys(("url", "id", "published", "date_published"), other) | {"title": title}
    feed = read_feed(json.dumps({"home_page_url": other, "items": [fields | {"content_html": text}]}).encode())
    file = read_records(json_records(json.dumps(fields | {"text": text}).encode()), "a.jsonl")
    for contents in (feed, file):
        assert len(contents.articles) + contents.skipped == 1
        assert all(b"\0" not in f"{article.title}{article.text}{article.url}".encode() for article in contents.articles)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        (
            "a.json",
            '{"articles": [{"Headline": "Fair", "Body": "Stalls, and rain.", "Link": "%s", '
            '"date": "2019-05-17", "byline": "Ana Berg"}]}',
        ),
        (
            "a.csv",
            'Export\r\nTitle;Text;URL;Published At;Author\r\n\r\nFair;"Stalls, and rain.";%s;17/05/2019;Ana Berg\r\n',
        ),
    ],
)
def test_fields_under_other_names(reader, name, body):
    assert reader.ingest((body % "https://a.example/1").encode(), name).problems == ()
    [article] = reader.articles
    assert (article.title, article.text, article.url, article.author) == (
        "Fair",
        "Stalls, and rain.",
        "https://a.example/1",
        "Ana Berg",
    )
    assert {article.published.astimezone(timezone(timedelta(hours=east))).day for east in range(-10, 14)} == {17}


def test_a_broken_array_gives_its_whole_articles_and_unknown_fields_are_named(reader):
    body = json.dumps([{"text": text, "mood": 1} for text in BODY], indent=1)[:-1].replace('"Engineers', "Engineers")
    result = reader.ingest(body.encode(), "a.json")
    assert counts(result) == (4, 3, 0, 0, 1)
    assert all(cause in " ".join(result.problems) for cause in ("item 2", "closing bracket", '"mood"'))
