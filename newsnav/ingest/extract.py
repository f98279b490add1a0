"""An article's text, from its page."""

import pickle
import re
import subprocess
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from lxml import etree, html
from w3lib.encoding import html_to_unicode

from newsnav.english import labels, publishing
from newsnav.english.notices import Notice, notice_in
from newsnav.index.records import Extent
from newsnav.ingest import cleaning, markup, page_parts
from newsnav.ingest.incoming import PARAGRAPH_BREAK
from newsnav.ingest.notices import text_with
from newsnav.ingest.visible import keep_visible

LARGEST_PAGE = 5 * 2**20  # bytes that are read of a page
MANY_TAGS = 20_000  # a page with more is read in a process of its own, because a thread can't be stopped
TIME_LIMIT = 10.0  # seconds for that process
LARGEST_FORWARDER = 10_000  # bytes of a page that only sends a browser on
SHORTEST_ARTICLE = 30  # words
WALLED_BELOW = 250  # words; a longer text is the article, whatever else the page asks for

_CONTROL_CHARACTERS = bytes(set(range(32)) - set(b"\t\n\r"))  # lxml refuses a text that holds one
_DROPPED = "newsnav-dropped"
_NO_PROSE_INSIDE = ("iframe", "input", "link", "nav", "select", "source", "svg")
_NOT_PROSE = ["//h1[string-length(.) < 300]", "//figcaption"]
_REFRESH = re.compile(r"""\s*[0-5](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.IGNORECASE)
_SCRIPTED = re.compile(r"""location(?:\.replace\(|\.assign\(|(?:\.href)?\s*=\s*)["']([^"']+)["']""")


@dataclass(frozen=True)
class Expected:
    """What the feed says of the article that is looked for."""

    title: str
    teaser: str
    anchor: str = ""  # its link's fragment
    shared: bool = False  # other articles link to the same page


@dataclass(frozen=True)
class Extracted:
    text: str
    extent: Extent
    notice: Notice | None
    author: str | None
    tags: str | None


def extract(page: bytes, content_type: str | None, expected: Expected) -> Extracted | None:
    """None if the page holds something else, such as a consent form or a paywall, or takes too long to read."""
    page = page[:LARGEST_PAGE]
    if page.count(b"<") <= MANY_TAGS:
        return _extract(page, content_type, expected)
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve_one; serve_one()"]
    request = pickle.dumps((page, content_type, expected))
    try:
        done = subprocess.run(command, input=request, capture_output=True, timeout=TIME_LIMIT, check=True)
    except subprocess.TimeoutExpired:
        return None
    extracted: Extracted | None = pickle.loads(done.stdout)
    return extracted


def serve_one() -> None:
    """The other end of `extract`'s process."""
    pickle.dump(_extract(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)


def _extract(page: bytes, content_type: str | None, expected: Expected) -> Extracted | None:
    root, teaser_words = _tree(page, content_type), len(expected.teaser.split())
    found = page_parts.section(root, expected.title, expected.anchor, shared=expected.shared)
    is_section = len(" ".join(found).split()) > teaser_words
    if not is_section:
        found = [] if expected.shared else _main_text(root)
    found = [paragraph for paragraph in found if paragraph != expected.title]
    notice, kept = notice_in(found), cleaning.without_boilerplate(found)
    text = PARAGRAPH_BREAK.join(kept)
    words = len(text.split())
    if not notice or notice.kind != "retracted":
        walled = words < WALLED_BELOW and any(map(publishing.PAYWALL.search, found))
        is_short = words < max(1 if is_section else SHORTEST_ARTICLE, teaser_words)
        if walled or is_short or not _matches(text, expected):
            return None
    extent: Extent = "summary" if words < WALLED_BELOW and text.endswith(("…", "...")) else "full"
    bylines = (labels.author_in(paragraph, note=False) for paragraph in found[:3])
    author = page_parts.author(root) or next(filter(None, bylines), None)
    return Extracted(text_with(notice, text), extent, notice, author, page_parts.tags(root))


def paragraphs_of(page: bytes, content_type: str | None = None) -> list[str]:
    """The page's main text, before boilerplate is removed."""
    return _main_text(_tree(page, content_type))


def _parsed(page: bytes, content_type: str | None) -> etree._Element:
    source = html_to_unicode(content_type, page)[1]
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False)
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(html.HtmlElement))  # faster than lxml.html's
    root = etree.fromstring(source.encode().translate(None, _CONTROL_CHARACTERS) or b" ", parser)
    return html.Element("html") if root is None else root


def _tree(page: bytes, content_type: str | None) -> etree._Element:
    """What a reader sees of the page, and its metadata. The rest goes early, since the extractor copies the tree."""
    root = _parsed(page, content_type)
    for script in root.iter("script"):
        if script.get("type") != "application/ld+json":
            script.tag = _DROPPED
    etree.strip_elements(root, _DROPPED, *_NO_PROSE_INSIDE, with_tail=False)
    keep_visible(root)
    etree.strip_elements(root, "style", with_tail=False)
    etree.strip_tags(root, "img", "picture")
    _drop_empty_boxes(root)
    etree.strip_attributes(root, "rel", "src", "target", "title")
    return root


def _drop_empty_boxes(root: etree._Element) -> None:
    """Icons and places for advertisements are much of a page. One that a link may point to stays."""
    for box in reversed(list(root.iter("a", "div", "i", "li", "span", "ul"))):
        if box.text and not box.text.isspace():
            continue
        for child in box:
            if child.tag != _DROPPED or (child.tail and not child.tail.isspace()):
                break
        else:
            if box.get("id") is None and box.get("name") is None:
                box.tag = _DROPPED
    etree.strip_tags(root, _DROPPED)


@cache
def _trafilatura() -> Callable[[etree._Element], str | None]:
    with warnings.catch_warnings(action="ignore"):  # it warns of a missing SOCKS library, and cron would mail that
        import trafilatura
    return partial(trafilatura.extract, favor_precision=True, include_comments=False, fast=True, prune_xpath=_NOT_PROSE)


def _main_text(root: etree._Element) -> list[str]:
    text = _trafilatura()(next(root.iter("body"), root))  # it works on a copy
    return page_parts.with_strays(root, [markup.squeezed(line) for line in (text or "").splitlines()])


def _matches(text: str, expected: Expected) -> bool:
    """An article uses many of the words that announced it."""
    announced = page_parts.stems(f"{expected.title} {expected.teaser}")
    return len(announced & page_parts.stems(text)) >= 0.3 * len(announced)


def forwards_to(page: bytes) -> str | None:
    """The address to which a small page with no text of its own sends a browser at once."""
    if len(page) > LARGEST_FORWARDER:
        return None
    if sum(len(paragraph.text_content().split()) for paragraph in _tree(page, None).iter("p")) >= SHORTEST_ARTICLE:
        return None
    root = _parsed(page, None)
    refreshes = (meta for meta in root.iter("meta") if meta.get("http-equiv", "").lower() == "refresh")
    targets = [_REFRESH.match(meta.get("content", "")) for meta in refreshes]
    targets += [_SCRIPTED.search(script.text or "") for script in root.iter("script")]
    return next((target[1].replace("\\/", "/") for target in targets if target), None)
