"""How much a sentence matters: the number of readers' questions that it is expected to answer."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from newsnav.index.records import Sentence
from newsnav.selection.coherence import unit
from newsnav.selection.novelty import keywords
from newsnav.selection.selector import Array, Weights

NUMBERS = frozenset({"CARDINAL", "MONEY", "PERCENT", "QUANTITY", "ORDINAL"})
TIMES = frozenset({"DATE", "TIME"})


def length(sentence: Sentence) -> int:
    return sentence.parsed.text.count(" ") + 1


def features(sentences: Sequence[Sentence]) -> Array:
    """(sentences, features). Each report's sentences must come in their order."""
    vectors = np.array([sentence.vector for sentence in sentences])
    centrality = vectors @ unit(vectors.sum(axis=0))
    pieces = [keywords(sentence) for sentence in sentences]
    uses = Counter(word for piece in pieces for word in piece)
    recurring = {word for word, count in uses.items() if count > 1}
    earlier: defaultdict[int, set[str]] = defaultdict(set)
    counts = []
    for sentence, piece in zip(sentences, pieces, strict=True):
        new = piece - earlier[sentence.article.id]
        earlier[sentence.article.id] |= new
        labels = [entity.label for entity in sentence.parsed.entities]
        numbers, times = sum(map(NUMBERS.__contains__, labels)), sum(map(TIMES.__contains__, labels))
        quoted = '"' in sentence.parsed.text or "“" in sentence.parsed.text
        names = len(labels) - numbers - times
        counts.append(
            (sentence.position, length(sentence), len(new), len(new & recurring), names, numbers, times, quoted)
        )
    return np.column_stack([np.log1p(np.array(counts, np.float32)), centrality - centrality.mean()])


def importance(weights: Weights, sentences: Sequence[Sentence]) -> Array:
    """(sentences,), all above zero."""
    expected: Array = np.exp(features(sentences) @ weights["slopes"] + weights["intercept"])
    return expected


def fit_importance(reports: Sequence[Sequence[Sentence]], answered: Sequence[Array]) -> Weights:
    """A Poisson regression. `answered` holds, for each report, how many questions each sentence answers."""
    from sklearn.linear_model import PoissonRegressor

    rows, counts = np.concatenate([features(report) for report in reports]), np.concatenate(answered)
    told = np.array([bool(s.position) and not s.parsed.furniture for report in reports for s in report])
    model = PoissonRegressor(alpha=1e-3, max_iter=500).fit(rows[told].astype(float), counts[told])
    return {"slopes": model.coef_.astype(np.float32), "intercept": np.array([model.intercept_], np.float32)}
