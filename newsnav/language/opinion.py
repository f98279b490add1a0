"""Tell opinion from reporting: by where its publisher filed it, or else by how it is written."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from newsnav.english.manner import HABITS
from newsnav.english.opinion_desks import is_labelled_opinion, is_opinion_desk
from newsnav.english.shapes import shape
from newsnav.language.linear import Features, LinearModel
from newsnav.language.splitter import RawSentence, quotations, tokens
from newsnav.paths import MODELS

FILE = "opinion.npz"
MOST_SENTENCES = 60
OPENING = 3  # sentences
CURT = 9  # words
HABIT = 0.3  # the most that the feature of a habit can be
FEWEST_SENTENCES = 6  # a shorter text is judged as a teaser
TEASER_LEAST = 1.4  # log odds; a teaser shows little, and a report that is called opinion loses its place in the news
ENOUGH_SENTENCES = 18  # up to here that demand falls to nothing
_QUOTATION = " _ "  # stands for quoted words, whose opinions are not the writer's
_ADDRESS = re.compile(r"\w+://(?P<host>[^./]*)[^/]*(?P<folders>[^?#]*/)?")


@cache
def _model() -> LinearModel:
    return LinearModel.load(MODELS / FILE)


def is_filed_as_opinion(url: str | None, labels: Iterable[str]) -> bool:
    """`labels` are its tags and its category. The last part of an address is made of the headline, so it is ignored."""
    address = _ADDRESS.match(url or "")
    places = [address["host"], *(address["folders"] or "").split("/")] if address else []
    return any(map(is_opinion_desk, (*places, *(part for label in labels for part in re.split("[/>]", label)))))


def reads_as_opinion(title: str | None, body: Sequence[RawSentence], model: LinearModel | None = None) -> bool:
    return is_labelled_opinion(title or "") or log_odds(title, body, model) > 0


def log_odds(title: str | None, body: Sequence[RawSentence], model: LinearModel | None = None) -> float:
    """That it is written as opinion."""
    least = TEASER_LEAST * min(1, max(0, (ENOUGH_SENTENCES - len(body)) / (ENOUGH_SENTENCES - FEWEST_SENTENCES)))
    return (model or _model()).log_odds(features(title, body)) - least


def features(title: str | None, body: Sequence[RawSentence]) -> Features:
    """The writer's own words, without names, which would teach the model a subject instead of a manner."""
    own = [_unquoted(sentence) for sentence in body[:MOST_SENTENCES]]
    sentences = [tokens(text) for text in own]
    shapes = [["^", *map(shape, sentence)] for sentence in sentences]
    words = [_without_names(sentence) for sentence in sentences]
    pairs = [f"{a} {b}" for sentence in shapes for a, b in pairwise(sentence)]
    every = [word for sentence in words for word in dict.fromkeys(sentence)]
    opening = [each for sentence in (*words[:OPENING], *shapes[:OPENING]) for each in sentence]
    if len(body) >= FEWEST_SENTENCES:
        return _block("word", every, 1) | _block("shapes", pairs, 1) | _block("opening", opening, 0.5) | _habits(own)
    headline = tokens((title or "").lower())
    return _block("teaser", [*every, *pairs], 1) | _block("headline", headline, 0.7) | {"is a teaser": 1}


def _habits(own: Sequence[str]) -> dict[str, float]:
    """The square roots of the shares of sentences that show each habit. Few labels cannot teach these word by word."""
    counts = {name: sum(bool(habit.search(text)) for text in own) for name, habit in HABITS.items()}
    counts["quotes"] = sum(_QUOTATION in text for text in own)
    counts["is curt"] = sum(text.count(" ") < CURT and _QUOTATION not in text for text in own)
    return {name: HABIT * math.sqrt(count / (len(own) + OPENING)) for name, count in counts.items()}


def _block(kind: str, found: Sequence[str], length: float) -> dict[str, float]:
    """The square roots of the counts, as a vector of this length."""
    return {f"{kind} {name}": length * math.sqrt(count / len(found)) for name, count in Counter(found).items()}


def _without_names(sentence: Sequence[str]) -> list[str]:
    return [token.lower() for n, token in enumerate(sentence) if n == 0 or len(token) == 1 or not token[0].isupper()]


def _unquoted(sentence: RawSentence) -> str:
    text = sentence.text
    for span in reversed(quotations(text, sentence.in_quote)):
        text = text[: span.start] + _QUOTATION + text[span.stop :]
    return text
