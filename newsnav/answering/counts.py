"""A running count, such as a death toll, as the story's latest article gives it."""

from collections.abc import Sequence
from datetime import datetime

from newsnav.answering.layout import Layout, stem_set
from newsnav.answering.query import Query
from newsnav.answering.records import Answer
from newsnav.english.figures import TOLLS, figures_in
from newsnav.english.questions import UNCOUNTED
from newsnav.index.conflicts import differing_figures, figures
from newsnav.index.records import Sentence

OPENING = 4  # sentences with the headline, in which an article gives the count of its own event


def latest_count(query: Query, layouts: Sequence[Layout]) -> Answer | None:
    """For a plain question about a count on which the story's articles differ, or which only a headline gives."""
    tolls = {term: _toll(term.word) for term in query.terms}
    asked = next(filter(None, tolls.values()), None)
    if not asked or not (query.wants == "number" or query.yes_or_no):
        return None
    besides = {term.stem for term, toll in tolls.items() if not toll and term.word not in UNCOUNTED}

    def counts(sentence: Sentence) -> list[float]:
        return [figure.value for figure in figures(sentence) if figure.measure == asked]

    def lateness(sentence: Sentence) -> tuple[datetime, float]:
        """Where the dates are the same, a toll only rises."""
        return sentence.article.published, max(counts(sentence))

    given = [
        sentence
        for layout in layouts
        for sentence in layout.sentences[OPENING - 1 :: -1]  # a sentence of the body is preferred to the headline
        if counts(sentence) and not sentence.parsed.boilerplate
        if besides <= stem_set(f"{sentence.article.title} {sentence.parsed.spoken}")
    ]
    if not given:
        return None
    latest = max(given, key=lateness)
    others = [sentence for sentence in given if sentence.article != latest.article]
    is_revised = any(figure.measure == asked for _, figure, _, _ in differing_figures([latest], others))
    return Answer("answer", (latest,), is_latest_figure=is_revised) if is_revised or not latest.position else None


def _toll(word: str) -> str | None:
    """What the word counts, read as if a figure stood before it: "12 dead"."""
    return next((figure.measure for figure in figures_in(f"12 {word}") if figure.measure in TOLLS), None)
