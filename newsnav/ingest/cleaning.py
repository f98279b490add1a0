"""Removing boilerplate. Only whole paragraphs and their ends go, so what stays is still the publisher's wording.

Datelines, and boilerplate inside a paragraph, are left to the analysis, which never speaks them.
"""

import re
from collections.abc import Iterable

from newsnav.english import notices, publishing
from newsnav.language.boilerplate import is_boilerplate
from newsnav.language.splitter import is_finished, split

LONGEST_TEXT = 100_000  # characters; the rest of a longer page is left out
LONGEST_BOILERPLATE = 500

_HASHTAG = r"#(?=\w*[^\W\d])\w+"
_CLOSING_HASHTAGS = re.compile(rf"(?:(?:^| ){_HASHTAG})+$")
_CLOSING_ADDRESS = re.compile(r":? (?:https?://|www\.)\S+$")


def without_boilerplate(paragraphs: Iterable[str]) -> list[str]:
    """Without footers, captions, credits, plugs, bare addresses and repeats."""
    kept: dict[str, None] = {}
    room = LONGEST_TEXT
    for paragraph in paragraphs:
        paragraph = _without(publishing.FOOTER, paragraph[:room])
        if paragraph and not _is_boilerplate(paragraph):
            kept[paragraph] = None
            room -= len(paragraph)
    return list(kept)


def from_feed(paragraphs: Iterable[str]) -> tuple[list[str], bool]:
    """The same for a feed's text, and whether the feed cut it short. A sentence that it cut in two is dropped."""
    given = list(filter(None, (_without(publishing.FOOTER, without_hashtags(paragraph)) for paragraph in paragraphs)))
    trimmed = given[:-3] + [_without(publishing.READ_ON, paragraph) for paragraph in given[-3:]]
    kept, cut = without_boilerplate(trimmed), trimmed != given
    if len(kept) > 1 and len(kept[-1].split()) <= 4 and kept[-1][-1].isalnum():  # the outlet signs off
        kept.pop()
    if kept and (last := _without(publishing.ELLIPSIS, kept[-1])) != kept[-1]:
        if last and not is_finished(last):
            last = last.removesuffix(split(last)[-1].text).rstrip() or ("" if len(kept) > 1 else f"{last}…")
        return kept[:-1] + [last] * bool(last), True
    return kept, cut


def without_hashtags(text: str) -> str:
    """Those that label a post at its end go. One that completes the sentence stays."""
    rest = _without(_CLOSING_HASHTAGS, text)
    if rest != text and publishing.NEEDS_A_WORD.search(rest[-10:]):
        return f"{rest} {text[len(rest) :].split()[0].lstrip('#')}"
    return rest


def from_post(paragraph: str) -> str:
    """A paragraph of a microblog's post, whose hashtags are words and whose links stand bare."""
    words = without_hashtags(_without(_CLOSING_ADDRESS, without_hashtags(paragraph)))
    return re.sub(rf"(?<!\S){_HASHTAG}", lambda hashtag: hashtag[0][1:], words)


def _without(ending: re.Pattern[str], paragraph: str) -> str:
    found = ending.search(paragraph, max(0, len(paragraph) - LONGEST_BOILERPLATE))
    return paragraph[: found.start()].rstrip() if found else paragraph


def _is_boilerplate(paragraph: str) -> bool:
    if len(paragraph) > LONGEST_BOILERPLATE or paragraph.startswith(("“", '"')) or notices.is_notice(paragraph):
        return False
    return bool(publishing.BOILERPLATE.match(paragraph)) or all(
        is_boilerplate(piece.text) for piece in split(paragraph)
    )
