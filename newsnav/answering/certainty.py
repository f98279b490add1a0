"""Whether a short answer may be said on its own. Said alone it is a statement of fact, so the sentence must be one."""

from newsnav.answering.features import LABELS, fits
from newsnav.answering.query import Query
from newsnav.english.questions import BOUND, is_doubtful
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.records import Sentence
from newsnav.language.analysis import Frame
from newsnav.language.lexicon import stems, tokens
from newsnav.language.reader import Extract

LONGEST = 8  # words
MARGIN = 2.0  # by which the span's logit must beat that of no answer


def can_stand_alone(query: Query, extract: Extract, sentence: Sentence) -> bool:
    span, spoken = extract.text.removesuffix("."), sentence.parsed.spoken
    words = tokens(span)
    if query.yes_or_no or extract.best - extract.nowhere < MARGIN or len(words) > LONGEST:
        return False
    if set(words) <= FUNCTION_WORDS | set(tokens(query.text)):
        return False  # "he", or the question's own words
    if query.wants in LABELS and not fits(query, span, sentence):
        return False
    if BOUND.search(spoken.partition(span)[0]):
        return False  # "at least 12" is not "12"
    if is_doubtful(spoken) or is_doubtful(query.text):
        return False
    holding = [frame for frame in sentence.parsed.frames if _holds(frame, span)]
    asked = {term.stem for term in query.terms}
    concerned = [frame for frame in sentence.parsed.frames if not asked.isdisjoint(stems(frame.predicate))]
    return bool(holding) and all(frame.asserted for frame in holding + concerned)


def _holds(frame: Frame, span: str) -> bool:
    return any(span in argument.text or argument.text in span for argument in frame.arguments)
