"""An article's text, from its page."""

import re
import warnings
from collections.abc import Callable
from functools import cache, partial

from w3lib.encoding import html_to_unicode

from newsnav.index.records import Extent
from newsnav.ingest import cleaning, markup
from newsnav.ingest.entries import PARAGRAPH_BREAK
from newsnav.language.splitter import vocabulary

LARGEST_PAGE = 5 * 2**20  # bytes that are read of a page; extraction takes seconds beyond
SHORTEST_ARTICLE = 40  # words
WALLED_BELOW = 250  # words; a longer text is the article, whatever else the page asks for

_NOT_PROSE = ["//h1[string-length(.) < 300]", "//figcaption"]
_WALL = re.compile(
    r"(?:subscribe|subscription|sign in|log ?in|register|create a free account)\b[^.\n]{0,60}\b"
    r"(?:to (?:continue|keep|read|unlock)|required|(?:full|unlimited) access)"
    r"|to (?:continue|keep) reading|already a (?:subscriber|member)|(?:for|to) (?:paid |paying )?subscribers only"
    r"|is (?:only )?for (?:paid |paying )?(?:subscribers|members)|reached your (?:free )?(?:article )?limit"
    r"|we (?:and our [\w ]{0,20}partners )?use cookies|accept all cookies|disable (?:your|any) ad ?blocker",
    re.IGNORECASE,
)
# The first four letters of words that any text has.
_COMMON = vocabulary(
    "abou afte agai also been befo bein coul does down duri each even ever firs from have here into just last like "
    "made make many more most much news only othe over said says some stil such than that thei them then ther thes "
    "they this thos thro time unde very want were what when wher whic whil will with woul year your"
)


@cache
def _extractor() -> Callable[[str], str | None]:
    with warnings.catch_warnings(action="ignore"):  # it warns of a missing SOCKS library, and cron would mail that
        from trafilatura import extract
    return partial(extract, favor_precision=True, include_comments=False, fast=True, prune_xpath=_NOT_PROSE)


def paragraphs_of(page: bytes, content_type: str | None = None) -> list[str]:
    """As trafilatura finds them."""
    _, source = html_to_unicode(content_type, page[:LARGEST_PAGE])
    text = _extractor()(source)
    return [markup.squeezed(line) for line in (text or "").splitlines()]


def article_text(page: bytes, content_type: str | None, title: str, teaser: str) -> tuple[str, Extent] | None:
    """None if the page holds something else, such as a consent form, or no more than the teaser and a paywall."""
    found = paragraphs_of(page, content_type)
    kept = [paragraph for paragraph in cleaning.for_the_ear(found) if paragraph != title]
    walled = len(" ".join(kept).split()) < WALLED_BELOW and any(map(_WALL.search, found))
    text = PARAGRAPH_BREAK.join(kept)
    words = len(text.split())
    if walled or words < max(SHORTEST_ARTICLE, len(teaser.split())) or not _matches(text, title, teaser):
        return None
    return text, "summary" if words < WALLED_BELOW and text.endswith(("…", "...")) else "full"


def _matches(text: str, title: str, teaser: str) -> bool:
    """An article uses many of the words that announced it."""
    announced = _stems(f"{title} {teaser}")
    return len(announced & _stems(text)) >= 0.3 * len(announced)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W_]{4,}", text.lower())} - _COMMON
