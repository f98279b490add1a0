"""Whether a sentence tells a listener anything new."""

from collections.abc import Iterable, Sequence

from newsnav.english.reporting import POSTED, unquoted
from newsnav.english.spellings import SPELLINGS
from newsnav.index.conflicts import TIMES
from newsnav.index.keywords import WORD, Keywords, keywords
from newsnav.index.records import Sentence

MATCH = 0.6  # the share of a sentence's keywords that another must hold to express it
FEWEST = 4  # a name and a verb in common are no match, unless they are the whole sentence
PARAPHRASE = 0.75  # the cosine from which two outlets' sentences state one fact
REWORDING = 0.82  # the same for two sentences of one article, which seldom says a thing twice
ALIKE = 0.6  # and from which they are about one fact


def is_body(sentence: Sentence) -> bool:
    """Whether it may be volunteered as part of a story: no headline, caption or plug, and it says something."""
    return bool(sentence.position and sentence.parsed.words) and not sentence.parsed.boilerplate


def can_open(sentence: Sentence) -> bool:
    return is_body(sentence) and not sentence.parsed.dangling


def is_raw(sentence: Sentence) -> bool:
    """A presenter would not read it out: it is a post with handles or hashtags, or speech with no word of whose."""
    return is_bare_quotation(sentence) or bool(POSTED.search(sentence.parsed.spoken))


def is_bare_quotation(sentence: Sentence) -> bool:
    return not any(map(str.isalpha, unquoted(sentence.parsed.spoken)))


def expresses(told: Keywords, piece: Keywords, fewest: int = FEWEST) -> bool:
    """Activation by keyword match. Another figure makes another fact: "12 dead" does not express "20 dead"."""
    shared = len(told & piece)
    return shared >= MATCH * len(piece) and shared >= min(fewest, len(piece)) and not decisive(piece - told)


def decisive(words: Iterable[str]) -> set[str]:
    """The keywords that change a fact: numbers and "not"."""
    return {word for word in words if word[:1].isdigit() or word == "not"}


def is_repetition(sentence: Sentence, heard_words: Sequence[Keywords]) -> bool:
    """Whether one of the sentences heard, given by their keywords, has already expressed this one."""
    piece = keywords(sentence)
    needed = MATCH * len(piece)  # tested here too, which spares most of the calls
    return any(expresses(heard, piece) for heard in heard_words if len(heard & piece) >= needed)


def amounts(sentence: Sentence) -> set[str]:
    """Its figures, less dates, times and ages."""
    times = " ".join(entity.text for entity in sentence.parsed.entities if entity.label in TIMES).lower()
    return decisive(keywords(sentence)).difference(["not"], (SPELLINGS.get(word, word) for word in WORD.findall(times)))
