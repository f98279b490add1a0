"""Where two articles give different figures for one thing, or one denies what the other states."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from newsnav.english.figures import TOLLS, Figure, figures_in
from newsnav.index.keywords import keywords
from newsnav.index.records import Sentence

TIMES = frozenset({"DATE", "TIME"})
PLACES = frozenset({"GPE", "LOC"})
SAME_TOLL = 0.5  # the cosine from which two counts of the dead, say, are of one event
SAME_MEASUREMENT = 0.75  # and from which other figures with one measure are of one thing


@lru_cache(4096)
def figures(sentence: Sentence) -> tuple[Figure, ...]:
    times = [entity.text for entity in sentence.parsed.entities if entity.label in TIMES and not entity.text.isdigit()]
    return tuple(figures_in(sentence.parsed.text, times))


def gives(sentences: Sequence[Sentence], figure: Figure) -> bool:
    return any(figure.agrees_with(given) for sentence in sentences for given in figures(sentence))


def differing_figures(
    ours: Sequence[Sentence], theirs: Sequence[Sentence]
) -> Iterator[tuple[Sentence, Figure, Sentence, Figure]]:
    """Pairs of like sentences with one measure, where their figure is nowhere among ours."""
    given = [(sentence, figure) for sentence in ours for figure in figures(sentence)]
    for other in theirs:
        for new in figures(other):
            rivals = [(sentence, figure) for sentence, figure in given if figure.measure == new.measure]
            if not any(figure.agrees_with(new) for _, figure in rivals):
                least = SAME_TOLL if new.measure in TOLLS else SAME_MEASUREMENT
                for sentence, figure in rivals:
                    if sentence.vector @ other.vector >= least and _same_place(sentence, other):
                        yield sentence, figure, other, new


def conflicts(ours: Sequence[Sentence], theirs: Sequence[Sentence]) -> Iterator[tuple[Sentence, Sentence]]:
    """Our sentence and theirs. An article that gives both figures is measuring two things, which is no conflict."""
    for sentence, figure, other, _ in differing_figures(ours, theirs):
        shared = any(gives([other], each) for each in figures(sentence) if each.measure == figure.measure)
        if not shared and not gives(theirs, figure):
            yield sentence, other
    for sentence in ours:
        yield from ((sentence, other) for other in theirs if contradicts(sentence, other))


def contradicts(one: Sentence, other: Sentence) -> bool:
    """They say the same but for a "not"."""
    first, second = keywords(one), keywords(other)
    differences = first ^ second
    return "not" in differences and len(differences) <= 2 <= len(first & second) // 2


def _same_place(one: Sentence, other: Sentence) -> bool:
    first, second = ({e.text for e in sentence.parsed.entities if e.label in PLACES} for sentence in (one, other))
    return not first or not second or not first.isdisjoint(second)
