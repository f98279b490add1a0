"""RSS, Atom and JSON Feed, read into one shape."""

import html
import io
import json
import re
from dataclasses import dataclass
from typing import Any

from newsnav.errors import BadInput
from newsnav.ingest import markup

MOST_ITEMS = 20_000

_REFERENCE = re.compile(rb"&#(?:[xX]([0-9a-fA-F]{4,20})|([0-9]{5,20}));")
_LONG_ENTITY = re.compile(rb'<!ENTITY\s+\w+\s+"[^"]{80}')  # feedparser would expand it as often as it is used


class NotAFeed(BadInput):
    pass


@dataclass(frozen=True)
class Item:
    """As the feed has it, markup and all."""

    guid: str
    link: str
    title: str
    bodies: list[str]
    date: str
    labels: list[str]
    source: str
    recording: bool


@dataclass(frozen=True)
class Channel:
    title: str
    site: str
    language: str
    labels: list[str]
    items: list[Item]
    damage: str | None = None


def read_channel(body: bytes) -> Channel:
    return _json_channel(body) if is_json(body) else _xml_channel(body)


def is_json(body: bytes) -> bool:
    return body[:1000].decode(json.detect_encoding(body), "ignore").lstrip().startswith(("{", "["))


def _xml_channel(body: bytes) -> Channel:
    import feedparser
    from feedparser.encodings import convert_to_utf8

    given, body = body, convert_to_utf8({}, body, {})
    _check_count(len(re.findall(rb"<(?:item|entry)[\s/>]", body)))
    if _LONG_ENTITY.search(body):
        raise NotAFeed("it declares long XML entities")
    if b"<yt:videoId>" not in body:  # elsewhere it is a picture's caption, which feedparser takes for the text
        body = body.replace(b"media:description", b"media:caption")
    body = _REFERENCE.sub(_if_a_character, body)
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
    items = [_xml_item(entry) for entry in parsed.entries]
    feed = parsed.feed
    return Channel(feed.get("title", ""), feed.get("link", ""), feed.get("language") or "", _terms(feed), items, damage)


def _if_a_character(reference: re.Match[bytes]) -> bytes:
    """Publishers write an emoji as two surrogates, and feedparser gives up on the whole feed."""
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    return b"" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else reference[0]


def _xml_item(entry: Any) -> Item:
    fields = dict(entry)  # without feedparser's aliases, which warn
    details = [fields.get("summary_detail"), *fields.get("content", ())]
    kinds = [enclosure.get("type", "") for enclosure in entry.get("enclosures", ())]
    guid, link = fields.get("id", ""), fields.get("link", "")
    return Item(
        guid=guid,
        link=fields.get("feedburner_origlink") or (link if link != guid or "/" in link else ""),
        title=fields.get("title", ""),
        bodies=[detail.get("value", "") for detail in details if detail],
        date=fields.get("published") or fields.get("updated", ""),
        labels=_terms(entry),
        source=fields.get("source", {}).get("title", ""),
        recording=any(kind.startswith("audio/") for kind in kinds),
    )


def _terms(element: Any) -> list[str]:
    return [tag.get("label") or tag.get("term") or "" for tag in element.get("tags", ())]


def _instead_of_a_feed(body: bytes) -> str:
    start = body[:20_000].lower()
    if not start.strip():
        return "it is empty"
    if start.startswith((b"\x1f\x8b", b"pk\x03\x04")):
        return "it is compressed; unpack it first"
    if b"<opml" in start:
        return "it is an OPML list of feeds, which `newsnav feeds import` reads"
    if re.search(
        rb"captcha|just a moment|cf-chl|challenge-platform|are you a (robot|human)|checking your browser", start
    ):
        return "a bot challenge came in place of the feed"
    if re.search(rb"<(!doctype html|html|head|body)\b", start):
        return "a web page came in place of the feed"
    return "it is not RSS, Atom or JSON Feed"


def _json_channel(body: bytes) -> Channel:
    try:
        feed = json.loads(body, strict=False)
    except (ValueError, RecursionError) as error:
        raise NotAFeed(f"it is not valid JSON: {error}") from None
    if not is_json_feed(feed):
        raise NotAFeed("it is JSON, but not a JSON Feed")
    _check_count(len(feed["items"]))
    items = [_json_item(item if isinstance(item, dict) else {}) for item in feed["items"]]
    return Channel(_text(feed, "title"), _text(feed, "home_page_url"), _text(feed, "language"), [], items)


def is_json_feed(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("items"), list) and "text" not in value


def _json_item(item: dict[str, Any]) -> Item:
    plain = [html.escape(_text(item, name)).replace("\n", "<br>") for name in ("summary", "content_text")]
    attachments = [attachment for attachment in _list(item, "attachments") if isinstance(attachment, dict)]
    return Item(
        guid=_text(item, "id"),
        link=_text(item, "url") or _text(item, "external_url"),
        title=_text(item, "title"),
        bodies=[_text(item, "content_html"), *plain],
        date=_text(item, "date_published") or _text(item, "date_modified"),
        labels=[tag for tag in _list(item, "tags") if isinstance(tag, str)],
        source="",
        recording=any(_text(attachment, "mime_type").startswith("audio/") for attachment in attachments),
    )


def _text(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    return markup.safe(str(value)) if isinstance(value, str | int) else ""


def _list(fields: dict[str, Any], name: str) -> list[object]:
    value = fields.get(name)
    return value if isinstance(value, list) else []


def _check_count(items: int) -> None:
    if items > MOST_ITEMS:
        raise NotAFeed(f"it has more than {MOST_ITEMS:,} items")
