"""Cleaning for the ear. Only whole paragraphs and their ends go, so what stays is still the publisher's wording."""

import re
from collections.abc import Iterable

LONGEST_TEXT = 100_000  # characters; the rest of a longer page is left out

_URL = r"(?:https?://|www\.|pic\.twitter\.com/)\S+"
_ONWARD = (
    r"(?:continue|keep) reading|read (?:more|on|the (?:full|rest|whole|entire)|full)|(?:view|see) (?:the )?(?:full|entire)"
    r"|click here (?:to|for)|full (?:story|article)"
)
# How a feed marks that it gives only the beginning.
_READ_ON = re.compile(rf"(?:^|(?<=[.!?…”\"\]]) ?)[\[(]?(?:(?i:{_ONWARD})\b[^.!?]{{0,120}}|More)[\W]*$")
_ELLIPSIS = re.compile(r" ?(?:[\[(](?:…|\.\.\.)[\])]|…|\.\.\.)$")
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\b(?:Mrs|Gov|Sen|Rep|Gen|Col|Rev))[.!?][”’\"')]*(?= [A-Z“‘\"])"
)
_FOOTER = re.compile(
    rf" ?(?:The post .{{1,300}} (?:appeared first|first appeared) on .{{1,100}}|(?<=[.!?]) \(?{_URL}"
    r"|\((?:Image |Photo )(?:credit|by)[^()]{0,200}\)|\((?:Additional r|R)eporting by [^()]{0,300}\)\.?)$"
)
_FURNITURE = re.compile(
    "|".join(
        (
            rf"(?:[\w #]{{1,30}}: ?)?{_URL}$",
            r"(?:points|# comments|comments|tags|topics|filed under|posted in|categories)(?::.{0,200})?$",
            r"(?:advertisement|sponsored(?: content)?|share(?: this.{0,20})?|loading|recommended stories)\W*$",
            r"(?:article|story) continues (?:below|after)|scroll down for|skip (?:past|to) |after newsletter promotion",
            r"(?:©|\(c\) \d|copyright (?:©|\(c\)|\d{4}))|.{0,120}\ball rights reserved\b",
            r"\(?(?:photo(?:graph)?|image|picture|illustration|video|media|file photo)s?"
            r"(?: (?:credit|source|caption|copyright))?(?: ?[:|]| by | courtesy )",
            r"(?:image|media|photo) (?:source|caption|copyright)\b|(?:credit|source|via|caption)s?:",
            r".{0,400}(?:\b(?:photograph|photo|picture|image|credit): [^.]{2,80}|[/(|] ?(?:getty(?: images)?|afp|ap"
            r"|reuters|epa|pa|shutterstock|alamy)\)?|via getty images\)?|\(ap photo[^)]*\))\.?$",
            r"(?:related(?: \w+)?|read (?:more|next|also)|also (?:read|see)|see (?:also|more)|more(?: on this)?|watch"
            r"|listen|don[’']t miss|recommended|up next) ?[:|]",
            r"(?:sign up|subscribe|register)\b.{0,150}\b(?:newsletters?|e-?mails?|inbox|here|now|today|free|podcast"
            r"|channel|access|updates|briefing)\b",
            r".{0,200}\b(?:(?:sign(?:ing)? up|subscrib(?:e|ing)) (?:for|to) our|(?:to|in) your inbox|follow us on"
            r"|like us on facebook|download (?:our|the \w+(?: news)?) app\b|we may (?:earn|receive) a"
            r"|your browser does(?: not|n[’']t) support|(?:please )enable (?:javascript|cookies))",
            r"follow .{1,60} on (?:twitter|x|facebook|instagram|bluesky|threads|tiktok)\b",
            r"this (?:article|story|post) (?:was )?(?:originally|first) (?:appeared|published)",
            r"(?:additional )?(?:reporting|writing|editing) by |.{0,200} contributed (?:to this (?:report|story|article)"
            r"|reporting)\b[^.]*\.?$",
            r"thanks for reading\b|\W*$",
        )
    ),
    re.IGNORECASE,
)
_BYLINE = re.compile(r"(?:By|BY)(?: (?:[A-Z][\w.’'-]*,?|and)){2,10}$")
_LONGEST_FURNITURE = 500


def for_the_ear(paragraphs: Iterable[str]) -> list[str]:
    """Without footers, captions, credits, plugs, bare addresses and repeats."""
    kept: dict[str, None] = {}
    room = LONGEST_TEXT
    for paragraph in paragraphs:
        paragraph = _without(_FOOTER, paragraph)
        if not _is_furniture(paragraph) and (room := room - len(paragraph)) >= 0:
            kept[paragraph] = None
    return list(kept)


def from_feed(paragraphs: Iterable[str]) -> tuple[list[str], bool]:
    """The same for an item's text, and whether the feed cut it short. A sentence that it cut in two is dropped."""
    given = list(paragraphs)
    trimmed = [_without(_READ_ON, _without(_FOOTER, paragraph)) for paragraph in given]
    cut = any(_without(_READ_ON, paragraph) != paragraph for paragraph in given[-3:])
    kept = for_the_ear(trimmed)
    if kept and (last := _without(_ELLIPSIS, kept[-1])) != kept[-1]:
        cut = True
        kept.pop()
        if ends := [end.end() for end in _SENTENCE_END.finditer(f"{last} A")]:
            kept.append(last[: ends[-1]])
        elif not kept:
            kept.append(f"{last}…")
    return kept, cut


def first_sentence(text: str) -> str:
    """A headline for an article that has none."""
    opening = " ".join(text.strip()[:1000].splitlines()[0].split())
    end = _SENTENCE_END.search(opening)
    sentence = opening[: end.end()] if end else opening
    return sentence if len(sentence) <= 400 else sentence[:400].rsplit(" ", 1)[0]


def _without(ending: re.Pattern[str], paragraph: str) -> str:
    found = ending.search(paragraph, max(0, len(paragraph) - _LONGEST_FURNITURE))
    return paragraph[: found.start()].rstrip() if found else paragraph


def _is_furniture(paragraph: str) -> bool:
    if len(paragraph) > _LONGEST_FURNITURE or paragraph.startswith(("“", '"')):
        return False
    return bool(_FURNITURE.match(paragraph) or _BYLINE.match(paragraph))
