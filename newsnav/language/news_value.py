"""Whether an article reports something that has just happened, and whether that would lead a bulletin."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from newsnav.english.events import JUST_HAPPENED
from newsnav.english.manner import HABITS
from newsnav.english.reporting import NO_NEWS_HEADLINE, TEASING_HEADLINE, unquoted
from newsnav.english.shapes import shape
from newsnav.language import openings
from newsnav.language.analysis import Parsed, Vectors
from newsnav.language.linear import Features, LinearModel
from newsnav.language.splitter import tokens
from newsnav.paths import MODELS

FILES = ("hard_news.npz", "newsworthiness.npz")
OPENING, MANNER = 3, 12  # sentences: a longer text is no feed's summary, and this many show how it is written
MOST_ODDS = 3.0  # of the opinion model, either way
MEANING, WORD, SHAPE = 1.5, 0.3, 0.3  # the values of these kinds of feature


class NewsValue(NamedTuple):
    """Both are from 0 to 1."""

    hard_news: float  # how surely it reports an event, and is no comment, guide or feature
    newsworthiness: float  # how surely such a report would lead a bulletin


@cache
def _models() -> list[LinearModel]:
    return [LinearModel.load(MODELS / file) for file in FILES]


def news_value(sentences: Sequence[Parsed], vectors: Vectors, opinion_odds: float) -> NewsValue:
    """The first sentence is the headline, and `opinion_odds` is from `opinion.log_odds`."""
    found = features(sentences, vectors, opinion_odds)
    return NewsValue(*(model.chance(found) for model in _models()))


def features(
    sentences: Sequence[Parsed], vectors: Vectors, opinion_odds: float, opening: LinearModel | None = None
) -> Features:
    """What the headline and the opening mean, how the headline is built, and how the text is written."""
    body = [each for each in sentences[1:] if not each.boilerplate]
    chances = openings.chances(sentences, vectors, opening)
    best = max(chances, key=chances.__getitem__, default=0)
    meaning = MEANING * (2 * vectors[0] + vectors[best]) / 3
    kind = "article" if len(body) > OPENING else "summary"
    own = [unquoted(each.spoken) for each in body[:MANNER]]
    manner: dict[str, float] = {
        "is": 1,
        "reads as opinion": max(-MOST_ODDS, min(opinion_odds, MOST_ODDS)) / 2,
        "says what happened": 2 * chances.get(best, 0),
        "opens with a day": any(map(JUST_HAPPENED.search, own[:OPENING])),
        **{f"opens and {name}": any(map(habit.search, own[:1])) for name, habit in HABITS.items()},
        **{name: 2 * sum(bool(habit.search(each)) for each in own) / (len(own) + 2) for name, habit in HABITS.items()},
    }
    return {
        **{f"meaning {n}": value for n, value in enumerate(meaning.tolist())},
        **{f"{kind} {name}": value for name, value in manner.items()},
        **_headline(sentences[0]),
    }


def _headline(headline: Parsed) -> dict[str, float]:
    """Its words count in lower case, since some outlets give every word a capital."""
    words = [word.lower() for word in tokens(headline.spoken)]
    shapes = list(map(shape, words))
    return {
        **{f"word {word}": WORD for word in words},
        **{f"shape {each}": SHAPE for each in shapes},
        **{f"shape {n} {each}": SHAPE for n, each in enumerate(shapes[:3])},
        "tells no news": 1.5 * bool(NO_NEWS_HEADLINE.search(headline.text)),
        "teases": bool(TEASING_HEADLINE.search(headline.spoken)),
        "is personal": bool(HABITS["addresses the reader"].search(unquoted(headline.spoken))),
        "has a verb": any(frame.predicate != "be" for frame in headline.frames) / 2,
        "is short": max(0, 7 - len(words)) / 3,
        "is long": max(0, len(words) - 14) / 8,
    }
