"""Signs that an English sentence, though it can be understood alone, was written to follow another."""

import re
from collections.abc import Container
from functools import lru_cache

from newsnav.english.reporting import unquoted
from newsnav.english.vocabulary import vocabulary
from newsnav.language.analysis import Parsed

_TIMES = r"(?:years?|months?|weeks?|weekend|days|season|summer|winter|spring|autumn|fall|morning|afternoon|evening)"
_POINTER = re.compile(
    r"^(?:He|She|They|His|Her|Their|Its|This(?! [a-z]+ )|That|Other|Others|Another|Both|Here|Now|Then|Instead)\b|"
    r"^Even (?!though|if|as|for|before|with)|"
    r"^It(?:['’]s| (?:\w+ ){1,2})(?!.*\b(?:to|whether|that \w+ \w+)\b)|"
    r"^(?:\S+ ){1,5}(?:also|again|later|then|meanwhile|instead|at first|too|likewise|added that)\b|"
    r"\b(?:on the other hand|of course|however|by contrast|for (?:example|instance)|the (?:latter|former)\b(?! \w))|"
    rf"\b(?:[Tt]hese|[Tt]hose|[Ss]uch) (?!(?:who|with|in|of|as|that|an?|{_TIMES})\b|\w+(?:ing|ed)\b)[a-z]+|"
    rf"(?:^|\b(?:of|in|on|to|for|from|with|by|at) )[Tt]h(?:is|at) (?!(?:{_TIMES}|country|pandemic|point|time)\b)[a-z]+|"
    r"^(?:\w+ ){0,4}(?i:one|some|none|all|each|two|three) of (?:them|the [a-z]+s\.)|"
    r"(?<!\bis)(?<!\bare)(?<!\bout) there(?:[.,]| by\b)"
)
_FOLLOWING = re.compile(r"(?:Later|Earlier|Soon after|In (?:both|either|each) \w+|(?:\w+ ){1,2}th(?:at|is)),")
_DEFINITE = re.compile(r"[Tt]he (?:[a-z$\d][\w$.,-]* ){0,3}[a-z-]+(?:['’]s .*)?")
_NARROWED = re.compile(r" (?:of|in|on|for|to|at|from|who|that|which|by|against|over|between|behind) (?![A-Z][a-z]+day)")
_DESCRIBED = re.compile(r" (?:that|who|of|[a-z]+ing) |, [A-Z]")  # what may follow it and say which is meant
_POSSESSOR = re.compile(r"[Tt]he ([a-z]+)['’]s ")
_PRONOUN = re.compile(r"(?:But |And )?(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b")
_NAME = re.compile(r"(?:([A-Z][\w-]+)\S* )+")  # the group holds its last word
# These need no introduction.
ONLY_ONE = vocabulary(
    "president government administration economy pandemic coronavirus virus country nation world police army "
    "military public weather minister state city pope king queen"
)


def follows_on(text: str) -> bool:
    """It opens by placing itself after, before or because of something that it does not give."""
    return bool(_FOLLOWING.match(text))


@lru_cache(4096)
def points_back(text: str) -> bool:
    """It has a word such as "these", "instead" or "also" for something that the sentence itself does not give."""
    return bool(_POINTER.search(unquoted(text).strip()))


def presupposes(sentence: Parsed, known: Container[str]) -> bool:
    """Its subject is "the vote" or "the company", and no vote or company is among the `known` lemmas.

    A name that was put for "he" or "she" comes with no word on who that is, so it must be known too.
    """
    if _PRONOUN.match(sentence.text) and (name := _NAME.match(sentence.spoken)):
        return name[1].lower() not in known
    for argument in (argument for frame in sentence.frames for argument in frame.arguments):
        text = argument.text
        if sentence.spoken.lower().startswith(text.lower()) and _DEFINITE.fullmatch(text):
            noun = owner[1] if (owner := _POSSESSOR.match(text)) else argument.head
            is_explained = _NARROWED.search(text) or _DESCRIBED.match(sentence.spoken, len(text))
            return not (is_explained or noun in known or noun in ONLY_ONE)
    return False
