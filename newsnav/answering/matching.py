"""The paper's flexible matching of predicate-argument frames: exactly, then partly, then by words."""

from collections.abc import Sequence
from typing import NamedTuple

from newsnav.english.questions import ASKING
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.records import Sentence
from newsnav.index.statistics import Kind, Statistics
from newsnav.language.analysis import Frame

RELATED = 0.3  # relatedness from which one word can stand in for another


class Element(NamedTuple):
    kind: Kind
    word: str
    role: str
    significance: float


class Match(NamedTuple):
    exact: bool = False  # one frame has every element, each in its role
    partial: float = 0  # significance that is left once the least significant elements are dropped to make a match
    related: float = 0  # significance that one frame holds, if related words count in proportion
    words: float = 0  # significance that the sentence holds anywhere
    fills: bool = False  # a matching frame has the role that is asked for


class Pattern:
    """Frames to look for in the sentences of one domain. Significance is given as a share of the whole."""

    def __init__(self, frames: Sequence[Frame], statistics: Statistics, category: str | None) -> None:
        self._statistics, self._category = statistics, category
        self._frames = [(elements, _asked(frame)) for frame in frames if (elements := self._elements(frame))]

    def match(self, sentence: Sentence) -> Match:
        """The best of each measure over all pairs of frames."""
        matches = [Match()]
        for elements, asked in self._frames:
            matches.append(Match(words=sum(e.significance for e in elements if e.word in sentence.parsed.words)))
            matches += (self._compare(elements, asked, frame) for frame in sentence.parsed.frames)
        return Match(*map(max, zip(*matches, strict=True)))

    def _elements(self, frame: Frame) -> list[Element]:
        """The most significant first."""
        parts: list[tuple[Kind, str, str]] = [("predicate", frame.predicate, "")]
        parts += (("argument", argument.head, argument.role) for argument in frame.arguments)
        parts = [part for part in parts if part[1] not in FUNCTION_WORDS]
        weights = [self._statistics.significance(kind, word, self._category) for kind, word, _ in parts]
        elements = (Element(*part, weight / sum(weights)) for part, weight in zip(parts, weights, strict=True))
        return sorted(elements, key=lambda element: -element.significance)

    def _compare(self, elements: list[Element], asked: str | None, frame: Frame) -> Match:
        rivals = [_counterparts(element, frame) for element in elements]
        held = [element.word in words for element, words in zip(elements, rivals, strict=True)]
        if not any(held):
            return Match()
        kept = elements[: [*held, False].index(False)]
        related = sum(e.significance * self._nearest(e, words) for e, words in zip(elements, rivals, strict=True))
        fills = related > 0.5 and any(argument.role == asked for argument in frame.arguments)
        return Match(all(held), sum(element.significance for element in kept), related, 0, fills)

    def _nearest(self, element: Element, words: list[str]) -> float:
        if element.word in words:
            return 1
        scores = (self._statistics.relatedness(element.kind, element.word, word, self._category) for word in words)
        return max((score for score in scores if score >= RELATED), default=0)


def _counterparts(element: Element, frame: Frame) -> list[str]:
    if element.kind == "predicate":
        words = [frame.predicate]
    else:
        words = [argument.head for argument in frame.arguments if argument.role == element.role]
    return [word for word in words if word not in FUNCTION_WORDS]


def _asked(frame: Frame) -> str | None:
    """The role of the question's "who" or "how many people"."""
    return next((a.role for a in frame.arguments if not ASKING.isdisjoint(a.text.lower().split()[:2])), None)
