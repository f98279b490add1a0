"""Cleaning for the ear. Only whole paragraphs and their ends go, so what stays is still the publisher's wording.

Datelines, and boilerplate inside a paragraph, are left to the analysis, which never speaks them.
"""

import re
from collections.abc import Iterable

from newsnav.language.boilerplate import is_boilerplate
from newsnav.language.splitter import is_finished, split

LONGEST_TEXT = 100_000  # characters; the rest of a longer page is left out
LONGEST_FURNITURE = 500

_URL = r"(?:https?://|www\.|pic\.twitter\.com/)\S+"
_ONWARD = (
    r"(?:Continue|Keep) [Rr]eading|Read (?:[Mm]ore|MORE|[Oo]n|[Ff]ull|the (?:[Ff]ull|rest|whole|entire))"
    r"|(?:View|See) (?:the )?(?:[Ff]ull|[Ee]ntire)|Click here (?:to|for)|To read (?:this|the) "
    r"(?:full|rest|article)|Full (?:[Ss]tory|[Aa]rticle)"
)
# How a feed marks that it gives only the beginning.
_READ_ON = re.compile(rf"(?:^|(?<=[.!?…”\"\]]) ?)[\[(]?(?:(?:{_ONWARD})\b.{{0,150}}|(?i:read more|more)\W*)$")
_ELLIPSIS = re.compile(r" ?(?:[\[(](?:…|\.\.\.)[\])]|…|\.\.\.)$")
_FOOTER = re.compile(
    rf"(?:The post .{{1,300}} (?:appeared first|first appeared) on .{{1,100}}|(?<=[.!?]) \(?{_URL}"
    r"|\((?:Image |Photo )(?:credit|by)[^()]{0,200}\)|\((?:Additional r|R)eporting by [^()]{0,300}\)\.?)$"
)
# What the analysis doesn't know, or would see only as part of a paragraph.
_FURNITURE = re.compile(
    "|".join(
        (
            rf"(?:[\w #]{{1,30}}: ?)?{_URL}$",
            r"(?:points|# comments|comments|tags|topics|filed under|posted in|categories)(?::.{0,200})?$",
            r"(?:sponsored(?: content)?|share|loading|recommended stories|related (?:stories|articles|topics))\W*$",
            r"(?:article|story) continues (?:below|after)|scroll down for|skip (?:past|to) |after newsletter promo",
            r"©|(?:\(c\)|copyright) ?(?:©|\(c\)|\d{4})|.{0,120}\ball rights reserved\b",
            r"(?:image|media|photo) (?:source|caption|copyright)\b|via:",
            r".{0,400}(?:\b(?:photograph|photo|picture|image|credit): [^.]{2,80}|[/|] ?(?:getty images|afp|reuters)\)?"
            r"|\(ap photo[^)]*\))\.?$",
            r"(?:sign up|subscribe)\b.{0,150}\b(?:newsletters?|e-?mails?|inbox|podcast|channel)\b",
            r".{0,200}\b(?:(?:sign(?:ing)? up|subscrib(?:e|ing)) (?:for|to) our|like us on facebook"
            r"|we may (?:earn|receive) a|your browser does(?: not|n[’']t) support|please enable javascript)",
            r"this (?:article|story|post) (?:originally|first) appeared|thanks for reading\b",
            r"(?:additional )?(?:reporting|writing|editing) by ",
        )
    ),
    re.IGNORECASE,
)


def for_the_ear(paragraphs: Iterable[str]) -> list[str]:
    """Without footers, captions, credits, plugs, bare addresses and repeats."""
    kept: dict[str, None] = {}
    room = LONGEST_TEXT
    for paragraph in paragraphs:
        paragraph = _without(_FOOTER, paragraph[:room])
        if paragraph and not _is_boilerplate(paragraph):
            kept[paragraph] = None
            room -= len(paragraph)
    return list(kept)


def from_feed(paragraphs: Iterable[str]) -> tuple[list[str], bool]:
    """The same for an item's text, and whether the feed cut it short. A sentence that it cut in two is dropped."""
    given = list(filter(None, (_without(_FOOTER, paragraph) for paragraph in paragraphs)))
    trimmed = given[:-3] + [_without(_READ_ON, paragraph) for paragraph in given[-3:]]
    kept, cut = for_the_ear(trimmed), trimmed != given
    if len(kept) > 1 and len(kept[-1].split()) <= 4 and kept[-1][-1].isalnum():  # the outlet signs off
        kept.pop()
    if kept and (last := _without(_ELLIPSIS, kept[-1])) != kept[-1]:
        if last and not is_finished(last):
            last = last.removesuffix(split(last)[-1].text).rstrip() or ("" if len(kept) > 1 else f"{last}…")
        return kept[:-1] + [last] * bool(last), True
    return kept, cut


def _without(ending: re.Pattern[str], paragraph: str) -> str:
    found = ending.search(paragraph, max(0, len(paragraph) - LONGEST_FURNITURE))
    return paragraph[: found.start()].rstrip() if found else paragraph


def _is_boilerplate(paragraph: str) -> bool:
    if len(paragraph) > LONGEST_FURNITURE or paragraph.startswith(("“", '"')):
        return False
    return bool(_FURNITURE.match(paragraph)) or all(is_boilerplate(piece.text) for piece in split(paragraph))
