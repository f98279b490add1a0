"""Make a sentence fit to be heard alone, or know that it is not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from newsnav.language.splitter import vocabulary
from newsnav.language.syntax import Word

_LINK = re.compile(
    r"(?:(?:But|And)(?! for\b| yet\b| so\b),?|(?:However|Meanwhile|Still|Yet|Also|Moreover|Furthermore|In addition),) "
    r"(?=\S+ \S+ \S)"
)
GENDER = {"he": "m", "him": "m", "his": "m", "she": "f", "her": "f"}
_PLURAL = vocabulary("they them their")
_POINTERS = vocabulary("it its this that these those such both neither others another instead then so")
_IDIOMS = {("so", "far"), *(("this", span) for span in ("year", "month", "week", "season", "summer", "winter"))}


@dataclass(frozen=True)
class Reading:
    """A sentence's words, and which of them are the reporter's own."""

    text: str
    words: Sequence[Word]
    quoted: Sequence[range]

    @cached_property
    def own(self) -> list[Word]:
        quoted = set().union(*self.quoted)
        return [word for word in self.words if word.start not in quoted]


def without_link(text: str) -> str:
    """ "But the vote failed" becomes "The vote failed"."""
    if not (link := _LINK.match(text)):
        return text
    rest = text[link.end() :]
    return rest if rest[1].isupper() else rest[0].upper() + rest[1:]  # an iPhone keeps its small letter


def is_dangling(reading: Reading, named: Word | None) -> bool:
    """It leans on an earlier sentence. `named` is a pronoun that is spoken as a name."""
    own = [word for word in reading.own if word.dep != "punct"]
    if not own:
        return True  # a quotation with no speaker
    first = next(word for word in reading.words if word.dep != "punct")
    if _points_back(first):
        return True
    person = things = False  # what a pronoun could stand for so far
    for word in own:
        lower = word.text.lower()
        if lower in GENDER and not (person or word is named or _looks_ahead(word)):
            return True
        if lower in _PLURAL and not things:
            return True
        person = person or word is named or word.tag == "NNP" or (word.tag == "NN" and word.dep.startswith("nsubj"))
        things = things or word.tag in ("NNS", "NNPS", "NNP")
    return False


def _looks_ahead(pronoun: Word) -> bool:
    """As in "In her speech, Lopez promised"."""
    phrase = pronoun.head.head if pronoun.dep == "poss" and pronoun.head else None
    verb = phrase.head if phrase and phrase.text in ("In", "During", "Despite", "On", "For", "With") else None
    subject = verb.child("nsubj") if verb else None
    return subject is not None and subject.entity == "PERSON"


def _points_back(first: Word) -> bool:
    lower, head = first.text.lower(), first.head
    if lower == "it" and head and head.lemma in ("be", "seem", "appear") and head.child("ccomp", "xcomp"):
        return False  # "It is unclear whether"
    if head and (lower, head.lemma) in _IDIOMS:
        return False
    if first.dep == "prep" and (thing := first.child("pobj", "pcomp")) and thing.text in ("that", "this", "then"):
        return True  # "Before that"
    return lower in _POINTERS and first.entity not in ("DATE", "TIME") and first.dep != "preconj"
