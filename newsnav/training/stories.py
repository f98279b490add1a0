"""Fit the likeness of articles on articles whose events are known."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from newsnav.errors import BadInput
from newsnav.index.grouping.likeness import LEAD, Likeness, Signatures, signature
from newsnav.language.analysis import Analysis
from newsnav.language.parser import analyse
from newsnav.paths import MODELS
from newsnav.training.corpus import read_set

MOST_ARTICLES = 2000  # every pair is an example
RELATED = 0.3  # pairs with leads less alike are left out, or the model would learn that one subject is one story


def train(corpora: Sequence[Path], folder: Path = MODELS) -> Likeness:
    """Each corpus is JSON Lines, with `text`, `event` and perhaps `title`."""
    labelled = [article for path in corpora for article in read_set(path)]
    events = [str(article.event) for article in labelled if article.event is not None]
    if len(events) < len(labelled):
        raise BadInput(f"Each article of {', '.join(map(str, corpora))} needs an `event`")
    if not 1 < len(set(events)) < len(events) <= MOST_ARTICLES:
        raise BadInput(f"Training needs two events or more, two articles of one, and at most {MOST_ARTICLES} articles")
    likeness = fit([analyse(article.title, article.text) for article in labelled], events)
    likeness.save(folder)
    return likeness


def teaser(analysis: Analysis) -> Analysis:
    """What a feed would give of it."""
    kept = [n for n, sentence in enumerate(analysis.sentences) if not sentence.boilerplate][:LEAD]
    return Analysis(tuple(analysis.sentences[n] for n in kept), analysis.vectors[kept])


def fit(analyses: Sequence[Analysis], events: Sequence[str]) -> Likeness:
    """Every pair is seen three times: as full texts, as teasers, and in an index of both."""
    full, short = [signature(each) for each in analyses], [signature(teaser(each)) for each in analyses]
    mixed = [pair[n % 2] for n, pair in enumerate(zip(full, short, strict=True))]
    rows, (a, b) = np.arange(len(events)), np.triu_indices(len(events), 1)
    views = [Signatures(signatures).features(rows, rows) for signatures in (full, short, mixed)]
    examples = np.vstack([np.column_stack([values[a, b] for values in view.values()]) for view in views])
    _, event, sizes = np.unique(events, return_inverse=True, return_counts=True)
    weight = 5 / np.sqrt(sizes[event[a]] * sizes[event[b]])  # a much-reported event has pairs out of all proportion
    same, weight = np.tile(event[a] == event[b], len(views)), np.tile(weight, len(views))
    hard = same | (examples[:, list(views[0]).index("lead meaning")] > RELATED)
    if same[hard].all():
        raise BadInput("Training needs articles of different events on one subject")
    model = LogisticRegression(solver="newton-cholesky")
    model.fit(examples[hard].astype(np.float64), same[hard], weight[hard])
    return Likeness(
        dict(zip(views[0], model.coef_[0].round(3).tolist(), strict=True)), model.intercept_.round(3).item()
    )
