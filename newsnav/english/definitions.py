"""The wordings by which a sentence explains a word, as opposed to using it.

A wrong explanation is worse than none, so wordings that often mean something else, such as "X, or Y", are left out.
"""

import re
from collections.abc import Iterator

from newsnav.english.words import FUNCTION_WORDS

_TERM = r"(?P<term>[\w-]+(?: [\w-]+){0,2})"
_ASIDE = r"[,.]?[”\"’']?,?(?: ?[,—–(] ?| -+ |(?<=[”\"’']) | (?=which |is |are |defined ))(?:which )?(?:is |are )?"
CLASSES = "(?:term|type|form|kind|process|practice|method|technique|condition|procedure|drug|disease|device)"
# Kinds of thing, which no comment on an event is called: "a move" and "a sign" are absent.
THINGS = (
    "(?:drug|medication|medicine|treatment|therapy|steroid|antiviral|antibiotic|painkiller|opioid|hormone|protein|"
    "enzyme|virus|bacterium|parasite|fungus|disease|illness|infection|disorder|syndrome|cancer|chemical|compound|"
    "substance|gas|metal|mineral|toxin|poison|agent|pesticide|herbicide|weedkiller|fertili[sz]er|explosive|fuel|"
    "material|plant|crop|grain|fruit|herb|tree|weed|insect|bird|fish|mammal|rodent|species|dish|drink|device|machine|"
    "instrument|weapon|missile|software|technology|currency|cryptocurrency|tax|visa|doctrine|technique)"
)
_A_THING = (
    rf"an? (?:(?:[a-z][\w-]+ ){{1,3}}{THINGS}(?=[,.)]| ?[—–])|"
    rf"(?:[a-z][\w-]+ ){{0,3}}{THINGS} (?:that|which|used|found|made|known|caused|spread|\w+ly \w+ed)\b)"
)
# Most sentences have none of these, and are spared the patterns below.
_CUE = re.compile(
    rf"known as|called|termed|defined as|refer|mean|is an? |s when|\(an? |[”\"],? ?[—–(]|"
    rf"{CLASSES} |{THINGS}\b|is used"
)
_AFTER_THE_TERM = re.compile(
    rf"{_ASIDE}(?:(?:\w+ly )?defined as \S+ \S+ \S|"
    rf"an? (?:\w+ )?{CLASSES} (?:for|of|used|in which|where|by which|meaning|that \w+s) |"
    rf"{_A_THING}|(?<=which is )used (?:to treat|to make|as an?) )"
)
_LAST_WORDS = re.compile(r"[\w-]+(?: [\w-]+){0,2}$")
_WITH_THE_TERM = [
    re.compile(pattern)
    for pattern in (
        # Deflation occurs when prices fall.
        rf"^(?:An? )?[“\"]?{_TERM}[”\"]? (?:refers to|is when|occurs when|happens when) ",
        # A furlough is an unpaid leave that keeps a job open.
        r"^(?:An? (?=[a-z])|(?=[\w-]+ is))(?P<term>[\w-]+(?: [a-z-]+)?) is an? (?:[a-z-]+ ){0,2}[a-z-]+(?<!ed)(?<!ing) "
        r"(?:that|who|which|in which|where|used|caused by|made of) ",
        # Ketamine is a powerful painkiller.
        rf"^(?P<term>[\w-]+) is {_A_THING}",
        # muscle weakness, known as deconditioning,
        r"\w(?:,| [—–-]+| \(|[—–]) ?(?:an? \w+ |which is |what is |what[’']s )?(?:also |\w+ly |often |sometimes )?"
        r"(?:known as|(?<!, )called|termed|referred to as) (?:an? |the )?[“\"‘]?(?=[a-z])"
        rf"{_TERM}(?=[”\"’]?(?:[,.)]| ?[—–]))",
        # a "jungle primary," meaning that all candidates are on one ballot
        rf"[“\"‘]{_TERM},?[”\"’],? (?:which )?(?:means|meaning) (?!something|a very)",
        # a "shadow fleet" — a group of old tankers
        rf"[“\"‘]{_TERM}[”\"’] ?[—–(] ?(?:an?|when) (?!word|phrase|violation|claim|charge|reference)",
        # a moratorium (a legal delay of payment)
        r"\b(?P<term>[a-z]{6,}) \((?:an?|meaning) [a-z]+ [a-z ,-]{8,}\)",
    )
]


def explained(text: str) -> Iterator[str]:
    """The terms that the sentence explains."""
    if not _CUE.search(text):
        return
    for match in _AFTER_THE_TERM.finditer(text):
        if last := _LAST_WORDS.search(text[max(0, match.start() - 60) : match.start()]):
            yield from _endings(last[0].split())
    for pattern in _WITH_THE_TERM:
        terms = (match["term"] for match in pattern.finditer(text))
        yield from (term for term in terms if FUNCTION_WORDS.isdisjoint(term.lower().split()))


def _endings(words: list[str]) -> Iterator[str]:
    """Where the term begins is unknown, so it is offered at each length that has no function word."""
    for length in range(1, len(words) + 1):
        if words[-length].lower() in FUNCTION_WORDS:
            return
        yield " ".join(words[-length:])
