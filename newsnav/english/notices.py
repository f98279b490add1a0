"""How publishers say that an article of their own is retracted or corrected.

A notice speaks of "this article", or stands under a label. News of somebody else's retraction does neither.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Kind = Literal["retracted", "corrected"]
LONGEST_NOTICE = 1500  # characters of a paragraph

_ARTICLE = r"(?:news )?(?:article|story|report|post|piece|column|item|page|op-ed|essay|editorial|content)"
_THIS = rf"(?:this|the (?:original|following|above)) {_ARTICLE}"
_DATE = r"(?:[ ,]*\(?[\w.,/ ]{0,24}\d(?:[\w.,/ ]|:(?=\d)){0,24}\)?)?"
_THEN = rf"{_DATE} ?(?:[:.—–]|- )\W*"
_OPENING = r"[\s*•·(\[_]*"
_LABEL = rf"{_OPENING}(?:(?:editor|publisher)s?['’]?s? note|note(?: to readers)?|notice|updated?|retraction){_THEN}"
_WITHDRAWN = r"(?:retracted|withdrawn|removed(?! from (?:behind|the paywall))|taken down|unpublished)"
_SINCE = r"(?:(?:now|since|fully|formally|therefore) )?"

_RETRACTION = re.compile(
    rf"{_OPENING}(?:{_THIS}(?:,[^.]{{1,150}},| (?:about|on|of|by|published) [^.]{{1,100}}?)? "
    rf"(?:has|was|is) {_SINCE}(?:been |being )?{_SINCE}{_WITHDRAWN}"
    rf"|(?:an? |the )?{_ARTICLE} (?:\w+ ){{1,4}}(?:here|on this page|at this address)[^.]{{0,100}} {_WITHDRAWN}"
    rf"|[\w'’ ]{{2,50}} (?:retract(?:ed|ing|s)?|withdr(?:awn?|ew|awing)|unpublished) this {_ARTICLE}"
    rf"|(?:we|the editors?) (?:have |has )?{_SINCE}(?:removed|taken down) this {_ARTICLE})\b",
    re.IGNORECASE,
)
_WE_RETRACT = re.compile(rf"{_OPENING}we (?:\w+ ){{0,3}}(?:retract|withdr[ae]w)\w* this {_ARTICLE}\b", re.IGNORECASE)
_LABELLED = re.compile(_LABEL, re.IGNORECASE)
_RETRACTION_LABEL = re.compile(rf"{_OPENING}retraction(?: notice)?{_DATE} ?: ?(?:we|our|this|an earlier)\b", re.I)
_CORRECTION = re.compile(
    rf"(?:{_LABEL})?{_OPENING}(?:(?:corrections?|corrected|clarification)(?: (?:&|and) \w+)?{_THEN}\w"
    rf"|(?:(?:because of|due to) [\w ]{{1,30}} error, )?(?:an?|the) (?:earlier|previous|prior|original|initial) version"
    rf" of (?:this|the) (?:{_ARTICLE}|headline)\b[^.]{{0,80}}?\b(?:incorrect|wrong|erroneous|inaccurate|mis\w+|said"
    rf"|stated|gave|reported|described|referred|suggested|implied|identified|named|put)"
    rf"|this {_ARTICLE} (?:has been|was) (?:corrected|amended|(?:updated|changed|edited)[^:]{{0,40}}? to correct)"
    rf"|this {_ARTICLE} (?:originally|previously|initially) (?:incorrectly|wrongly|mis\w+|said|stated))",
    re.IGNORECASE,
)
_LONE_LABEL = re.compile(rf"{_OPENING}(?:corrections?|retraction|editor['’]?s['’]? note){_DATE}\W*", re.IGNORECASE)
_SENTENCE_START = re.compile(r"(?<=[.!?]) +(?=[A-Z(\[])")

_MARK = r"retracted(?: article)?|retraction(?: notice| note)?|withdrawn|corrected|correction"
_MARKED_HEADLINE = re.compile(
    rf"(?:[\[(](?P<before>{_MARK})[\])]:?|(?P<label>{_MARK}) ?[:|—–-]) *(?P<rest>.+)"
    rf"|(?P<first>.+?) *(?:[\[(]|[—–|-] )(?P<after>{_MARK})[\])]?|(?P<alone>(?:article |story )?(?:{_MARK}))",
    re.IGNORECASE,
)
_ABOUT_A_RETRACTION = re.compile(r"[a-z]|(?:How|Why|What|When|Inside)\b|The [^,]{1,40} (?:that|who)\b")


@dataclass(frozen=True)
class Notice:
    kind: Kind
    text: str  # word for word; empty if only the headline gives notice


@dataclass(frozen=True)
class MarkedHeadline:
    kind: Kind
    headline: str  # without the mark
    certain: bool  # false: it may be news of a retraction, unless the article had another headline before


def notice_of(text: str) -> Notice | None:
    """The notice in a stored article's text, from its first sentence to the end of its paragraph."""
    return notice_in([paragraph.strip() for paragraph in text.splitlines() if paragraph.strip()])


def notice_in(paragraphs: Sequence[str]) -> Notice | None:
    """A retraction wins over a correction, and a later correction over an earlier one."""
    correction, label, is_first = None, "", True
    for paragraph in paragraphs:
        if _LONE_LABEL.fullmatch(paragraph):
            label = paragraph.lower()
            continue
        if is_retraction(paragraph, prominent=is_first or bool(label)):
            return Notice("retracted", paragraph)
        if text := paragraph if "correction" in label else _correction(paragraph):
            correction = Notice("corrected", text)
        label, is_first = "", is_first and paragraph.count(" ") < 5
    return correction


def is_retraction(paragraph: str, *, prominent: bool) -> bool:
    """Further down and without a label, "this article was retracted" may speak of a paper that is in the news."""
    if len(paragraph) > LONGEST_NOTICE:
        return False
    if label := _LABELLED.match(paragraph):
        sentences = _SENTENCE_START.split(paragraph[label.end() :])
        return any(map(_RETRACTION.match, sentences)) or bool(_RETRACTION_LABEL.match(paragraph))
    return bool(_WE_RETRACT.match(paragraph) or (prominent and _RETRACTION.match(paragraph)))


def is_notice(paragraph: str) -> bool:
    """Whether a paragraph, or the first sentence of one, reads as a notice of either kind."""
    return is_retraction(paragraph, prominent=True) or bool(_CORRECTION.match(paragraph[:LONGEST_NOTICE]))


def _correction(paragraph: str) -> str | None:
    """A teaser may carry its correction at the end of its only paragraph."""
    ending = max(0, len(paragraph) - LONGEST_NOTICE)
    for start in (0, *(gap.end() for gap in _SENTENCE_START.finditer(paragraph, ending))):
        if _CORRECTION.match(paragraph, start) and not re.search(r"“[^”]*$", paragraph[ending:start]):
            return paragraph[start:]
    return None


def marked_headline(title: str) -> MarkedHeadline | None:
    """Of a headline like "Retracted: Mayor took bribes"."""
    if not (found := _MARKED_HEADLINE.fullmatch(title)):
        return None
    mark = (found["before"] or found["label"] or found["after"] or found["alone"]).lower()
    headline = found["rest"] or found["first"] or ""
    plain = not found["label"] or found["label"].isupper() or not _ABOUT_A_RETRACTION.match(headline)
    return MarkedHeadline("corrected" if "correct" in mark else "retracted", headline, "retracted" in mark and plain)
