"""The wordings by which a sentence explains a word, as opposed to using it."""

import re
from collections.abc import Iterator

from newsnav.english.words import FUNCTION_WORDS

_TERM = r"(?P<term>[\w-]+(?: [\w-]+){0,2})"
_CLOSE = r"[,.]?[”\"’']?,?"
_ASIDE = r"(?: ?[,—–(] ?| -+ | )"
_CUE = re.compile(
    r"known as|called|defined as|\bterms?\b|refers? to|\bmean(?:s|ing)\b|, or |\b(?:is|are) |[”\"],? ?(?:[—–(]|or )|[,(—–] ?an? |occurs? when"
)
_CLASSES = "term|type|form|kind|process|practice|method|technique|condition|procedure|measure|drug|disease|device"
_TERM_FIRST = [
    re.compile(pattern)
    for pattern in (
        rf"{_CLOSE}{_ASIDE}(?:which )?(?:is |are )?(?:\w+ly )?defined as \S+ \S+ \S",
        rf"{_CLOSE}{_ASIDE}(?:which )?(?:is )?an? (?:\w+ )?(?:{_CLASSES}) (?:for|of|used|in which|where|by which|meaning|that \w+s) ",
    )
]
_QUOTED = re.compile(
    rf"[“\"‘]{_TERM},?[”\"’],? ?(?:(?:which )?(?:means|meaning) (?!something|a very)|or [a-z]|[—–(] ?(?:an?|when) (?!word|phrase))"
)
_BRACKETED = re.compile(r"\b(?P<term>[a-z]{6,}) \((?:an?|i\.e\.,?|meaning) [a-z]+ [a-z ,-]{8,}\)")
_GLOSSED = re.compile(
    r"\b(?P<term>[a-z]{7,}), or (?:an? )?(?!even|other|more|less|just|at|perhaps)[a-z]+(?: [a-z]+){1,5}[,.]"
)
# These explain only a noun that stands alone as the subject: "A furlough is an unpaid leave that…".
_SUBJECT = re.compile(
    rf"(?:An? )?[“\"]?{_TERM}[”\"]? (?:refers to|is when|occurs? when|happens when|"
    r"is an? (?:[a-z-]+ ){0,2}[a-z-]+(?<!ed)(?<!ing) (?:that|who|which|in which|where|used|caused by|made of)) "
)
_TERM_LAST = re.compile(
    r"\w(?:,| [—–-]+| \(|[—–]) ?(?:an? \w+ |which is |what is |what[’']s )?(?:also |commonly |often |sometimes |otherwise )?"
    rf"(?:known as|(?<!, )called|termed|referred to as) (?:an? |the )?[“\"‘]?(?=[a-z]){_TERM}(?=[”\"’]?(?:[,.)]| ?[—–]))"
)
_LAST_WORDS = re.compile(r"[\w-]+(?: [\w-]+){0,2}$")


def explained(text: str) -> Iterator[str]:
    """The terms that the sentence explains."""
    if not _CUE.search(text):
        return
    for pattern in _TERM_FIRST:
        for match in pattern.finditer(text):
            if last := _LAST_WORDS.search(text[max(0, match.start() - 60) : match.start()]):
                yield from _endings(last[0].split())
    for found in (
        _SUBJECT.match(text),
        *(m for p in (_TERM_LAST, _QUOTED, _BRACKETED, _GLOSSED) for m in p.finditer(text)),
    ):
        if found and FUNCTION_WORDS.isdisjoint(found["term"].lower().split()):
            yield found["term"]


def _endings(words: list[str]) -> Iterator[str]:
    """Where the term begins is unknown, so each length is offered."""
    for length in range(1, len(words) + 1):
        if words[-1].lower() in FUNCTION_WORDS:
            return
        yield " ".join(words[-length:])
