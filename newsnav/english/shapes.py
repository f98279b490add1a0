"""The shape of an English word, by which a model sees that two sentences on different subjects are built alike."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from newsnav.english.requests.times import MONTHS, WEEKDAYS
from newsnav.english.vocabulary import vocabulary

_PAST = "~ed"
_KEPT = vocabulary(
    "a an the this that our your my his her its their we you i he she it they us him them is are has have will would "
    "can may be been not of in on at to for from by with about as during after before near outside and or but if who"
)
_IRREGULAR_PAST = vocabulary(
    "said told was were had did took began wrote made came went gave won found saw became sank fell rose struck broke "
    "held met lost sent sold bought paid ran fled shot spoke stood threw flew drove led kept brought caught fought "
    "built chose grew knew drew swept blew woke got sought spent stole tore withdrew"
)
_MONTHS = {*MONTHS, *vocabulary("jan feb aug sept oct nov dec")}


def is_past(shapes: Sequence[str]) -> bool:
    """It has a past verb, other than in "is pictured" or "the closed shop"."""
    return any(this == _PAST and before not in ("is", "are", "a", "the") for before, this in pairwise(shapes))


@lru_cache(50_000)
def shape(token: str) -> str:
    lower = token.lower()
    if token[0].isdigit():
        return "0" * min(len(token), 4) if len(token) > 2 else "0"
    if token[0].isupper() and (lower in _MONTHS or lower in WEEKDAYS):
        return "Month" if lower in _MONTHS else "Day"
    if lower in _KEPT or not token[0].isalpha():
        return lower
    if token[0].isupper():
        return "XX" if token.isupper() and len(token) > 1 else "Xx"
    if lower in _IRREGULAR_PAST or lower.endswith("ed"):
        return _PAST
    return "says" if lower == "says" else next((f"~{end}" for end in ("ing", "ly", "s") if lower.endswith(end)), "~")
