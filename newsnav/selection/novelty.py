"""Whether a sentence tells a listener anything new."""

from collections.abc import Iterable, Sequence

from newsnav.index.records import Sentence

Keywords = frozenset[str]

MATCH = 0.6  # the share of a sentence's keywords that another must hold to express it
FEWEST = 4  # a name and a verb in common are no match, unless they are the whole sentence
PARAPHRASE = 0.8  # the cosine from which two outlets' sentences state one fact
TOP = 3  # a report puts what has just happened in its first sentences


def keywords(sentence: Sentence) -> Keywords:
    return frozenset(sentence.parsed.words)


def expresses(said: Keywords, piece: Keywords, fewest: int = FEWEST) -> bool:
    """Activation by keyword match. Another figure makes another fact: "12 dead" does not express "20 dead"."""
    shared = len(said & piece)
    return shared >= max(MATCH * len(piece), min(fewest, len(piece))) and not figures(piece - said)


def figures(words: Iterable[str]) -> set[str]:
    return {word for word in words if word[:1].isdigit()}


def is_repetition(sentence: Sentence, heard_words: Sequence[Keywords]) -> bool:
    """Whether one of the sentences heard, given by their keywords, has already expressed this one."""
    piece = keywords(sentence)
    return any(expresses(heard, piece) for heard in heard_words)


def developments(
    arrived: Sequence[Sentence], known_words: Sequence[Keywords], older: Sequence[Sentence] = ()
) -> list[Sentence]:
    """What later reports add to a story, in their order."""
    known, found = list(known_words), []
    for sentence in arrived:
        parsed = sentence.parsed
        if parsed.furniture or parsed.dangling or not 0 < sentence.position <= TOP or is_repetition(sentence, known):
            continue
        new = keywords(sentence).difference(*known)
        if figures(new) or len(new) >= max(FEWEST, len(keywords(sentence)) / 2):
            found.append(sentence)
            known.append(keywords(sentence))
    return found
