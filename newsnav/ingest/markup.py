"""From a feed's HTML to plain text."""

import html
import re

from lxml import etree

from newsnav.ingest.visible import keep_visible

# Colour codes, control characters and lone surrogates, which no database, terminal or voice takes well.
_UNSAFE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffc]")
_INLINE = "a|abbr|b|bdi|big|cite|code|del|em|font|i|ins|mark|q|s|small|span|strike|strong|sub|sup|time|tt|u|wbr"
_BLOCK = "article|blockquote|br|center|dd|div|dl|dt|h[1-6]|header|hr|img|li|ol|p|section|td|th|tr|ul"
_SILENT = "aside|audio|button|figcaption|figure|footer|form|iframe|nav|noscript|object|pre|script|style|svg|table|video"
_TAG = re.compile(rf"</?(?:{_INLINE}|{_BLOCK}|{_SILENT})(?:\s+[\w:-]+=[^<>]*|\s*/)?>|<!\[CDATA\[|\]\]>", re.IGNORECASE)
_CLOSING_TAG, _ANY_TAG = re.compile(r"</([\w:-]+)>"), re.compile(r"</?([\w:-]+)(?:\s[^<>]*)?>")
_ENTITY = re.compile(r"&#?\w+;")
_IS_BLOCK, _IS_SILENT = re.compile(_BLOCK).fullmatch, re.compile(_SILENT).fullmatch
_CAPTION_CLASS = re.compile(
    r"caption|credit|byline|share|social|subscri|newsletter|related|feedflare|footnotes|twitter-tweet"
)
_CHANGES_WORDS = re.compile(r"</(?:del|s|strike|sup|span)>", re.IGNORECASE)
_BREAK = "\u2029"
_ESCAPINGS = 3  # how many times over a publisher may have escaped its markup


def safe(text: str) -> str:
    return _UNSAFE.sub("", text)


def squeezed(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", safe(text)).split())


def line(markup: str) -> str:
    """A title or a name. Only HTML's tags and paired ones go, so that "Vec<T> and x < y" stays whole."""
    for _ in range(_ESCAPINGS):
        markup = _ENTITY.sub(lambda entity: html.unescape(entity[0]), markup)
    if _CHANGES_WORDS.search(markup):
        markup = _prose(markup).replace(_BREAK, " ")
    if closed := set(_CLOSING_TAG.findall(markup)):
        markup = _ANY_TAG.sub(lambda tag: tag[0] if tag[1] not in closed or _TAG.match(tag[0]) else "", markup)
    return squeezed(_TAG.sub(lambda tag: " " if re.match(rf"</?({_BLOCK})\b", tag[0].lower()) else "", markup))


def paragraphs(markup: str) -> list[str]:
    """The prose, without figures, tables, code listings or embedded things."""
    markup = _unescaped(markup)
    if _TAG.search(markup):
        markup = _prose(markup)
    return [text for block in re.split(rf"{_BREAK}|\n\s*\n", markup) if (text := line(block))]


def has_tags(text: str) -> bool:
    return bool(_TAG.search(text))


def link_labelled(markup: str, label: re.Pattern[str]) -> str | None:
    """The address of the first link whose whole text fits `label`."""
    anchors = _tree(_unescaped(markup)).iter("a") if label.search(markup) else ()
    return next((anchor.get("href") for anchor in anchors if label.fullmatch((anchor.text or "").strip())), None)


def _unescaped(markup: str) -> str:
    for _ in range(_ESCAPINGS):
        if _TAG.search(markup) or not _TAG.search(unescaped := html.unescape(markup)):
            break
        markup = unescaped
    return markup


def _tree(markup: str) -> etree._Element:
    return etree.fromstring(f"<body>{safe(markup)}".encode(), etree.HTMLParser(encoding="utf-8", remove_comments=True))


def _prose(markup: str) -> str:
    root = _tree(markup)
    keep_visible(root)
    pieces = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = str(element.tag)
        if _IS_BLOCK(tag) or _IS_SILENT(tag):
            pieces.append(_BREAK)
        if event == "end":
            pieces.append(element.tail or "")
        elif _is_silent(element):
            walk.skip_subtree()
        else:
            pieces.append(element.text or "")
    return " ".join("".join(pieces).split("\n"))


def _is_silent(element: etree._Element) -> bool:
    if element.tag == "table":  # newsletters lay their prose out in tables
        return element.find(".//th") is not None
    if element.tag == "li" and len(element) == 1 and element[0].tag == "a":  # a link to another article
        return not (element.text or "").strip() and not (element[0].tail or "").strip()
    return bool(_IS_SILENT(str(element.tag)) or _CAPTION_CLASS.search(element.get("class", "").lower()))
