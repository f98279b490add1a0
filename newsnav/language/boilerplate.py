"""What a page prints that is not the report: datelines, captions, credits, bylines, subheads and plugs."""

import re

from newsnav.language.splitter import RawSentence, is_finished


def _any_of(*patterns: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(patterns), flags)


_PLACE = r"[A-Z][\w.'’-]*(?:,? (?:[A-Z][\w.'’-]*|de|del|la|of|and|\d{1,2})){0,5}"
_DASH = r"(?:--+|- -|[—–]|-(?= ))"
_NO_ASIDE = r"(?=[\"“`A-Z0-9])(?![^—–]{1,60}(?:[—–]|--) ?[a-z][^—–]*$)"  # as in "NASA — America's agency — lost it"
_DATELINE = _any_of(
    rf"(?:{_PLACE},? ?)?\([A-Z][\w.&'’ /-]{{1,30}}\) ?{_DASH} ?",  # LONDON, England (CNN) --
    rf"(?:{_PLACE} ?)?\((?:CNN[\w ]*|AP|AFP|UPI|Reuters)\):? ?(?=[\"“A-Z])",
    rf"(?=[A-Z][A-Z.]{{2}}[A-Z .'’-]*(?:,|\. | ?{_DASH})){_PLACE} ?{_DASH} ?{_NO_ASIDE}",  # WASHINGTON —
    r"[A-Z][a-z]+(?: [A-Z][a-z]+)?, [A-Z][a-z]+ -- " + _NO_ASIDE,
    r"[-–—•*·▪●]+ ",  # a list's bullet
)
_ADDRESS = re.compile(r" ?\(?\b(?:https?://|pic\.twitter\.com/)\S*[\w/]\)?")
# A card that opens over a name runs into the text: "Ana Ode Anastasia OdeOde wins vote Mayor quits MORE said".
_HOVER_CARD = re.compile(r"\b([A-Z][\w’'-]+) [^,]{1,50}?\1(?=[A-Z0-9'‘\"“]).{20,600}? MORE\b")

_AGENCY = r"(?:Getty(?: Images)?|AP(?: Photo)?|AFP|Reuters|REUTERS|EPA|PA|Bloomberg|Shutterstock|Alamy)"
_MARKS = _any_of(
    r"»$|©|\(@\w+\) \w+ \d|\S@\w+\.[a-z]{2,}\W*$",  # links, rights, embedded posts, e-mail addresses
    r"[a-z] MORE(?:[,’']| \([A-Z])",  # the end of a hover card that held a full stop
    rf"/ ?{_AGENCY}\b|\({_AGENCY} ?/|\bvia {_AGENCY}\b|\bGetty Images\b",
    r"\b[A-Z][\w.]+, (?:far |second |top )?(?:left|right|center|centre),(?! (?:and|or|left|right)\b)",
    r"\((?:L|left|right|pictured[\w ]*)\)|, (?:pictured|shown|seen)(?: here| above)\b|\b[Ff]ile photo\b",
)
_STARTS = _any_of(
    r"(?:photo(?:graph)?s?|image|picture|video|illustration|credit|source)(?: credit| source| caption)?(?::| by )",
    r"(?:watch|read|listen|see|related|more|also|blog|ireport(?:\.com)?|explainer|gallery)(?: \w+)?:",
    r"(?:editor['’]?s['’]? note|copyright \d|all rights reserved|from left\b|enlarge this image|courtesy of)",
    r"(?:click|tap) (?:here|to)\b|(?:sign up|subscribe) (?:for|to|now|here|today|on|at)\b|e-?mail to a friend",
    r"(?:read|learn|find out|see|watch) (?:more|the (?:full|rest|original))\b|continue reading|share this\b",
    r"follow (?:us|him|her|them|me|@|.{1,60} (?:on (?:twitter|facebook|instagram|x\b)|at http|@))",
    r"(?:download|get) (?:the|our) .{0,40}\b(?:app|newsletter)\b|get breaking news\b|send (?:letters|a tip|us your)\b",
    r"(?:this (?:story|article|post|report) (?:has been|was|will be) (?:\w+ )?(?:updated|published|corrected))",
    r"the (?:views|opinions) expressed\b|advertisement\b|thank you for (?:signing up|supporting|reading)",
    flags=re.IGNORECASE,
)
_PHRASES = re.compile(
    r"\b(?:contributed (?:reporting|to this (?:report|story|article))|(?:to|in|meet) your inbox|by signing up"
    r"|our (?:\w+ ){0,2}newsletter|(?:toggle|hide) caption|click here|appeared first on|protected by recaptcha"
    r"|for more stories)\b"
)
PHOTO_DATE = re.compile(
    r"(?:, | on )(?:[A-Z][a-z]+day, )?[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}(?:,? in [A-Z][\w ,.]+)?\.?$"
)
_BYLINE = re.compile(
    r"(?:By|BY|Written by|Posted by|Reporting by) [A-Z][\w.'’-]+(?:,? (?:and )?[A-Z][\w.'’-]+){1,7} ?(?:$|[|;(])"
)
_DATE_WORD = re.compile(
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}|[a-z]{1,2}[st]t|utc|gmt"
    r"|[ecmp]d?t|[ap]m?|m|st|nd|rd|th|on|at|posted|published|updated|last|first|modified"
)


def without_dateline(text: str) -> str:
    dateline = _DATELINE.match(text)
    return text[dateline.end() :] or text if dateline else text


def tidy(text: str) -> str:
    """Without its dateline, its web addresses and its hover cards."""
    return _ADDRESS.sub("", without_dateline(_without_cards(text))).strip() or text


def _without_cards(text: str) -> str:
    return _HOVER_CARD.sub(r"\1", text) if " MORE" in text else text


def is_boilerplate(text: str) -> bool:
    """Its wording shows it to be no part of a report, wherever it stands."""
    text = without_dateline(_without_cards(text))
    words = re.findall(r"[^\W\d_]+", _ADDRESS.sub("", text).lower())
    return bool(
        not words
        or (any(map(str.isdigit, text)) and all(map(_DATE_WORD.fullmatch, words)))
        or _STARTS.match(text.lstrip("([*"))
        or _BYLINE.match(text)
        or _MARKS.search(text)
        or _PHRASES.search(text.lower())
    )


def is_heading(piece: RawSentence) -> bool:
    """A subhead, a link or a table's cell. It means nothing in a teaser, where a sentence may lack its full stop."""
    words = piece.text.count(" ") + 1
    shouted = piece.alone and piece.text.isupper() and words > 3
    return shouted or (not is_finished(piece.text) and words <= (14 if piece.alone else 8))


def headline_position(pieces: list[RawSentence]) -> int:
    """Which sentence is the headline of an article that has no title."""
    real = (n for n, piece in enumerate(pieces[:8]) if piece.text.count(" ") >= 2 and not is_boilerplate(piece.text))
    return next(real, 0)
