"""How a sentence bears on its article's news: it says why that matters, what led to it, or what comes next."""

import math
from collections.abc import Set
from functools import cache
from typing import Literal

from newsnav.english.claims import SPEECH
from newsnav.english.events import JUST_HAPPENED, is_whole, looks_back
from newsnav.english.implications import families
from newsnav.english.pointing import presupposes
from newsnav.english.reporting import quoted_share, unquoted
from newsnav.language import implications
from newsnav.language.analysis import Parsed
from newsnav.language.linear import Features, LinearModel
from newsnav.paths import MODELS

Bearing = Literal["significance", "background", "outlook"]
BEARINGS: tuple[Bearing, ...] = ("significance", "background", "outlook")
MOST_ODDS = 4.0  # of the models that read only the sentence, either way
WORD, FAMILY = 0.25, 0.6  # the values of these kinds of feature


def file(bearing: Bearing) -> str:
    return f"{bearing}.npz"


@cache
def _model(bearing: Bearing) -> LinearModel:
    return LinearModel.load(MODELS / file(bearing))


def chance(bearing: Bearing, found: Features) -> float:
    return _model(bearing).chance(found)


def features(sentence: Parsed, place: int, nearness: float, known: Set[str], year: int) -> Features:
    """`place` counts sentences from the opening, and `nearness` is the higher cosine with that or with the headline.

    `known` holds the lemmas of those two, and `year` is that of publication.
    """
    text, own = sentence.spoken, unquoted(sentence.spoken)
    odds = {kind: implications.log_odds(kind, text) for kind in implications.FILES}
    return {
        **{f"word {word}": WORD for word in own.lower().split() if word.isalpha()},
        **{f"family {name}": FAMILY for name in families(own)},
        **{f"reads as {kind}": max(-MOST_ODDS, min(each, MOST_ODDS)) / 2 for kind, each in odds.items()},
        "further down": math.log1p(max(place, 0)),
        "near the opening": 5 * min(nearness, 0.65),
        "rewords the opening": 5 * max(0, nearness - 0.7),
        "shares its words": min(len(known & set(sentence.words)), 5) / 2,
        "looks back": min(looks_back(own, year), 3) / 1.5,
        "gives a day": bool(JUST_HAPPENED.search(own)),
        "is attributed": any(frame.predicate in SPEECH for frame in sentence.frames),
        "names a person": any(entity.label == "PERSON" for entity in sentence.entities),
        "has a date": any(entity.label == "DATE" for entity in sentence.entities),
        "presupposes": presupposes(sentence, known),
        "is whole": is_whole(sentence),
        "quoted": 3 * quoted_share(text),
        "length": min(len(text.split()), 40) / 12,
    }
