"""Fits both taggers, calibrates them on held-out utterances, and records how they err."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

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
from newsnav.understanding.regression import ActModel, Array
from newsnav.understanding.slots import SlotModel
from newsnav.understanding.tagger import SPOKEN, read

HELD_OUT = 0.2  # the share of the utterances that calibrates the regression
PRIOR = 0.75  # an act weighs as its number of lines to this power, so that small acts are not drowned
WORDING_C, MEANING_C = 2.0, 6.0
Views = tuple[ActModel, ActModel]


def train(
    folder: Path = MODELS, utterances: Sequence[Utterance] | None = None, *, cache: Path | None = None, seed: int = 0
) -> dict[str, float]:
    """Writes the two models and their confusions into `folder`, and returns the held-out figures."""
    utterances, embeddings = utterances or read_utterances(), Embeddings(cache)
    folder.mkdir(parents=True, exist_ok=True)
    weights, held_out = calibrate(utterances, embeddings, seed)
    rows, common = varied(utterances, seed), common_words(utterances)
    model = combine(fit_views(rows, common, _act_weights(utterances, rows), embeddings), weights)
    with_idioms(model, rows, embeddings).save(folder)
    fit_slots(rows, common, folder)
    write_confusions(held_out, folder)
    write_room_talk(folder)
    return figures(held_out)


def fit_views(
    rows: Sequence[Utterance], common: frozenset[str], weights: dict[str, float], embeddings: Embeddings
) -> Views:
    """One regression on the wording and one on the embedding. Fitted as one, each would lean on the other."""
    meaning, meaning_bias = _regress(embeddings.of([row.text for row in rows]), rows, weights, MEANING_C)
    values = [regression.features(row.text, row.words, row.situation, common) for row in rows]
    counts = Counter(feature for row in values for feature in row)
    kept = {feature: 1 for feature, count in counts.items() if count > 2}
    vectoriser = DictVectorizer(dtype=np.float32).fit([kept])
    inputs = vectoriser.transform(values)
    wording, wording_bias = _regress(inputs, rows, weights, WORDING_C)
    vocabulary = tuple(vectoriser.feature_names_)
    return (
        ActModel(SPOKEN, common, vocabulary, wording, np.zeros_like(meaning), wording_bias),
        ActModel(SPOKEN, common, vocabulary, np.zeros_like(wording), meaning, meaning_bias),
    )


def combine(views: Views, weights: Array) -> ActModel:
    """A weighted sum of the views' logits, which is again one logistic regression."""
    wording, meaning = views
    bias = weights[0] * wording.bias + weights[1] * meaning.bias
    return replace(wording, wording=weights[0] * wording.wording, meaning=weights[1] * meaning.meaning, bias=bias)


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
    views = fit_views(rows, common, _act_weights(known, rows), embeddings)
    with TemporaryDirectory() as scratch:
        crf = fit_slots(rows, common, Path(scratch))
    unknown = [situated(replace(row, marked=row.marked.replace("?", dice.choice(("?", "")))), dice) for row in unknown]
    scores = [
        [view.scores(row.text, row.words, row.situation, vector) for view in views]
        for row, vector in zip(unknown, embeddings.of([row.text for row in unknown]), strict=True)
    ]
    logits = np.array(scores).transpose(0, 2, 1)  # (utterances, acts, views)
    truth = np.arange(len(unknown)), [SPOKEN.index(row.act) for row in unknown]
    weights = minimize(lambda weights: -log_softmax(logits @ weights, axis=1)[truth].mean(), [0.5, 0.5]).x
    return weights, [
        HeldOut(row, read(row.text, row.words, dict(zip(SPOKEN, chances, strict=True)), crf, date(2000, 1, 1)))
        for row, chances in zip(unknown, softmax(logits @ weights, axis=1).tolist(), strict=True)
    ]


def _act_weights(utterances: Sequence[Utterance], rows: Sequence[Utterance]) -> dict[str, float]:
    """The weight of each row of an act. An act that gets more variations must not become likelier for it."""
    shares = {act: lines**PRIOR for act, lines in Counter(row.act for row in utterances).items()}
    scale = len(rows) / sum(shares.values())
    return {act: scale * shares[act] / count for act, count in Counter(row.act for row in rows).items()}


def _regress(inputs: object, rows: Sequence[Utterance], weights: dict[str, float], c: float) -> tuple[Array, Array]:
    """(features, acts) weights and (acts,) biases."""
    model = LogisticRegression(C=c, max_iter=300, tol=3e-4)
    model.fit(inputs, [SPOKEN.index(row.act) for row in rows], [weights[row.act] for row in rows])
    return model.coef_.T, model.intercept_
