"""Lists of subscriptions, as feed readers exchange them."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass

from lxml import etree

from newsnav.errors import BadInput, TooLarge
from newsnav.ingest import markup
from newsnav.ingest.naming import SUBFOLDER

LARGEST_OPML = 5 * 2**20


@dataclass(frozen=True)
class Outline:
    url: str
    title: str | None
    category: str | None  # its folders, the outermost first


def read_opml(body: bytes) -> tuple[list[Outline], list[str]]:
    """The feeds, and what is wrong with the file."""
    import listparser
    from feedparser.encodings import convert_to_utf8

    if len(body) > LARGEST_OPML:
        raise TooLarge(f"it is larger than {LARGEST_OPML // 2**20} MiB")
    text = convert_to_utf8({}, body, {})
    parsed = listparser.parse(codecs.BOM_UTF8 + text)  # it ignores a declared encoding; given a str, it may fetch it
    if not parsed.feeds and not parsed.version:
        raise BadInput("it is not an OPML file, the list of feeds that a feed reader exports")
    problems = [
        f"{_title(other.title) or 'an outline'}: it has no feed address (xmlUrl)"
        for other in (*parsed.lists, *parsed.opportunities)
    ]
    if not re.search(rb"</opml\s*>", text, re.IGNORECASE):
        problems.append("the file breaks off before its end, so feeds may be missing")
    outlines = []
    for feed in parsed.feeds:
        folders = filter(None, map(markup.line, feed.categories[-1] if feed.categories else ()))
        outlines.append(Outline(feed.url, _title(feed.title), SUBFOLDER.join(folders) or None))
    return outlines, problems


def _title(written: str) -> str | None:
    """Some readers repeat the address here, credentials and all."""
    return None if "://" in written else markup.line(written) or None


def write_opml(outlines: Iterable[Outline], note: str | None = None) -> str:
    root = etree.Element("opml", version="2.0")
    if note:
        root.append(etree.Comment(f" {re.sub('-+', '-', note)} "))  # a comment can't hold two hyphens in a row
    etree.SubElement(etree.SubElement(root, "head"), "title").text = "newsnav subscriptions"
    folders: dict[tuple[str, ...], etree._Element] = {(): etree.SubElement(root, "body")}
    for outline in outlines:
        path = tuple(outline.category.split(SUBFOLDER)) if outline.category else ()
        for depth, name in enumerate(path, 1):
            if path[:depth] not in folders:
                folders[path[:depth]] = etree.SubElement(folders[path[: depth - 1]], "outline", text=name, title=name)
        title = outline.title or ""
        etree.SubElement(folders[path], "outline", type="rss", text=title, title=title, xmlUrl=outline.url)
    document: bytes = etree.tostring(root, xml_declaration=True, encoding="ascii", pretty_print=True)
    return document.decode().replace("'ascii'", "'utf-8'", 1)  # ASCII survives any terminal's redirection
