"""Fits both taggers, calibrates them on held-out folds, and records how they err."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn_crfsuite import CRF

from newsnav.language.embedder import embed
from newsnav.paths import MODELS
from newsnav.training.taggers.measures import calibration_error, word_f1
from newsnav.training.taggers.utterances import Utterance, common_words, padded, read_utterances, refocused
from newsnav.understanding import focus, intents
from newsnav.understanding.acts import ACTS, INTENTS, MEMBERSHIP, NAMES, REQUESTS, can_name_focus
from newsnav.understanding.focus import FocusModel
from newsnav.understanding.intents import Array, IntentModel, softmax
from newsnav.understanding.tagger import Reading, likeliest, read
from newsnav.understanding.words import bare, split

CONFUSIONS = "confusions.json"
SAMPLES = 1500  # kept in that file
WORDING_C, MEANING_C = 2.0, 15.0
KNOWN_PHRASE = 3.0  # logits


def train(
    folder: Path = MODELS, utterances: Sequence[Utterance] | None = None, *, folds: int = 5, seed: int = 0
) -> dict[str, float]:
    """Writes the two models and their confusions into `folder`, and returns the cross-validated figures."""
    utterances = utterances or read_utterances()
    folder.mkdir(parents=True, exist_ok=True)
    weights, held_out = cross_validate(utterances, folds, seed)
    views = fit_views(utterances, seed)
    memorise(combine(views, weights), utterances).save(folder)
    fit_focus(utterances, views[0].common, folder, seed)
    _write_confusions(held_out, folder / CONFUSIONS, seed)
    return _figures(held_out)


def fit_views(utterances: Sequence[Utterance], seed: int) -> tuple[IntentModel, IntentModel]:
    """One regression on the wording and one on the embedding. Fitted as one, each would lean on the other."""
    common = common_words(utterances)
    rows = [*utterances, *(padded(utterance, Random(f"{seed} {utterance.marked}")) for utterance in utterances)]
    rows += [row for row in refocused(utterances, Random(seed)) if row.act != "topic" or "{" in row.marked]
    vectors = np.array([_vector(row.text) for row in rows])  # (rows, embedding dimensions)
    meaning, meaning_bias = _regress(vectors, rows, MEANING_C)

    rows += [replace(row, marked=row.marked.replace("?", "")) for row in utterances]
    rows += refocused(utterances, Random(seed + 1))
    counter = CountVectorizer(analyzer=lambda text: intents.features(text, common), min_df=2, dtype=np.float64)
    wording, wording_bias = _regress(counter.fit_transform([row.text for row in rows]), rows, WORDING_C)
    vocabulary = tuple(counter.get_feature_names_out())
    return (
        IntentModel(common, vocabulary, wording, np.zeros_like(meaning), wording_bias),
        IntentModel(common, vocabulary, np.zeros_like(wording), meaning, meaning_bias),
    )


def combine(views: tuple[IntentModel, IntentModel], weights: Array) -> IntentModel:
    """A weighted sum of the views' logits, which is again one logistic regression."""
    wording, meaning = views
    bias = weights[0] * wording.bias + weights[1] * meaning.bias
    return replace(wording, wording=weights[0] * wording.wording, meaning=weights[1] * meaning.meaning, bias=bias)


def memorise(model: IntentModel, utterances: Sequence[Utterance]) -> IntentModel:
    """Favours the label of a phrase that is in the data, which regularising would outvote: "don't stop" is no stop."""
    acts = {intents.phrase(utterance.text): NAMES.index(utterance.act) for utterance in utterances}
    wording = model.wording.copy()
    for row, feature in enumerate(model.vocabulary):
        if feature in acts:
            wording[row, acts[feature]] += KNOWN_PHRASE
    return replace(model, wording=wording)


def fit_focus(utterances: Sequence[Utterance], common: frozenset[str], folder: Path, seed: int) -> FocusModel:
    dice = Random(seed)
    rows = [utterance for utterance in utterances if can_name_focus(utterance.act)]
    requests = [row for row in rows if row.act != "question"]
    rows += [padded(row, dice) for row in requests] + refocused(requests, dice)
    crf = CRF(c1=0.05, c2=0.5, max_iterations=60, model_filename=str(folder / focus.FILE))
    crf.fit([focus.features(split(row.text), row.act, common) for row in rows], [row.labels for row in rows])
    return FocusModel(folder, common)


def cross_validate(
    utterances: Sequence[Utterance], folds: int, seed: int
) -> tuple[Array, list[tuple[Utterance, Reading]]]:
    """The views' weights that calibrate the held-out utterances, and how each of those was then read.

    Variations are made inside a fold, so no twin of a held-out utterance is trained on. Half lose their punctuation.
    """
    held_out, scores, crfs = [], [], []
    acts = [utterance.act for utterance in utterances]
    for known, unknown in StratifiedKFold(folds, shuffle=True, random_state=seed).split(acts, acts):
        training = [utterances[row] for row in known]
        views = fit_views(training, seed)
        with TemporaryDirectory() as scratch:
            crfs += [fit_focus(training, views[0].common, Path(scratch), seed)] * len(unknown)
        for row in unknown:
            text = bare(utterances[row].text) if row % 2 else utterances[row].text
            held_out.append((utterances[row], text))
            scores.append([view.scores(text, _vector(text)) for view in views])
    logits = np.array(scores).transpose(0, 2, 1)  # (utterances, acts, views)
    truth = np.arange(len(held_out)), [NAMES.index(utterance.act) for utterance, _ in held_out]
    weights = minimize(lambda weights: -np.log(softmax(logits @ weights)[truth]).mean(), [0.5, 0.5]).x
    readings = zip(held_out, logits @ weights, crfs, strict=True)
    return weights, [(utterance, read(text, logit, crf)) for (utterance, text), logit, crf in readings]


def _vector(text: str) -> Array:
    return _embedding(bare(text))


@cache
def _embedding(text: str) -> Array:
    return np.asarray(embed([text])[0])


def _regress(inputs: object, rows: Sequence[Utterance], c: float) -> tuple[Array, Array]:
    """(features, acts) weights and (acts,) biases. Small acts weigh more, so the result is nearer a likelihood."""
    acts = [NAMES.index(row.act) for row in rows]
    balance = {act: (len(acts) / len(NAMES) / count) ** 0.5 for act, count in Counter(acts).items()}
    model = LogisticRegression(C=c, class_weight=balance, max_iter=300, tol=3e-4).fit(inputs, acts)
    return model.coef_.T, model.intercept_


def _write_confusions(held_out: Sequence[tuple[Utterance, Reading]], file: Path, seed: int) -> None:
    """For the user simulator: what was meant, beside what the taggers said of it."""
    requests = [pair for pair in held_out if pair[0].act in REQUESTS]
    samples = [
        [
            ACTS[utterance.act].intent,
            int(utterance.act == "question" or utterance.focus is not None),
            (reading.acts @ MEMBERSHIP).round(3).tolist(),
            round(reading.focus_probability, 3),
        ]
        for utterance, reading in Random(seed).sample(requests, min(SAMPLES, len(requests)))
    ]
    file.write_text(json.dumps({"intents": INTENTS, "samples": samples}, separators=(",", ":")) + "\n")


def _figures(held_out: Sequence[tuple[Utterance, Reading]]) -> dict[str, float]:
    requests = [pair for pair in held_out if pair[0].act in REQUESTS]
    controls = [pair for pair in held_out if pair[0].act not in REQUESTS]
    said = np.array([reading.acts for _, reading in requests]) @ MEMBERSHIP  # (requests, intents)
    right = said.argmax(axis=1) == [INTENTS.index(ACTS[utterance.act].intent) for utterance, _ in requests]
    overlaps = [
        word_f1(utterance.focus, reading.found.topic or reading.found.outlet)
        for utterance, reading in requests
        if utterance.act == "topic" and utterance.focus
    ]
    return {
        "utterances": len(held_out),
        "intent accuracy": float(right.mean()),
        "calibration error": calibration_error(said.max(axis=1), right),
        "controls right": float(np.mean([likeliest(reading.acts) == utterance.act for utterance, reading in controls])),
        "false controls": float(np.mean([likeliest(reading.acts) not in REQUESTS for _, reading in requests])),
        "focus word F1": float(np.mean(overlaps)),
    }
