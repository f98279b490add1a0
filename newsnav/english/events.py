"""How English news shows that a sentence tells of something that just happened, or of what lies behind it."""

import re

from newsnav.english.reporting import WEEKDAY

JUST_HAPPENED = re.compile(
    rf"(?<![Ll]ast ){WEEKDAY.pattern}|\b(?:today|yesterday|overnight|last night|this (?:morning|week))\b"
)
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
# Each pattern has the strength of its evidence: one of 2, or two of 1, make a sentence background.
BACKGROUND = (
    (
        2,
        re.compile(
            r"\b(?:(?:comes?|came) (?:\w+ ){0,4}(?:after|amid)|follow(?:s|ed) (?:an?|the|\w+ of)|in the wake of)\b"
        ),
    ),
    (
        2,
        re.compile(
            r"\b(?:stem(?:s|med) from|dates? back|arose (?:after|from)|"
            r"(?:began|started|erupted) (?:in|after|when|last))\b"
        ),
    ),
    (
        2,
        re.compile(
            r"\b(?:[Ll]ast (?:week|month|year|spring|summer|fall|autumn|winter)|[Ee]arlier this (?:week|month|year))\b"
        ),
    ),
    (1, re.compile(r"\b(?:(?:days|weeks|months|years?|decades?) (?:ago|earlier)|previously|originally|initially)\b")),
    (1, re.compile(rf"\b(?:[Ii]n|[Ss]ince|[Oo]n|last) (?:early |late |mid-)?(?:{_MONTH}|(?:19|20)\d\d)\b")),
    (1, re.compile(r"\bhad (?:been |\w+ly )?\w+(?:ed|en)\b|\b(?:has|have) (?:long|been \w+ing)\b")),
    (
        1,
        re.compile(
            r"\b(?:was|were) (?:first )?(?:convicted|sentenced|arrested|charged|founded|elected|passed|introduced)\b"
        ),
    ),
)
YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def is_whole(text: str) -> bool:
    """It is written as one statement, unlike a caption run into the text, a fragment or a question."""
    closed = text.rstrip("”\"’')")[-1:] == "." and text.count("“") == text.count("”")
    return (
        closed
        and not text[0].islower()
        and "…" not in text
        and not re.search(r"\b[A-Z]?[a-z]{4,}[A-Z][a-z]{3}", text[8:])
    )
