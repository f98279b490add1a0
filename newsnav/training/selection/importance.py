"""Fits how much a sentence matters, on articles whose readers' questions mark their evidence."""

from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.linear_model import PoissonRegressor

from newsnav.index.records import Sentence
from newsnav.selection.importance import features
from newsnav.selection.novelty import is_body
from newsnav.selection.selector import Weights
from newsnav.training.corpus import LabelledArticle


def fit_importance(articles: Mapping[LabelledArticle, Sequence[Sentence]]) -> Weights:
    """A Poisson regression on the number of questions that each sentence answers."""
    rows = np.concatenate([features(sentences) for sentences in articles.values()])
    pairs = [(article, sentence) for article, sentences in articles.items() for sentence in sentences]
    counts = np.array([sum(article.answers(q, s.parsed.text) for q in article.questions) for article, s in pairs])
    told = np.array([is_body(sentence) for _, sentence in pairs])
    model = PoissonRegressor(alpha=1e-3, max_iter=500).fit(rows[told], counts[told])
    return {"slopes": model.coef_.astype(np.float32), "intercept": np.array([model.intercept_], np.float32)}
