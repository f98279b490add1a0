"""Fit the opinion model on labelled articles, and on unlabelled ones from outlets that print one kind only."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack

from newsnav.errors import BadInput
from newsnav.language import opinion
from newsnav.language.linear import LinearModel
from newsnav.language.splitter import split
from newsnav.training.corpus import LabelledArticle
from newsnav.training.linear import fit, matrix

FREEDOM = 20.0
ONE_KIND = 0.75  # the share of an outlet's articles that must be judged alike
FEWEST = 4  # articles of such an outlet
GUESSED = 3.0  # what each kind of guessed label weighs in all, against all the given labels of that kind
CAUTION = 0.7  # log odds taken off, since calling a report opinion is the worse mistake
TEASER = 2  # sentences


class Examples:
    """Each article in full, and as the teaser that a feed would give."""

    def __init__(self, articles: Sequence[LabelledArticle]) -> None:
        self.articles, bodies = articles, [split(article.text) for article in articles]
        titled = list(zip((article.title for article in articles), bodies, strict=True))
        self.full = matrix(opinion.features(title, body) for title, body in titled)
        self.teasers = matrix(opinion.features(title, body[:TEASER]) for title, body in titled)

    def fitted(self, usable: NDArray[np.bool_]) -> LinearModel:
        """`usable` is (articles,), and leaves some out for cross-validation."""
        given = usable & np.array([article.opinion is not None for article in self.articles])
        labels = np.array([bool(article.opinion) for article in self.articles])
        if len(set(labels[given])) < 2:
            raise BadInput("Training needs articles whose `opinion` is true, and others whose `opinion` is false")
        weights = given.astype(np.float64)
        first = fit(self.full[given], labels[given], weights[given], FREEDOM)
        judged = self.full @ first.weights + first.bias > 0
        for rows, kind in self._outlets(usable & ~given, judged):
            labels[rows], weights[rows] = kind, len(rows) ** -0.5  # a large outlet must not drown the others
        weights[~given & ~labels & judged] = 0  # a newspaper's few columns must not be learned as reports
        for kind in (False, True):
            if (guessed := ~given & (weights > 0) & (labels == kind)).any():
                weights[guessed] *= GUESSED * (labels[given] == kind).sum() / weights[guessed].sum()
        used = weights > 0
        both = vstack([self.full[used], self.teasers[used]], format="csr")
        model = fit(both, np.tile(labels[used], 2), np.tile(weights[used], 2), FREEDOM)
        return LinearModel(model.weights, model.bias - CAUTION)

    def _outlets(self, unlabelled: NDArray[np.bool_], judged: NDArray[np.bool_]) -> Iterator[tuple[list[int], bool]]:
        """The rows of each outlet that prints one kind, and whether that is opinion."""
        outlets = defaultdict(list)
        for row in np.flatnonzero(unlabelled).tolist():
            outlets[self.articles[row].source or self.articles[row].set].append(row)
        for rows in outlets.values():
            share = float(judged[rows].mean())
            if len(rows) >= FEWEST and max(share, 1 - share) >= ONE_KIND:
                yield rows, share > 0.5


def distinct(articles: Sequence[LabelledArticle]) -> list[LabelledArticle]:
    """An article that two corpora hold counts once, with its label if it has one."""
    labelled_last = sorted(articles, key=lambda article: article.opinion is not None)
    return list({article.title or article.text: article for article in labelled_last}.values())


def train(articles: Sequence[LabelledArticle], folder: Path) -> None:
    if not (articles := distinct(articles)):
        raise BadInput("Training needs a corpus of articles")
    Examples(articles).fitted(np.ones(len(articles), bool)).save(folder / opinion.FILE)
