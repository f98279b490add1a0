"""Acronyms, and the words that a sentence gives for them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from newsnav.english.vocabulary import vocabulary

ACRONYM = re.compile(r"\b(?:[A-Z]\.){2,6}|\b[A-Z][A-Z&]{1,6}(?=s?\b)")
_LINKS = vocabulary("of for and the on in to & de")  # an acronym may leave these out
_SHORT = r"(?P<short>(?:[A-Z]\.){2,6}|[A-Z][A-Za-z&]{1,7}?)s?"
_CALLED = r"(?:(?:also |better |commonly |widely )?(?:known as|called)|or)(?: the)?"
_AFTER = re.compile(
    rf" (?:[(\[] ?(?:{_CALLED} )?|(?:(?<=,.)|[—–-]+ )(?:{_CALLED}) )[“\"]?{_SHORT}(?=[”\"]? ?[)\],.;—–])"
)
_BEFORE = re.compile(
    rf"\b{_SHORT}(?: \(|,? (?:which )?(?:stands for|(?:is )?short for) |, (?:or |the ))(?:the )?[“\"]?"
)
_WORD = re.compile(r"[^\W\d_][\w’']*|&")
_TITLE = re.compile(r"[A-Z][a-z]+(?:[ -](?:(?:of|for|and|on|&) (?:the )?)?[A-Z][a-z]+)+")
_BODY = re.compile(r"(?:The )?(?:(?:Department|Ministry|Office) (?:of|for) )?")


class Expansion(NamedTuple):
    acronym: str  # in capitals, without full stops
    words: str  # as written


def letters(acronym: str) -> str:
    return "".join(filter(str.isalpha, acronym)).upper()


def stated(text: str) -> Iterator[Expansion]:
    """Those that the text spells out: "World Health Organization (WHO)", "PPE, or personal protective equipment"."""
    for match in _AFTER.finditer(text):
        words = list(_WORD.finditer(text, 0, match.start()))[-10:]
        spans = (text[word.start() : words[-1].end()] for word in reversed(words))
        yield from _first_fitting(match["short"], spans)
    for match in _BEFORE.finditer(text):
        if match["short"].isupper():
            words = list(_WORD.finditer(text, match.end()))[:10]
            yield from _first_fitting(match["short"], (text[match.end() : word.end()] for word in words))


def implied(text: str) -> Iterator[Expansion]:
    """The initials of each capitalised name, which may or may not be in use as an acronym."""
    for name in _TITLE.findall(text):
        name = name.removeprefix("The ")
        for part in {name, _BODY.sub("", name, count=1)}:
            words = _WORD.findall(part)
            main = "".join(word[0] for word in words if word not in _LINKS)
            spellings = {main, "".join(word[0] for word in words).upper()}
            if len(words) > 4 and words[-2] == "and":  # the CDC leaves out "and Prevention"
                spellings.add(main[:-1])
            yield from (Expansion(short, name) for short in spellings if 1 < len(short) < 7)


def _first_fitting(short: str, spans: Iterator[str]) -> Iterator[Expansion]:
    """Initials alone are the best fit. Failing that, letters inside words count, as in "Voice of America News"."""
    candidates = [(span, _WORD.findall(span)) for span in spans]
    wanted = letters(short).lower()
    for loose in (False, True) if short.isupper() else (False,):
        for span, words in candidates:
            if len(words) > 1 and words[0] not in _LINKS and words[-1] not in _LINKS and _spells(wanted, words, loose):
                yield Expansion(wanted.upper(), span)
                return


def _spells(wanted: str, words: list[str], loose: bool) -> bool:
    if not words:
        return not wanted
    word, rest = words[0].lower(), words[1:]
    if not wanted:
        return len(rest) == 1 and word == "and" and rest[0].istitle()
    if word in _LINKS and _spells(wanted, rest, loose):
        return True
    taken = range(1, 4 if loose else 2)
    inside = (n for n in taken if n <= len(wanted) and re.match(".*".join(wanted[:n]), word))
    return any(_spells(wanted[n:], rest, loose) for n in inside)
