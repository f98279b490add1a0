"""Tell what a page prints around an article from the article: captions, credits, bylines, subheads and plugs."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise

from newsnav.english.shapes import is_past, shape
from newsnav.english.tidying import tidy
from newsnav.language.linear import Features, LinearModel
from newsnav.language.splitter import RawSentence, is_finished, tokens
from newsnav.paths import MODELS

FILE = "boilerplate.npz"
# The log odds from which a sentence is boilerplate:
CERTAIN = 1.5  # where a mistake would lose it for good, or would leave an article with no text
LIKELY = -0.3
BESIDE_BOILERPLATE = -1.5  # next to boilerplate in its paragraph
PER_REPEAT, REPEATED_PRESENT = -1.75, -7.0  # for each other article of its outlet that holds it, and in all
REPEATED_PAST = -3.5  # but no lower for a sentence in the past tense, which may be background that an agency repeats
LONGEST_POST = 400  # characters of an embedded post

_POST_SIGNATURE = re.compile(r"[—–-] ?[^()]{1,60} \(@\w+\) \w+ \d{1,2}, \d{4}$")  # as the embedding code writes it
_ADDRESS_ALONE = re.compile(r"(?:https?://|www\.|pic\.twitter\.com/)\S+")


@cache
def _model() -> LinearModel:
    return LinearModel.load(MODELS / FILE)


def features(text: str, place: str = "") -> Features:
    """Words, pairs of words and runs of word shapes. `place` is one of `places`, or empty if it is unknown."""
    found = tokens(tidy(text))
    words = ["^", *("0" if token.isdigit() else token.lower() for token in found), "$"]
    shapes = ["^", *(key for key, _ in groupby(map(shape, found))), "$"]
    tense = "past" if is_past(shapes) else "present"
    inside = [*words, *map(" ".join, pairwise(words)), *(f"{tense} {a} {b}" for a, b in pairwise(shapes))]
    inside += (f"shapes {a} {b} {c}" for a, b, c in zip(shapes, shapes[1:], shapes[2:], strict=False))
    whole = [f"length {len(found).bit_length()}", f"at {place} {tense}", f"at {place} opens {' '.join(shapes[:4])}"]
    whole += (f"opens {' '.join(start)}" for start in (words[:3], words[:4], shapes[:4], shapes[:5]))
    whole += (f"ends {' '.join(end)}" for end in (words[-3:], shapes[-5:]))
    label = {f"shouts {found[0]}": 1.0} if shapes[1] == "XX" else {}  # a button's text, run into a caption
    return dict.fromkeys(inside, (len(inside) + 20) ** -0.35) | dict.fromkeys(whole, 0.25) | label


def places(sentences: Sequence[RawSentence]) -> list[str]:
    """Where each sentence stands in its article."""
    last = len(sentences) - 1
    return [
        "quotation" if sentence.in_quote else "top" if n < 3 else "end" if n > last - 4 else "middle"
        for n, sentence in enumerate(sentences)
    ]


def log_odds(text: str, place: str = "") -> float:
    if not any(map(str.isalpha, text)) or _ADDRESS_ALONE.fullmatch(text):
        return float("inf")
    return _model().log_odds(features(text, place))


def is_boilerplate(text: str) -> bool:
    """Its wording alone leaves no doubt that it is no part of an article."""
    return log_odds(text) > CERTAIN


def find(body: Sequence[RawSentence], repeated: Mapping[str, int]) -> list[bool]:
    """Which sentences of an article's body are boilerplate. `repeated` is from `repeated_lines`."""
    odds = [log_odds(sentence.text, place) for sentence, place in zip(body, places(body), strict=True)]
    is_prose = sum(is_finished(sentence.text) for sentence in body) >= 2  # more than a teaser
    least = LIKELY if is_prose else CERTAIN
    found = []
    for n, sentence in enumerate(body):
        beside = (other for other in (n - 1, n + 1) if 0 <= other < len(body) and odds[other] > least)
        found.append(
            odds[n] > least
            or (sentence.text in repeated and odds[n] > _least_if_repeated(sentence.text, repeated[sentence.text]))
            or (odds[n] > BESIDE_BOILERPLATE and any(body[other].paragraph == sentence.paragraph for other in beside))
            or (is_prose and is_heading(sentence))
        )
    for n in _embedded_posts(body):
        found[n] = True
    return found


def _least_if_repeated(text: str, times: int) -> float:
    return REPEATED_PAST if is_past([*map(shape, tokens(text))]) else max(PER_REPEAT * times, REPEATED_PRESENT)


def _embedded_posts(body: Sequence[RawSentence]) -> list[int]:
    """A post has no quotation marks, so it would be heard as the outlet's own words."""
    found = []
    for end, sentence in enumerate(body):
        if signature := _POST_SIGNATURE.search(sentence.text[-120:]):
            paragraph = sentence.paragraph - (sentence.alone and signature[0] == sentence.text)
            post = [n for n in range(end) if body[n].paragraph == paragraph]
            found += [*post, end] if sum(len(body[n].text) for n in post) <= LONGEST_POST else [end]
    return found


def is_heading(sentence: RawSentence) -> bool:
    """A subhead, a link or a table's cell. It means nothing in a teaser, where a sentence may lack its full stop."""
    words = sentence.text.count(" ") + 1
    if sentence.in_quote or (sentence.text.endswith(":") and words > 6):
        return False
    shouted = sentence.alone and sentence.text.isupper() and words > 3
    return shouted or (not is_finished(sentence.text) and words <= (14 if sentence.alone else 8))


def headline_position(sentences: Sequence[RawSentence]) -> int:
    """Which sentence is the headline of an article that has no title."""
    real = (n for n, each in enumerate(sentences[:8]) if each.text.count(" ") >= 2 and log_odds(each.text) <= LIKELY)
    return next(real, 0)
