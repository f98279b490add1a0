"""A running count, such as a death toll, as the story's latest article gives it."""

from collections.abc import Sequence

from newsnav.answering.layout import Layout
from newsnav.answering.query import Query
from newsnav.english.figures import TOLLS, figures_in
from newsnav.index.conflicts import differing_figures, figures
from newsnav.index.records import Sentence


def latest_count(query: Query, sentence: Sentence, layouts: Sequence[Layout]) -> Sentence | None:
    """Where the story's articles differ on the count that this sentence gives, the latest. That may be this one."""
    asked = _counted(query)
    if not any(figure.measure == asked for figure in figures(sentence)):
        return None
    rivals = []
    for layout in layouts:
        if layout.article != sentence.article:
            theirs = [each for each in layout.sentences if not each.parsed.boilerplate]
            differing = (each for each in differing_figures([sentence], theirs) if each[1].measure == asked)
            rivals += [other for _, _, other, _ in differing][:1]

    def lateness(each: Sentence) -> tuple[object, float]:
        """Where the dates are the same, a toll only rises."""
        return each.article.published, max(figure.value for figure in figures(each) if figure.measure == asked)

    return max([sentence, *rivals], key=lateness) if rivals else None


def _counted(query: Query) -> str | None:
    """What a question counts, read as if its answer stood in it: "12 are dead"."""
    if query.wants != "number":
        return None
    stated = "12 " + " ".join(term.word for term in query.terms)
    return next((figure.measure for figure in figures_in(stated) if figure.measure in TOLLS), None)
