"""Fits the regression's weights for whole phrases, whose words may point elsewhere: "don't stop" is no stop.

They are fitted last, with all other weights fixed. Fitted with the rest, they would explain each utterance by
themselves, and leave less to be learned about its words.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from newsnav.training.taggers.embeddings import Embeddings
from newsnav.training.taggers.utterances import Utterance
from newsnav.understanding.regression import ActModel, phrase, softmax

LONGEST = 8  # words; a longer utterance is seldom said again
PENALTY, STEPS = 0.02, 40
NEGLIGIBLE = 0.1  # a smaller weight is dropped


def with_idioms(model: ActModel, rows: Sequence[Utterance], embeddings: Embeddings) -> ActModel:
    rows = [row for row in rows if len(row.words) <= LONGEST]
    vectors = embeddings.of([row.text for row in rows])
    logits = np.array(  # (rows, acts)
        [model.scores(row.text, row.words, row.situation, vector) for row, vector in zip(rows, vectors, strict=True)],
        np.float32,
    )
    truth = np.eye(len(model.acts), dtype=np.float32)[[model.acts.index(row.act) for row in rows]]
    phrases, of_row, counts = np.unique(
        [phrase(row.words, model.common) for row in rows], return_inverse=True, return_counts=True
    )
    mean = csr_array((1 / counts[of_row], (of_row, np.arange(len(rows)))), dtype=np.float32)  # (phrases, rows)
    weights = np.zeros((len(phrases), len(model.acts)), np.float32)
    for _ in range(STEPS):  # gradient descent; the loss's curvature is at most 1/2, so a step of 2 is safe
        weights += 2 * (mean @ (truth - softmax(logits + weights[of_row])) - PENALTY * weights)
    weights[np.abs(weights) < NEGLIGIBLE] = 0
    kept = weights.any(axis=1)
    vocabulary = (*model.vocabulary, *phrases[kept].tolist())
    return replace(model, vocabulary=vocabulary, wording=np.vstack([model.wording, weights[kept]]))
