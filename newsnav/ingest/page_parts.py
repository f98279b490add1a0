"""What a page's markup tells beyond its main text: one article among several, stray paragraphs, authors and tags."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import takewhile

from lxml import etree

from newsnav.english import notices, publishing
from newsnav.ingest import markup, naming
from newsnav.ingest.visible import text_of
from newsnav.language.splitter import is_finished

SHORTEST_STRAY = 6  # words

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "dt", "summary")
_BODY_CLASS = re.compile("body|content|text")
_ASIDE_TAGS = ("aside", "nav", "figure", "form", "table", "noscript")
_ASIDE_CLASS = re.compile(
    r"comment|related|recommend|promo|teaser|newsletter|subscri|sign-?up|sidebar|author|\bbio|caption|social|share"
    r"|advert|\bads?\b|sponsor|paywall|cookie|consent|\bcard|trending|popular|disclaimer|gallery|tweet|more-"
)


def stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W_]{4,}", text.lower())} - publishing.COMMON_STEMS


def section(root: etree._Element, title: str, anchor: str, *, shared: bool) -> list[str]:
    """The paragraphs of one article on a page that holds several: those under its headline, or at its anchor.

    `shared` says that other articles are known to link to the same page.
    """
    wanted = stems(title)

    def is_headline(element: etree._Element) -> bool:
        found = stems(text_of(element)[:500])
        return bool(wanted) and len(wanted & found) >= 0.7 * max(len(wanted), len(found))

    tops = (stems(text_of(top)) for top in root.iter("h1", "title"))
    if not shared and any(len(wanted & top) >= 0.4 * len(wanted) for top in tops):  # the whole page is this article
        return []
    start = next((heading for heading in root.iter(*_HEADINGS[1:]) if is_headline(heading)), None)
    if start is None and anchor and not anchor.startswith("more"):  # a blog's "more" anchor is halfway down a post
        start = next(iter(root.xpath("//*[@id=$anchor or @name=$anchor]", anchor=anchor)), None)
    if start is None or _is_aside(start):
        return []
    parts = list(map(deepcopy, [start] if start.find(".//p") is not None else _following(start)))
    for heading in [heading for part in parts for heading in part.iter(*_HEADINGS)]:
        heading.clear(keep_tail=True)
    return markup.paragraphs("".join(etree.tostring(part, encoding="unicode", method="html") for part in parts))


def _following(start: etree._Element) -> list[etree._Element]:
    """What comes after a heading or an anchor, up to the next one like it."""
    tag, is_anchor = start.tag, start.tag not in _HEADINGS
    while start.getnext() is None and start.getparent() is not None:  # it may be wrapped, as in a header
        start = start.getparent()
    ends = _HEADINGS if is_anchor else _HEADINGS[: _HEADINGS.index(tag) + 1]
    siblings = list(start.itersiblings(etree.Element))
    opening = siblings[:1] if is_anchor and siblings and siblings[0].tag in _HEADINGS else []

    def belongs(sibling: etree._Element) -> bool:
        is_next_anchor = is_anchor and sibling.tag == tag and (sibling.get("id") or sibling.get("name"))
        return not is_next_anchor and next(sibling.iter(*ends), None) is None

    return [start] * (tag == "p") + list(takewhile(belongs, siblings[len(opening) :]))


def with_strays(root: etree._Element, found: list[str]) -> list[str]:
    """Add what an extractor leaves out: the later parts of a body that is split, and notices in boxes of their own."""
    blocks = [(block, markup.squeezed(text_of(block))) for block in root.iter("p", "div") if _is_paragraph(block)]
    extracted, joined = set(found), " ".join(found)
    places = [
        place for place, (_, text) in enumerate(blocks) if text in extracted and text.count(" ") >= SHORTEST_STRAY
    ]
    first, last = (places[0], places[-1]) if places else (len(blocks), len(blocks))
    body = blocks[last][0] if places else None
    before: list[str] = []
    after: list[str] = []
    for place, (block, text) in enumerate(blocks):
        if not text or text in extracted:
            continue
        if notices.is_notice(text) and not _is_aside(block, but_for_notices=True) and text not in joined:
            (before if place < first else after).append(text)
        elif body is not None and place > last and _continues(block, text, body) and text not in joined:
            after.append(text)
    return [*before, *found, *after]


def _is_paragraph(block: etree._Element) -> bool:
    return bool(block.tag == "p" or next(block.iterdescendants("p", "div"), None) is None)


def _continues(block: etree._Element, text: str, body: etree._Element) -> bool:
    """Whether it is prose of the same article as the paragraph `body`, in a container like its own."""
    if block.tag != body.tag or text.count(" ") < SHORTEST_STRAY or not is_finished(text):
        return False
    container, known = block.getparent(), body.getparent()
    article, its_article = (next(one.iterancestors("article"), None) for one in (body, block))
    if container is known or article is not its_article or _is_aside(block, within=article):
        return False
    is_alike = container.tag == known.tag and bool(_class_names(container) & _class_names(known))
    is_named_as_body = container is article or (article is not None and _BODY_CLASS.search(container.get("class", "")))
    return bool(is_alike or is_named_as_body) and sum(len(text_of(link)) for link in block.iter("a")) < len(text) / 2


def _class_names(element: etree._Element) -> set[str]:
    """Without the numbers and endings that tell one part from the next."""
    return {re.sub(r"--.*|\d+", "", name) for name in f"{element.get('class', '')} {element.get('id', '')}".split()}


def _is_aside(element: etree._Element, within: etree._Element | None = None, *, but_for_notices: bool = False) -> bool:
    """A notice may stand in a box beside the text, but not among comments or teasers."""
    for outer in (element, *element.iterancestors()):
        if outer is within or outer.tag in ("body", "main"):
            break
        names = f"{outer.get('class', '')} {outer.get('id', '')}".lower()
        if but_for_notices and outer.tag == "article":
            return "comment" in names
        is_box = outer.tag in (*_ASIDE_TAGS, "footer") and not but_for_notices
        if is_box or (outer.tag != "article" and _ASIDE_CLASS.search(names)):
            return True
    return False


def author(root: etree._Element) -> str | None:
    named = root.xpath("//meta[@name='author' or @name='byl' or @property='article:author']/@content")
    return naming.author_in(map(markup.line, _described(root, "author"))) or naming.author_in(map(markup.line, named))


def tags(root: etree._Element) -> str | None:
    named = root.xpath(
        "//meta[@property='article:section' or @property='article:tag' or @name='news_keywords']/@content"
    )
    opinion = ["Opinion"] * ("OpinionNewsArticle" in _described(root, "@type"))
    labels = [*opinion, *_described(root, "articleSection"), *named]
    return naming.tags_in(markup.line(label) for listed in labels for label in listed.split(","))


def _described(root: etree._Element, name: str) -> Iterator[str]:
    """The values of one property in the page's schema.org description of its article."""
    for script in root.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            described = json.loads(script, strict=False)
            for thing in _each(described.get("@graph", described) if isinstance(described, dict) else described):
                if isinstance(thing, dict) and re.search("Article|Posting", str(thing.get("@type"))):
                    values = (one.get("name") if isinstance(one, dict) else one for one in _each(thing.get(name)))
                    yield from (value for value in values if isinstance(value, str))


def _each(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
