"""Whether a sentence states a consequence of the news, or a step that is still ahead."""

from functools import cache, lru_cache
from itertools import combinations, pairwise

from newsnav.english.implications import consequence, families, looks_back, next_step
from newsnav.english.reporting import unquoted
from newsnav.english.shapes import shape
from newsnav.language.linear import Features, LinearModel
from newsnav.language.splitter import tokens
from newsnav.paths import MODELS

CONSEQUENCE, NEXT_STEP = "consequence", "next step"
FILES = {CONSEQUENCE: "consequences.npz", NEXT_STEP: "next_steps.npz"}
WORDINGS = {CONSEQUENCE: consequence, NEXT_STEP: next_step}
WORD, FAMILY = 0.15, 0.5  # the values of the two kinds of feature
STEM = 6  # letters
PER_WORDING = 0.5  # log odds for each point of evidence from the wordings that are known to mark it


@cache
def _model(kind: str) -> LinearModel:
    return LinearModel.load(MODELS / FILES[kind])


def features(text: str) -> Features:
    """The reporter's own words, their families, and pairs of each. Names and numbers count by their shape."""
    found = tokens(unquoted(text))
    words = [word.lower()[:STEM] if word.islower() or not n else shape(word) for n, word in enumerate(found)]
    names = [*words, *map(" ".join, pairwise(["^", *words]))]
    kinds = [f"<{name}>" for name in families(unquoted(text))]
    return dict.fromkeys(names, WORD) | dict.fromkeys([*kinds, *map(" ".join, combinations(kinds, 2))], FAMILY)


@lru_cache(4096)
def log_odds(kind: str, text: str) -> float:
    """`kind` is CONSEQUENCE or NEXT_STEP."""
    if looks_back(text):
        return float("-inf")
    return _model(kind).log_odds(features(text)) + PER_WORDING * WORDINGS[kind](text)
