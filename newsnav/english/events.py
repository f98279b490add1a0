"""How English news shows that a sentence tells of something that just happened, or of what lies behind it."""

import re
from datetime import date, timedelta

from newsnav.english.reporting import WEEKDAY
from newsnav.english.requests.times import MONTHS, WEEKDAYS
from newsnav.language.analysis import Parsed

JUST_HAPPENED = re.compile(
    rf"(?<![Ll]ast ){WEEKDAY.pattern}|\b(?:today(?![’']s)|yesterday|overnight|last night|this (?:morning|week))\b"
)
_PAST_WEEKDAY = re.compile(rf"(?<![Ll]ast )(?<![Nn]ext )(?<!until ){WEEKDAY.pattern}")
_TODAY = re.compile(r"\b(?:today(?![’']s)|overnight|this morning|tonight)\b")
RELATIVE_DAY = re.compile(r"\b(?:today|yesterday|tomorrow|tonight|last night|this (?:morning|afternoon|evening))\b")
_DONE_ON = re.compile(rf"(?:ed|said|told) (?:on )?{WEEKDAY.pattern}|{WEEKDAY.pattern},? (?:\w+ed|said|told)\b")
_MONTH = "|".join(month.title() for month in MONTHS)
# Each pattern has the strength of its evidence: one of 2, or two of 1, surely make a sentence background.
_BACKGROUND = (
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
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
CAPTION = re.compile(r"\b[A-Z][a-z]+\.? \d\d?, 20\d\d(?:\.$|, (?:in|as|after|at)\b| photo)")  # as only a caption does
# These point to something said before, though the sentence can be understood alone.
CONTINUES = re.compile(
    r"^(?:\S+ ){1,5}(?:also|again|later|then|meanwhile)\b|^(?:Here|There|Such|Another|Other|Both|Instead|Still)\b|"
    r"^(?:Days|Weeks|Months|Hours) (?:later|earlier)|^The [a-z]+ (?:[a-z]+s|[a-z]+ed|was|is|came)\b"
)
_RUN_TOGETHER = re.compile(r"\b[A-Z]?[a-z]{4,}(?:The|[A-Z][a-z]{3,}) [A-Z]|\b[A-Z]{4,} [A-Z]{4,}\b")
_FINITE_BE = re.compile(r"\b(?:is|are|was|were|be|been)\b")


def is_whole(sentence: Parsed) -> bool:
    """It is written as one statement, unlike a caption run into the text, a fragment or a question."""
    text = sentence.spoken
    has_verb = any(frame.predicate != "be" for frame in sentence.frames) or bool(_FINITE_BE.search(text))
    is_closed = text.rstrip("”\"’')").endswith(".") and text.count("“") == text.count("”")
    return has_verb and is_closed and not text[0].islower() and "…" not in text and not _RUN_TOGETHER.search(text)


def day_named(text: str, published: date) -> date | None:
    """The latest day, up to that of publication, that the text gives for an event."""
    named = [WEEKDAYS.index(match[0].lower()) for match in _PAST_WEEKDAY.finditer(text)]
    days = [published - timedelta(days=(published.weekday() - weekday) % 7) for weekday in named]
    return published if _TODAY.search(text) else max(days, default=None)


def looks_ahead(text: str, published: date) -> bool:
    """Its only day is the one after publication, as in "the case comes before the court Tuesday"."""
    named = {WEEKDAYS.index(match[0].lower()) for match in _PAST_WEEKDAY.finditer(text)}
    return named == {(published.weekday() + 1) % 7} and not _DONE_ON.search(text)


def looks_back(text: str, year: int) -> int:
    """The evidence that a sentence written in `year` is background: 2 or more is sure."""
    evidence = sum(strength for strength, pattern in _BACKGROUND if pattern.search(text))
    return evidence + any(int(named) < year for named in _YEAR.findall(text))
