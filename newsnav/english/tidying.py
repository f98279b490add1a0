"""What is cut from inside an English sentence before it is spoken: a dateline, a web address or a hover card."""

import re

_PLACE = r"[A-Z][\w.'’-]*(?:(?:,? |/)(?:[A-Z][\w.'’-]*|de|del|la|of|and|\d{1,2})){0,5}"
_DASH = r"(?:[-—–―]{2,3}|- -|[—–―]|-(?= ))"
_NO_ASIDE = r"(?=[\"“`A-Z0-9])(?![^—–]{1,60}(?:[—–]|--) ?[a-z][^—–]*$)"  # as in "NASA — America's agency — lost it"
_DATELINES = (
    rf"(?:{_PLACE},? ?)?\([A-Z][\w.,&'’ /-]{{1,30}}\) ?{_DASH} ?",  # LONDON, England (CNN) --
    rf"(?:{_PLACE} ?)?\((?:CNN[\w ]*|AP|AFP|UPI|Reuters)\):? ?(?=[\"“A-Z])",
    rf"(?=[A-Z][A-Z.]{{2}}[A-Z .'’-]*(?:,|\. | ?{_DASH})){_PLACE} ?{_DASH} ?{_NO_ASIDE}",  # WASHINGTON —
    r"[A-Z][a-z]+(?: [A-Z][a-z]+)?, [A-Z][a-z]+ -- " + _NO_ASIDE,
    r"[A-Z][a-z]+(?: [A-Z][a-z]+)?, [A-Z][a-z]+ \d\d?, \d{4} ?[—–] ?" + _NO_ASIDE,  # Port Alder, July 3, 2020 –
    r"(?:Washington|London|New York|Paris|Berlin|Moscow|Beijing) [—–] " + _NO_ASIDE,
    r"[-–—•*·▪●]+ |\d{1,2}[.)] (?=[A-Z])",  # a list's bullet or number
)
_DATELINE = re.compile("|".join(_DATELINES))
_ADDRESS = re.compile(r" ?\(?\b(?:https?://|pic\.twitter\.com/)\S*[\w/]\)?")
# What is written after a name for the eye alone: a share's symbol and its price change.
_TAG = re.compile(
    r" ?\((?:[A-Z0-9]{1,6}\.[A-Z]{1,2}|(?:NYSE|NASDAQ|Nasdaq): ?[A-Z.]{1,6})\)| [A-Z]{1,5}, [+-]\d+\.\d\d%"
)
_GAP = re.compile(r"(?<=[\w)]) (?=,(?: |$)|\.$)")  # left by a link
# A card that opens over a name runs into the text: "Ana Ode Anastasia OdeOde wins vote Mayor quits MORE said".
_FULL_NAME = r"(?:\(?[A-Z][\w.’'-]*\)? ){1,4}?"
_HOVER_CARD = re.compile(
    r"\b([A-Z][\w’'-]*[a-zà-ÿ])(?:(?: |(?=[A-Z]))[^,]{1,50}?\1(?=[A-Z0-9'‘\"“])"
    rf"| (?!(\S+) [^,]{{0,40}}?\b\2){_FULL_NAME}\1 ).{{20,600}}? MORE\b"  # some cards keep a space after the name
)


def without_dateline(text: str) -> str:
    dateline = _DATELINE.match(text)
    return text[dateline.end() :] or text if dateline else text


def tidy(text: str) -> str:
    """Without its dateline, its web addresses and its hover cards."""
    return _ADDRESS.sub("", without_dateline(without_cards(text))).strip() or text


def without_tags(text: str) -> str:
    """Without its share symbols, and the gaps that links leave before punctuation."""
    return _GAP.sub("", _TAG.sub("", text)).strip() or text


def without_cards(text: str) -> str:
    return _HOVER_CARD.sub(r"\1", text) if " MORE" in text else text


def card_spans(text: str) -> list[range]:
    return [range(*card.span()) for card in _HOVER_CARD.finditer(text)] if " MORE" in text else []
