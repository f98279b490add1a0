"""Patterns that give the boilerplate model rough labels to learn from. Only training uses them."""

import re

from newsnav.english.shapes import is_past, shape
from newsnav.english.tidying import tidy
from newsnav.language.splitter import tokens


def _any_of(*patterns: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(patterns), flags)


_AGENCY = r"(?:Getty(?: Images)?|AP(?: Photo)?|AFP|Reuters|REUTERS|EPA|PA|Bloomberg|Shutterstock|Alamy)"
_MARKS = _any_of(
    r"»$|©|\(@\w+\) \w+ \d|\S@\w+\.[a-z]{2,}\W*$",  # links, rights, embedded posts, e-mail addresses
    rf"/ ?{_AGENCY}\b|\({_AGENCY} ?/|\bvia {_AGENCY}\b|\bGetty Images\b",
    r"\b[A-Z][\w.]+, (?:far |second |top )?(?:left|right|center|centre),(?! (?:and|or|left|right)\b)",
    r"\((?:L|left|right|pictured[\w ]*)\)|, (?:pictured|shown|seen)(?: here| above)\b",
    r"\b[Ff]ile photo\b|^(?:FILE|ABOVE)\b|^[A-Z]{4,} \w+: [A-Z][a-z]+ \d\d? [A-Z]",
)
_STARTS = _any_of(
    r"(?:photo(?:graph)?s?|image|picture|video|illustration|credit|source)(?: credit| source| caption)?(?::| by )",
    r"(?:watch|read|listen|see|related|more|also|blog|ireport(?:\.com)?|explainer|gallery)(?: \w+)?:",
    r"(?:editor['’]?s['’]? note|copyright \d|all rights reserved|from left\b|enlarge this image|courtesy of)",
    r"(?:click|tap) (?:here|to)\b|(?:sign up|subscribe) (?:for|to|now|here|today|on|at)\b|e-?mail to a friend",
    r"(?:read|learn|find out|see|watch|view) (?:more|the (?:full|rest|original))\b|continue reading|share this\b",
    r"(?:you can )?follow (?:us|him|her|them|me|@|.{1,60} (?:on (?:twitter|facebook|instagram|x\b)|at http|@))",
    r"(?:download|get) (?:the|our) .{0,40}\b(?:app|newsletter)\b|get breaking news\b|send (?:letters|a tip|us your)\b",
    r"(?:this (?:story|article|post|report) (?:has been|was|will be) (?:\w+ )?(?:updated|published|corrected))",
    r"the (?:views|opinions) expressed\b|advertisement\b|thank(?:s| you) for (?:signing up|supporting|reading)",
    flags=re.IGNORECASE,
)
_PHRASES = re.compile(
    r"\b(?:contributed (?:reporting|to this (?:report|story|article))|(?:to|in|meet) your inbox|by signing up"
    r"|our (?:\w+ ){0,2}newsletter|(?:toggle|hide) caption|click here"
    r"|(?:article|column|story|piece|post) (?:originally|first) appeared|appeared first on|protected by recaptcha"
    r"|for more stories)\b"
)
_CREDIT = re.compile(rf"\(?(?:{_AGENCY} ?/|[\w .'’-]{{3,40}}/ ?{_AGENCY}\b).{{0,50}}$")
_ABOUT_THE_WRITER = re.compile(
    r"(?:He|She|(?:[A-Z][\w.'’-]*,? ){1,4}(?:\(@\w+\) )?) ?(?:(?:covers|writes (?:about|for|on)|reported from"
    r"|(?:can|may) be reached)\b|is (?!.*\b(?:said|says)\b).{0,90}\b(?:writer|columnist|author|editor|reporter|fellow"
    r"|correspondent|contributor|professor|journalist|host|director|founder|analyst|president of)\b)"
)
_PHOTO_DATE = re.compile(
    r"(?<! on [A-Z][a-z]{2}day)(?:,|U\.S\.) [A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}(?:,? in [A-Z][\w ,.]+)?\.?$"
)
_BYLINE = re.compile(
    r"(?:By|BY|Written by|Posted by|Reporting by) [A-Z][\w.'’-]+(?:,? (?:and )?[A-Z][\w.'’-]+){1,7} ?(?:$|[|;(])"
)
_DATE_WORD = re.compile(
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}|[a-z]{1,2}[st]t|utc|gmt"
    r"|[ecmp]d?t|[ap]m?|m|st|nd|rd|th|on|at|posted|published|updated|last|first|modified"
)


def looks_like_boilerplate(text: str, following: str, place: str) -> bool:
    """`following` is the next sentence, which after a caption is often the photographer's credit."""
    text = tidy(text)
    words = re.findall(r"[^\W\d_]+", text.lower())
    return bool(
        (any(map(str.isdigit, text)) and all(map(_DATE_WORD.fullmatch, words)))
        or _STARTS.match(text.lstrip("([*"))
        or _BYLINE.match(text)
        or _CREDIT.match(text)
        or (place == "end" and _ABOUT_THE_WRITER.match(text))
        or _MARKS.search(text)
        or _PHRASES.search(text.lower())
        or (_CREDIT.match(following) and not looks_like_reporting(text))
        or (_PHOTO_DATE.search(text) and not looks_like_reporting(" ".join(text.split()[:10])))
    )


def looks_like_reporting(text: str) -> bool:
    """It quotes somebody, or tells of the past or the future."""
    shapes = [shape(token) for token in tokens(text)]
    return is_past(shapes) or not {'"', "says", "will"}.isdisjoint(shapes)
