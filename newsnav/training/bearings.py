"""Fit which sentences say why a story matters, what led to it and what comes next, on `data/bearings.txt`."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.model_selection import LeaveOneGroupOut

from newsnav.errors import BadInput
from newsnav.index.news import News
from newsnav.index.records import Article
from newsnav.language import bearing
from newsnav.newsroom import implications
from newsnav.paths import DATA
from newsnav.training.linear import fit, matrix
from newsnav.training.news_value import name

FREEDOM = 1.0  # the inverse of the penalty on large weights
FEWEST = 100  # labelled articles that the index must have


def labels() -> dict[str, dict[str, list[str]]]:
    """By headline, each sentence that was read, with the first letters of its bearings."""
    lines = (line.split() for line in (DATA / "bearings.txt").read_text("utf-8").splitlines() if line[0] != "#")
    return {key: {each.split(":")[0]: each.split(":")[1:] for each in rest} for key, *rest in lines}


def train(news: News, folder: Path) -> Iterator[str]:
    """Write the three models, and give their scores, each week's by a model that saw none of that week."""
    known = labels()
    labelled = {each: read for each in news.articles.values() if (read := known.get(name(each.title_key)))}
    if len(labelled) < FEWEST:
        raise BadInput(f"The index has only {len(labelled)} of the labelled articles. See models/README.md.")
    rows = [
        (article, found, read[name(sentence.key)])
        for article, read in labelled.items()
        for sentence, found in implications.features(article, news)
        if name(sentence.key) in read
    ]
    examples = matrix(found for _, found, _ in rows)
    ids = np.array([article.id for article, _, _ in rows])
    weeks = [_period(article) for article, _, _ in rows]
    for kind in bearing.BEARINGS:
        truths = np.array([kind[0] in marks for _, _, marks in rows])
        fit(examples, truths, np.ones(len(rows)), FREEDOM).save(folder / bearing.file(kind))
        chances = np.zeros(len(rows))
        for seen, unseen in LeaveOneGroupOut().split(rows, groups=weeks):
            model = fit(examples[seen], truths[seen], np.ones(len(seen)), FREEDOM)
            chances[unseen] = [model.chance(rows[n][1]) for n in unseen]
        best = [np.where(ids == each, chances, 0).argmax() for each in np.unique(ids)]
        given = [row for row in best if chances[row] >= implications.LEAST[kind]]
        yield f"{kind}: {len(given)} of {len(best)} articles get an answer, and {truths[given].sum()} a labelled one"


def _period(article: Article) -> int:
    """Articles of one week tell of the same events, so they are kept in one fold."""
    return article.published.isocalendar().week
