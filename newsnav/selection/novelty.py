"""Whether a sentence tells a listener anything new."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from newsnav.index.keywords import SPELLINGS, WORD, Keywords, keywords
from newsnav.index.records import Sentence
from newsnav.selection.developments import turns_mentioned, turns_taken

MATCH = 0.6  # the share of a sentence's keywords that another must hold to express it
FEWEST = 4  # a name and a verb in common are no match, unless they are the whole sentence
PARAPHRASE = 0.75  # the cosine from which two outlets' sentences state one fact
ALIKE = 0.6  # and from which they are about one fact
TOP = 3  # the sentences of a later report that can be a development


def is_body(sentence: Sentence) -> bool:
    """Whether it may be volunteered as part of a story: no headline, caption or plug, and it says something."""
    return bool(sentence.position and sentence.parsed.words) and not sentence.parsed.boilerplate


def can_open(sentence: Sentence) -> bool:
    return is_body(sentence) and not sentence.parsed.dangling


def expresses(said: Keywords, piece: Keywords, fewest: int = FEWEST) -> bool:
    """Activation by keyword match. Another figure makes another fact: "12 dead" does not express "20 dead"."""
    shared = len(said & piece)
    return shared >= MATCH * len(piece) and shared >= min(fewest, len(piece)) and not figures(piece - said)


def figures(words: Iterable[str]) -> set[str]:
    return {word for word in words if word[:1].isdigit() or word == "not"}


def is_repetition(sentence: Sentence, heard_words: Sequence[Keywords]) -> bool:
    """Whether one of the sentences heard, given by their keywords, has already expressed this one."""
    piece = keywords(sentence)
    needed = MATCH * len(piece)  # tested here too, which spares most of the calls
    return any(expresses(heard, piece) for heard in heard_words if len(heard & piece) >= needed)


def developments(
    arrived: Sequence[Sentence], known_words: Sequence[Keywords], older: Sequence[Sentence]
) -> list[Sentence]:
    """The sentences that open the reports that have arrived, where they change a fact or give the story a new turn.

    New words alone are no development, because every outlet has its own.
    """
    known, told, found = list(known_words), list(older), []
    turns = {turn for sentence in older for turn in turns_mentioned(sentence)}
    for opening in _openings(arrived):
        for sentence in opening:
            if not (turns_taken(sentence) - turns or _changes_a_fact(sentence, known, told)):
                break
            found.append(sentence)
            known.append(keywords(sentence))
            told.append(sentence)
            turns |= turns_mentioned(sentence)
    return found


def _openings(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """A report puts what has just happened first. One with no text has only its headline."""
    for _, group in groupby(sentences, lambda sentence: sentence.article.id):
        report = list(group)
        yield [sentence for sentence in report if can_open(sentence)][:TOP] or report[:1]


def _changes_a_fact(sentence: Sentence, known: Sequence[Keywords], told: Sequence[Sentence]) -> bool:
    """It denies an earlier sentence, or is like one and has another amount."""
    piece = keywords(sentence)
    if "not" in piece and not is_repetition(sentence, known) and any(expresses(k, piece - {"not"}) for k in known):
        return True
    return bool(amounts(sentence).difference(*known)) and any(
        amounts(earlier) - piece and earlier.vector @ sentence.vector >= ALIKE for earlier in told
    )


def amounts(sentence: Sentence) -> set[str]:
    """Its figures, less dates, times and ages."""
    times = " ".join(entity.text for entity in sentence.parsed.entities if entity.label in ("DATE", "TIME")).lower()
    return figures(keywords(sentence)).difference(["not"], (SPELLINGS.get(word, word) for word in WORD.findall(times)))
