"""Whether a short answer may be said on its own. Said alone it is a statement of fact, so the sentence must be one."""

import re

from newsnav.answering.cascade import fits
from newsnav.answering.features import LABELS
from newsnav.answering.query import Query
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.records import Sentence
from newsnav.language.analysis import Frame
from newsnav.language.lexicon import stems, tokens
from newsnav.language.reader import Reading

LONGEST = 8  # words
MARGIN = 2.0  # by which the span's logit must beat that of no answer
_DOUBT = re.compile(
    r"\b(not|no|never|neither|nor|den(y|ie[sd]|ying)|alleg\w+|accus\w+|suspect\w*|claim\w*|rumou?r\w*|false\w*|"
    r"reported(ly)?|unconfirmed|believed|thought|feared|expected|possibl[ey]|apparent(ly)?|may|might|could|would|if|"
    r"according to|charged?|estimated?)\b|n['’]t\b"
)
_BOUND = re.compile(
    r"\b(at least|at most|up to|more than|less than|fewer than|over|under|about|around|nearly|almost|some|roughly|"
    r"as many as|as much as|before|after|until|since|near|outside|former)\W+$",
    re.IGNORECASE,
)


def can_stand_alone(query: Query, reading: Reading, sentence: Sentence) -> bool:
    span, spoken = reading.span.removesuffix("."), sentence.parsed.spoken
    words = tokens(span)
    if query.yes_or_no or reading.best - reading.nowhere < MARGIN or len(words) > LONGEST:
        return False
    if set(words) <= FUNCTION_WORDS | set(tokens(query.text)):
        return False  # "he", or the question's own words
    if query.wants in LABELS and not fits(query, span, sentence):
        return False
    if _BOUND.search(spoken.partition(span)[0]):
        return False  # "at least 12" is not "12"
    if is_doubtful(spoken) or is_doubtful(query.text):
        return False
    holding = [frame for frame in sentence.parsed.frames if _holds(frame, span)]
    asked = {term.stem for term in query.terms}
    concerned = [frame for frame in sentence.parsed.frames if not asked.isdisjoint(stems(frame.predicate))]
    return bool(holding) and all(frame.asserted for frame in holding + concerned)


def is_doubtful(text: str) -> bool:
    """It has a word of denial, guess or accusation somewhere."""
    return bool(_DOUBT.search(text.replace("May", "").lower()))


def _holds(frame: Frame, span: str) -> bool:
    return any(span in argument.text or argument.text in span for argument in frame.arguments)
