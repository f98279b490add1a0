"""Fits both taggers, calibrates them on held-out utterances, and records how they err."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zlib import crc32

import numpy as np
import pycrfsuite
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from newsnav.conversation.acts import ACTS
from newsnav.paths import MODELS
from newsnav.training.policy.confusions import write_room_talk
from newsnav.training.taggers.confusions import HeldOut, figures, write_confusions
from newsnav.training.taggers.embeddings import Embeddings
from newsnav.training.taggers.idioms import with_idioms
from newsnav.training.taggers.utterances import Utterance, common_words, read_utterances
from newsnav.training.taggers.variations import situated, varied
from newsnav.understanding import regression, slots
from newsnav.understanding.meaning import ENCODERS
from newsnav.understanding.regression import ActModel, Array
from newsnav.understanding.slots import SlotModel
from newsnav.understanding.tagger import SPOKEN, read

HELD_OUT = 0.2  # the share of the utterances that calibrates the regression
EMBEDDED = 3  # one variation in this many is embedded, which is most of the cost of training
PRIOR = 0.75  # an act weighs as its number of lines to this power, so that small acts are not drowned
WORDING_PENALTY, MEANING_PENALTY = 0.5, 0.1


def train(
    folder: Path = MODELS, utterances: Sequence[Utterance] | None = None, *, cache: Path | None = None, seed: int = 0
) -> dict[str, float]:
    """Writes the two models and their confusions into `folder`, and returns the held-out figures."""
    utterances, embeddings = utterances or read_utterances(), Embeddings(cache)
    folder.mkdir(parents=True, exist_ok=True)
    weights, held_out = calibrate(utterances, embeddings, seed)
    rows, common = varied(utterances, seed), common_words(utterances)
    model = combine(fit_views(utterances, rows, common, embeddings), weights)
    with_idioms(model, _embedded(utterances, rows), embeddings).save(folder)
    fit_slots(rows, common, folder)
    write_confusions(held_out, folder)
    write_room_talk(folder)
    return figures(held_out)


def fit_views(
    utterances: Sequence[Utterance], rows: Sequence[Utterance], common: frozenset[str], embeddings: Embeddings
) -> list[ActModel]:
    """One regression on the wording, and one on each embedding. Fitted as one, each would lean on the others."""
    values = [regression.features(row.text, row.words, row.situation, common) for row in rows]
    counts = Counter(feature for row in values for feature in row)
    vectoriser = DictVectorizer(dtype=np.float32).fit([{feature: 1 for feature in counts if counts[feature] > 2}])
    wording, bias = _regress(vectoriser.transform(values), utterances, rows, WORDING_PENALTY)

    rows = _embedded(utterances, rows)
    vectors = embeddings.of([row.text for row in rows])  # (rows, encoders, dimensions)
    no_meaning = np.zeros((*vectors.shape[1:], len(SPOKEN)))
    views = [ActModel(SPOKEN, common, tuple(vectoriser.feature_names_), wording, no_meaning, bias)]
    for encoder in range(ENCODERS):
        # E5's vectors crowd together, so they are centred and scaled. The weights then undo both.
        centre = vectors[:, encoder].mean(axis=0)
        scale = np.linalg.norm(vectors[:, encoder] - centre, axis=1).mean()
        weights, bias = _regress((vectors[:, encoder] - centre) / scale, utterances, rows, MEANING_PENALTY)
        meaning = no_meaning.copy()
        meaning[encoder] = weights / scale
        bias = bias - centre @ meaning[encoder]
        views.append(replace(views[0], wording=np.zeros_like(wording), meaning=meaning, bias=bias))
    return views


def combine(views: Sequence[ActModel], weights: Array) -> ActModel:
    """A weighted sum of the views' logits, which is again one logistic regression."""
    return replace(
        views[0],
        wording=np.tensordot(weights, [view.wording for view in views], 1),
        meaning=np.tensordot(weights, [view.meaning for view in views], 1),
        bias=np.tensordot(weights, [view.bias for view in views], 1),
    )


def fit_slots(rows: Sequence[Utterance], common: frozenset[str], folder: Path) -> SlotModel:
    trainer = pycrfsuite.Trainer(params={"c1": 0.05, "c2": 0.3, "max_iterations": 90}, verbose=False)
    for row in rows:
        if ACTS[row.act].intent != "II":
            trainer.append(slots.features(row.words, row.act, common), row.labels)
    trainer.train(str(folder / slots.FILE))
    return SlotModel(folder, common)


def calibrate(utterances: Sequence[Utterance], embeddings: Embeddings, seed: int) -> tuple[Array, list[HeldOut]]:
    """The views' weights that calibrate the held-out utterances, and how each of those was then read.

    Variations are made after the split, so no twin of a held-out utterance is trained on. Half lose their "?".
    """
    acts, dice = [row.act for row in utterances], Random(seed)
    known, unknown = train_test_split(utterances, test_size=HELD_OUT, random_state=seed, stratify=acts)
    rows, common = varied(known, seed), common_words(known)
    views = fit_views(known, rows, common, embeddings)
    with TemporaryDirectory() as scratch:
        crf = fit_slots(rows, common, Path(scratch))
    unknown = [situated(replace(row, marked=row.marked.replace("?", dice.choice(("?", "")))), dice) for row in unknown]
    scores = [
        [view.scores(row.text, row.words, row.situation, vector) for view in views]
        for row, vector in zip(unknown, embeddings.of([row.text for row in unknown]), strict=True)
    ]
    logits = np.array(scores).transpose(0, 2, 1)  # (utterances, acts, views)
    truth = np.arange(len(unknown)), [SPOKEN.index(row.act) for row in unknown]
    weights = minimize(lambda weights: -log_softmax(logits @ weights, axis=1)[truth].mean(), [0.5] * len(views)).x
    return weights, [
        HeldOut(row, read(row.text, row.words, dict(zip(SPOKEN, chances, strict=True)), crf, date(2000, 1, 1)))
        for row, chances in zip(unknown, softmax(logits @ weights, axis=1).tolist(), strict=True)
    ]


def _embedded(utterances: Sequence[Utterance], rows: Sequence[Utterance]) -> list[Utterance]:
    """The rows that are utterances as they were written, and a sample of the variations."""
    written = {row.marked for row in utterances}
    return [row for row in rows if row.marked in written or crc32(row.marked.encode()) % EMBEDDED == 0]


def _regress(
    inputs: object, utterances: Sequence[Utterance], rows: Sequence[Utterance], penalty: float
) -> tuple[Array, Array]:
    """(features, acts) weights and (acts,) biases. An act with more variations does not become likelier for them."""
    shares = {act: lines**PRIOR for act, lines in Counter(row.act for row in utterances).items()}
    counts = Counter(row.act for row in rows)
    weights = np.array([shares[row.act] / counts[row.act] for row in rows])
    model = LogisticRegression(alpha=penalty, max_iter=300, tol=3e-4)
    model.fit(inputs, [SPOKEN.index(row.act) for row in rows], weights / weights.mean())
    return model.coef_.T, model.intercept_
