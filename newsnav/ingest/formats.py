"""RSS, Atom and JSON Feed, read into one shape."""

import html
import io
import json
import re
from dataclasses import dataclass
from typing import Any

from newsnav.english.languages import is_english_code, is_foreign_code
from newsnav.errors import BadInput
from newsnav.ingest import markup

MOST_ARTICLES = 20_000

_REFERENCE = re.compile(rb"&#(?:[xX]([0-9a-fA-F]{4,20})|([0-9]{5,20}));")
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)
_LONG_ENTITY = re.compile(rb'<!ENTITY\s+\w+\s+"[^"]{80}')  # feedparser would expand it as often as it is used


class NotAFeed(BadInput):
    pass


@dataclass(frozen=True)
class RawArticle:
    """As the feed has it, markup and all."""

    guid: str
    link: str
    title: str
    bodies: list[str]
    date: str
    labels: list[str]
    source: str
    recording: bool
    authors: list[str]
    language: str


@dataclass(frozen=True)
class Channel:
    title: str
    site: str
    language: str
    labels: list[str]
    articles: list[RawArticle]
    damage: str | None = None


def read_channel(body: bytes) -> Channel:
    return _json_channel(body) if is_json(body) else _xml_channel(body)


def is_json(body: bytes) -> bool:
    return body[:1000].decode(json.detect_encoding(body), "ignore").lstrip().startswith(("{", "["))


def _xml_channel(body: bytes) -> Channel:
    import feedparser
    from feedparser.encodings import convert_to_utf8

    start = max(body.find(b"<?xml ", 0, 10_000), 0)  # a server's warnings may come before it
    given, body = body, convert_to_utf8({}, body[start:], {})
    _check_count(len(re.findall(rb"<(?:item|entry)[\s/>]", body)))
    if _LONG_ENTITY.search(body):
        raise NotAFeed("it declares long XML entities")
    if b"<yt:videoId>" not in body:  # elsewhere it is a picture's caption, which feedparser takes for the text
        body = body.replace(b"media:description", b"media:caption")
    body = _REFERENCE.sub(_if_a_character, body)
    body = _BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", body)  # feedparser reads "M&S" as "M&S;"
    try:
        parsed = feedparser.parse(io.BytesIO(body), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its lenient parser raises whatever it runs into
        raise NotAFeed(f"the feed is damaged beyond reading ({type(error).__name__})") from error
    if not parsed.get("version") and not parsed.entries:
        raise NotAFeed(_instead_of_a_feed(given))
    damage = None
    if parsed.bozo and not re.search(rb"</(\w+:)?(rss|feed|rdf)\s*>", body, re.IGNORECASE):
        damage = "the feed breaks off before its end; its last item was left out"
        del parsed.entries[-1:]
    feed, articles = parsed.feed, list(map(_xml_article, parsed.entries))
    language = feed.get("language") or ""
    return Channel(feed.get("title", ""), feed.get("link", ""), language, _terms(feed), articles, damage)


def _if_a_character(reference: re.Match[bytes]) -> bytes:
    """Publishers write an emoji as two surrogates, and feedparser gives up on the whole feed."""
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    return b"" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else reference[0]


def _xml_article(parsed: Any) -> RawArticle:
    fields = dict(parsed)  # without feedparser's aliases, which warn
    texts = list(filter(None, [fields.get("summary_detail"), *fields.get("content", ())]))
    texts = [text for text in texts if not is_foreign_code(text.get("language") or "")] or texts
    languages = (part.get("language") for part in (fields, *texts, fields.get("title_detail", {})))
    kinds = [enclosure.get("type", "") for enclosure in parsed.get("enclosures", ())]
    guid, link = fields.get("id", ""), _english_link(fields.get("links", [])) or fields.get("link", "")
    return RawArticle(
        guid=guid,
        link=fields.get("feedburner_origlink") or (link if link != guid or "/" in link else ""),
        title=fields.get("title", ""),
        bodies=[text.get("value", "") for text in texts],
        date=fields.get("published") or fields.get("updated", ""),
        labels=_terms(parsed),
        source=fields.get("source", {}).get("title", ""),
        recording=any(kind.startswith("audio/") for kind in kinds),
        authors=[author.get("name", "") for author in fields.get("authors", ())],
        language=next(filter(None, languages), ""),
    )


def _english_link(links: list[Any]) -> str | None:
    """Of an article's pages in several languages: the English one, or else the first that names no language."""
    pages = [link for link in links if link.get("rel") == "alternate" and "html" in link.get("type", "")]
    pages.sort(key=lambda page: (not is_english_code(page.get("hreflang", "")), "hreflang" in page))
    return next((page["href"] for page in pages if page.get("href")), None)


def _terms(element: Any) -> list[str]:
    return [tag.get("label") or tag.get("term") or "" for tag in element.get("tags", ())]


def _instead_of_a_feed(body: bytes) -> str:
    start = body[:20_000].lower()
    if not start.strip():
        return "it is empty"
    if start.startswith((b"\x1f\x8b", b"pk\x03\x04")):
        return "it is compressed; unpack it first, or save a spreadsheet as CSV"
    if b"<opml" in start:
        return "it is an OPML list of feeds, which `newsnav feeds import` reads"
    if re.search(
        rb"captcha|just a moment|cf-chl|challenge-platform|are you a (robot|human)|checking your browser", start
    ):
        return "a bot challenge came in place of the feed"
    if re.search(rb"<(!doctype html|html|head|body)\b", start):
        return "a web page came in place of the feed"
    return "it is not a feed (RSS, Atom or JSON Feed)"


def _json_channel(body: bytes) -> Channel:
    try:
        feed = json.loads(body, strict=False)
    except (ValueError, RecursionError) as error:
        raise NotAFeed(f"it is not valid JSON: {error}") from None
    if not is_json_feed(feed):
        raise NotAFeed("it is JSON, but not a JSON Feed")
    _check_count(len(feed["items"]))
    articles = [_json_article(fields if isinstance(fields, dict) else {}) for fields in feed["items"]]
    return Channel(_text(feed, "title"), _text(feed, "home_page_url"), _text(feed, "language"), [], articles)


def is_json_feed(value: object) -> bool:
    """Other JSON may keep its articles under "items" too, but has neither the version nor the fields of a feed."""
    if not isinstance(value, dict) or not isinstance(listed := value.get("items"), list) or "text" in value:
        return False
    has_content = any(isinstance(one, dict) and {"content_html", "content_text"} & one.keys() for one in listed)
    return "jsonfeed" in str(value.get("version")) or "home_page_url" in value or has_content or not listed


def _json_article(fields: dict[str, Any]) -> RawArticle:
    plain = [html.escape(_text(fields, name)).replace("\n", "<br>") for name in ("summary", "content_text")]
    attachments = [attachment for attachment in _list(fields, "attachments") if isinstance(attachment, dict)]
    authors = [author for author in (*_list(fields, "authors"), fields.get("author")) if isinstance(author, dict)]
    return RawArticle(
        guid=_text(fields, "id"),
        link=_text(fields, "url") or _text(fields, "external_url"),
        title=_text(fields, "title"),
        bodies=[_text(fields, "content_html"), *plain],
        date=_text(fields, "date_published") or _text(fields, "date_modified"),
        labels=[tag for tag in _list(fields, "tags") if isinstance(tag, str)],
        source="",
        recording=any(_text(attachment, "mime_type").startswith("audio/") for attachment in attachments),
        authors=[_text(author, "name") for author in authors],
        language=_text(fields, "language"),
    )


def _text(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    return markup.safe(str(value)) if isinstance(value, str | int) else ""


def _list(fields: dict[str, Any], name: str) -> list[object]:
    value = fields.get(name)
    return value if isinstance(value, list) else []


def _check_count(articles: int) -> None:
    if articles > MOST_ARTICLES:
        raise NotAFeed(f"it has more than {MOST_ARTICLES:,} items")
