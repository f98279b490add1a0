"""What each sentence of an article needs around it: the rest of its quotation, its speaker, or its antecedent."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsnav.english import leaning
from newsnav.english.claims import SPEECH
from newsnav.english.pronouns import Naming, namings
from newsnav.english.tidying import without_tags
from newsnav.language.splitter import RawSentence
from newsnav.language.syntax import Tree

SHORT_ENDING = 12  # words; the end of a quotation that is no longer than this needs what led up to it


class Context(NamedTuple):
    spoken: str
    leans_on: set[int]  # indexes into the sentences that were given
    quotation: int  # the index at which its quotation of several sentences starts, or 0


def contexts(raw: Sequence[RawSentence], trees: Sequence[Tree]) -> Iterator[Context]:
    """One for each sentence after the first, which is the headline. Boilerplate must have been left out."""
    starts = _quotation_starts(raw, trees)
    marks = "“”" if any("“" in tree.text for tree in trees[1:]) else '""'
    for n, naming in enumerate(namings(trees)):
        if n:
            needed = set(_needed(n, raw, trees, starts, naming)) - {0, n, len(trees)}
            yield Context(_spoken(raw[n], trees[n], naming, marks), needed, starts[n])


def _quotation_starts(raw: Sequence[RawSentence], trees: Sequence[Tree]) -> list[int]:
    starts = [0] * len(raw)
    for n in range(2, len(raw)):
        if raw[n].in_quote and trees[n - 1].ends_in_quote:
            starts[n] = starts[n - 1] = starts[n - 1] or n - 1
    return starts


def _needed(
    n: int, raw: Sequence[RawSentence], trees: Sequence[Tree], starts: Sequence[int], naming: Naming | None
) -> Iterator[int]:
    tree = trees[n]
    if not tree.own:
        yield _speaker(n, raw, trees, starts)
    elif leaning.has_loose_pronoun(tree, naming.pronoun if naming else None):
        yield _last_with_own_words(n, trees)
    if leaning.points_back(tree) or (raw[n].in_quote and (tree.own or len(tree.words) <= SHORT_ENDING)):
        yield n - 1
    if tree.text.endswith(":"):
        yield n + 1


def _speaker(n: int, raw: Sequence[RawSentence], trees: Sequence[Tree], starts: Sequence[int]) -> int:
    """The sentence that says whose words a bare quotation is."""
    quotation = [other for other in range(starts[n], len(raw)) if starts[other] == starts[n]] if starts[n] else []
    before = _last_with_own_words(n, trees)
    attributed = [other for other in quotation if trees[other].own]
    if attributed and before not in attributed:
        return attributed[0]
    # Quotations in between can be skipped only if they are surely the same person's.
    return before if any(word.lemma in SPEECH for word in trees[before].own) else n - 1


def _last_with_own_words(n: int, trees: Sequence[Tree]) -> int:
    return next((other for other in range(n - 1, 0, -1) if trees[other].own), 0)


def _spoken(raw: RawSentence, tree: Tree, naming: Naming | None, marks: str) -> str:
    """A part of a quotation gets marks of its own, so that it is never taken for the outlet's words."""
    text = without_tags(naming.applied(tree.text) if naming else tree.text)
    opening, closing = marks[0], marks[1]
    text = opening + text if raw.in_quote and not text.startswith(opening) else leaning.without_link(text)
    return text + closing if tree.ends_in_quote else text
