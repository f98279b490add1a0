"""RSS, Atom and JSON Feed, read into entries."""

import html
import io
import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from newsnav.errors import BadInput
from newsnav.ingest import ear, links, markup, naming
from newsnav.ingest.dates import instant
from newsnav.ingest.entries import PARAGRAPH_BREAK, Contents, Entry

WHOLE_ARTICLE = 150  # words; a shorter text is taken for a teaser
LONGEST_TITLE = 500

_MINOR_PATH = re.compile(
    r"/(?:live|live-?blog|live-news|live-updates|videos?|av|watch|audio|podcasts?|sounds|iplayer|gallery|in-pictures)/"
    r"|-live-(?:updates|blog)\b|\.(?:mp3|mp4|m4a)$"
)
_MINOR_TITLE = re.compile(
    r"^(?:live|watch|video|listen|podcast)(?: live)? ?[:|]|\blive (?:updates|blog)\b"
    r"|[-–—] (?:live!?|video|podcast|as it happened|in pictures)$",
    re.IGNORECASE,
)
_REFERENCE = re.compile(rb"&#(?:[xX]([0-9a-fA-F]{4,20})|([0-9]{5,20}));")
_VIDEO_SITES = ("youtube.com", "youtu.be", "vimeo.com")
_AGGREGATORS = ("news.google.com",)  # their links lead to a script, and their texts are lists of other headlines


class NotAFeed(BadInput):
    pass


@dataclass(frozen=True)
class _Item:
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
class _Channel:
    title: str
    site: str
    language: str
    labels: list[str]
    items: list[_Item]
    damage: str | None = None


def read_feed(body: bytes, url: str = "") -> Contents:
    """`url` is known if the feed was fetched. The charset in its headers is not asked for, being so often wrong."""
    channel = _json_channel(body) if is_json(body) else _xml_channel(body)
    site = links.web_link(channel.site, url)
    found = [_link(item, url, site) for item in channel.items]
    site = site or next(filter(None, found), None) or links.web_link(url)
    title = markup.line(channel.title)[:LONGEST_TITLE] or None
    contents = Contents(
        links.host_of(site) if site else title or "", title=title, outlet=naming.outlet_name(title, site)
    )
    if channel.damage:
        contents.problems.append(channel.damage)
    language = markup.line(channel.language)[:20]
    if re.match(r"(?!en|und|mul)[a-z]{2}", language.lower()):
        contents.refusal = f"the feed says that its language is '{language}', and newsnav reads only English"
        contents.skipped = len(channel.items)
        contents.problems.append(contents.refusal)
        return contents
    section = naming.section_of_title(title) or naming.section_in(channel.labels) or naming.section_of_link(site)
    sites = {".".join(links.host_of(link).split(".")[-2:]) for link in found if link}
    aggregates = len(sites) > max(2, len(found) / 2)
    for number, (item, link) in enumerate(zip(channel.items, found, strict=True), 1):
        entry = _entry(item, link, contents.outlet, section, aggregates)
        if entry.title or entry.text:
            contents.entries.append(entry)
        else:
            contents.skip(f"item {number}", "it has neither a title nor a text")
    return contents


def is_json(body: bytes) -> bool:
    return body[:1000].decode(json.detect_encoding(body), "ignore").lstrip().startswith(("{", "["))


def _link(item: _Item, url: str, site: str | None) -> str | None:
    link = links.web_link(item.link, url or site or "")
    return link and links.without_secrets_of(url, link)


def _entry(item: _Item, link: str | None, outlet: str | None, section: str | None, aggregates: bool) -> Entry:
    title, host = markup.line(item.title)[:LONGEST_TITLE], links.host_of(link or "")
    texts = [ear.from_feed(markup.paragraphs(body)) for body in item.bodies]
    paragraphs, cut = max(texts, key=lambda text: sum(map(len, text[0])), default=([], False))
    if host in _AGGREGATORS:
        headline, _, credited = title.rpartition(" - ")
        title, outlet, paragraphs = headline or title, markup.line(item.source) or credited or outlet, []
    paragraphs = [paragraph for paragraph in paragraphs if paragraph != title]
    if aggregates and not paragraphs:
        outlet = naming.outlet_name(None, link) or outlet
    path = urlsplit(link or "").path
    long = sum(len(paragraph.split()) for paragraph in paragraphs) >= WHOLE_ARTICLE
    minor = bool(_MINOR_PATH.search(path) or _MINOR_TITLE.search(title)) or host in _VIDEO_SITES
    minor = minor or (item.recording and not _is_read_aloud(paragraphs))
    if minor and long:
        paragraphs = paragraphs[:2]
    whole = not cut and not minor and (long or not link)
    labels = [markup.line(label) for label in item.labels]
    category = naming.section_of_link(link) or naming.section_in(labels) or section or naming.category_in(labels)
    return Entry(
        guid=item.guid.strip() or None,
        url=link,
        title=title or None,
        text=PARAGRAPH_BREAK.join(paragraphs),
        extent="headline" if not paragraphs else "full" if whole else "summary",
        published=instant(item.date),
        outlet=outlet and naming.shortened(outlet),
        category=category,
        minor=minor,
        wants_page=bool(link) and not whole and not minor and host not in _AGGREGATORS,
    )


def _is_read_aloud(paragraphs: list[str]) -> bool:
    """Newsletters attach a recording to an essay, which is then no podcast's notes."""
    return sum(len(paragraph.split()) for paragraph in paragraphs) >= 4 * WHOLE_ARTICLE


def _xml_channel(body: bytes) -> _Channel:
    import feedparser

    if b"<yt:videoId>" not in body:  # elsewhere it is a picture's caption, which feedparser takes for the text
        body = body.replace(b"media:description", b"media:caption")
    body = _REFERENCE.sub(_if_a_character, body)
    try:
        parsed = feedparser.parse(io.BytesIO(body), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its lenient parser raises whatever it runs into
        raise NotAFeed(f"the feed is damaged beyond reading ({type(error).__name__})") from error
    if not parsed.get("version") and not parsed.entries:
        raise NotAFeed(_instead_of_a_feed(body))
    damage = None
    if parsed.bozo and not re.search(r"</(\w+:)?(rss|feed|rdf)\s*>", body.replace(b"\0", b"").decode("latin-1"), re.I):
        damage = "the feed breaks off before its end; its last item was left out"
        del parsed.entries[-1:]
    items = [_xml_item(entry) for entry in parsed.entries]
    feed = parsed.feed
    return _Channel(
        feed.get("title", ""), feed.get("link", ""), feed.get("language") or "", _terms(feed), items, damage
    )


def _if_a_character(reference: re.Match[bytes]) -> bytes:
    """Publishers write an emoji as two surrogates, and feedparser gives up on the whole feed."""
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    return b"" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else reference[0]


def _xml_item(entry: Any) -> _Item:
    fields = dict(entry)  # without feedparser's aliases, which warn
    details = [fields.get("summary_detail"), *fields.get("content", ())]
    kinds = [enclosure.get("type", "") for enclosure in entry.get("enclosures", ())]
    guid, link = fields.get("id", ""), fields.get("link", "")
    return _Item(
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


def _json_channel(body: bytes) -> _Channel:
    try:
        feed = json.loads(body, strict=False)
    except (ValueError, RecursionError) as error:
        raise NotAFeed(f"it is not valid JSON: {error}") from None
    if not is_json_feed(feed):
        raise NotAFeed("it is JSON, but not a JSON Feed")
    items = [_json_item(item if isinstance(item, dict) else {}) for item in feed["items"]]
    return _Channel(_text(feed, "title"), _text(feed, "home_page_url"), _text(feed, "language"), [], items)


def is_json_feed(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("items"), list) and "text" not in value


def _json_item(item: dict[str, Any]) -> _Item:
    plain = [html.escape(_text(item, name)).replace("\n", "<br>") for name in ("summary", "content_text")]
    attachments = [attachment for attachment in _list(item, "attachments") if isinstance(attachment, dict)]
    return _Item(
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
