"""Which sentence of an article says what has happened, to somebody who has heard nothing else of it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from newsnav.english.events import CAPTION, CONTINUES, JUST_HAPPENED, is_whole
from newsnav.english.manner import HABITS
from newsnav.english.pointing import points_back, presupposes
from newsnav.english.reporting import is_statement, quoted_share, unquoted
from newsnav.english.shapes import shape
from newsnav.language.analysis import Parsed, Vectors
from newsnav.language.linear import Features, LinearModel
from newsnav.language.splitter import tokens
from newsnav.paths import MODELS

FILE = "openings.npz"
TOP = 7  # sentences among which an article states its main fact
CLOSE_ENOUGH = 0.75  # a higher cosine with the headline earns nothing, since it marks a rewording
FIRST_SHAPES, SHAPE = 3, 0.4  # how many of its first words count by their shape, and the value of each
STEM = 5  # letters


@cache
def _model() -> LinearModel:
    return LinearModel.load(MODELS / FILE)


def chances(sentences: Sequence[Parsed], vectors: Vectors, model: LinearModel | None = None) -> dict[int, float]:
    """By position, the chance that each sentence near the top could open the story. The first is the headline."""
    return {n: (model or _model()).chance(each) for n, each in features(sentences, vectors).items()}


def features(sentences: Sequence[Parsed], vectors: Vectors) -> dict[int, Features]:
    """By position. Each sentence is set against the headline, and against the sentences above it."""
    body = [n for n, each in enumerate(sentences) if n and each.words and not each.boilerplate]
    printed = Counter(each.text for each in sentences[1 : 4 * TOP])
    wanted = _stems(sentences[0])
    nearness = {n: min(float(vectors[n] @ vectors[0]), CLOSE_ENOUGH) for n in body[:TOP]}
    shared = {n: len(wanted & _stems(sentences[n])) / (len(wanted) or 1) for n in nearness}
    found: dict[int, Features] = {}
    above = 0.0  # how well a sentence further up has already said what the headline says
    for place, n in enumerate(nearness):
        alone = _standing_alone(sentences[n])
        found[n] = alone | {
            f"place {min(place, 2)}": 1,
            "further down": min(place, 4) / 2,
            "near the headline": 4 * nearness[n],
            "less near than the nearest": 4 * (max(nearness.values()) - nearness[n]),
            "has the headline's words": 4 * shared[n],
            "has fewer than the most": 4 * (max(shared.values()) - shared[n]),
            "said above": 3 * above,
            "is printed twice": printed[sentences[n].text] > 1,  # as a caption is
            "gives the day at once": not place and alone["gives a day"],
        }
        if alone["is whole"] and not alone["is dated in full"] and printed[sentences[n].text] == 1:
            above = max(above, (nearness[n] + shared[n] + alone["gives a day"] / 2) / 2)
    return found


def _stems(sentence: Parsed) -> set[str]:
    return {word[:STEM] for word in sentence.words}


def _standing_alone(sentence: Parsed) -> dict[str, float]:
    text, own, words = sentence.spoken, unquoted(sentence.spoken), tokens(sentence.spoken)
    people = [entity.text for entity in sentence.entities if entity.label == "PERSON"]
    shapes = {f"word {n} {shape(word)}": SHAPE for n, word in enumerate(words[:FIRST_SHAPES])}
    return shapes | {
        **{name: bool(habit.search(own)) for name, habit in HABITS.items()},
        "leans": sentence.dangling,
        "points back": points_back(text),
        "presupposes": presupposes(sentence, ()),
        "continues": bool(CONTINUES.search(text)),
        "had a link or a pronoun": not sentence.text.endswith(text),
        "opens with a surname": any(" " not in name and text.startswith(name) for name in people),
        "gives the day early": bool(JUST_HAPPENED.search(" ".join(own.split()[:16]))),
        "is dated in full": bool(CAPTION.search(text)),
        "is whole": is_whole(sentence),
        "is a statement": is_statement(text),
        "quoted": 2 * quoted_share(text),
        "short": max(0, 20 - len(text.split())) / 6,
        "long": max(0, len(text.split()) - 45) / 15,
    }
