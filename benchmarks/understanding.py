"""Scores the taggers on other people's wording: `python -m benchmarks.understanding DATA_FOLDER`.

The folder holds `utterances/*.jsonl` and `news/{newsqa,coqa,onestop}/questions.jsonl`; see docs/understanding.md.
"""

import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline

from benchmarks.measuring import rows
from newsnav.training.taggers.measures import calibration_error, word_f1
from newsnav.training.taggers.utterances import read_utterances
from newsnav.understanding.acts import ACTS, CONTROLS
from newsnav.understanding.tagger import Tagger
from newsnav.understanding.words import bare

QUESTION_SETS = ("newsqa", "coqa", "onestop")
SCORED = ("TP", "ST", "QA", "GR", "II", "yes", "no", "repeat", "stop", "thanks")


def verdict(understanding):
    return understanding.control or max(understanding.intents, key=understanding.intents.get)


def stock_classifier(utterances):
    """The usual first choice, on the same training data: TF-IDF of words and pairs, into a logistic regression."""
    labels = [row.act if row.act in CONTROLS else ACTS[row.act].intent for row in utterances]
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression(C=30, max_iter=300))
    return model.fit([row.text for row in utterances], labels)


def score_utterances(tagger, stock, said, trained_on):
    texts, truth = [row["text"] for row in said], [row.get("control") or row["intent"] for row in said]
    heard, seconds = [], []
    for text in texts:
        start = time.perf_counter()
        heard.append(tagger.understand(text))
        seconds.append(time.perf_counter() - start)
    ours, theirs = np.array([verdict(one) for one in heard]), stock.predict(texts)
    print(f"{'F1':24}{'rows':>6}{'ours':>8}{'stock':>8}")
    for label in SCORED:
        scores = (f1_score(truth, guesses, labels=[label], average="macro") for guesses in (ours, theirs))
        print(f"{label:24}{truth.count(label):6}", *(f"{score:7.3f}" for score in scores))

    groups = defaultdict(list)
    for number, row in enumerate(said):
        groups[row.get("original_label") or row.get("kind")].append(number)
    groups["all"] = list(range(len(said)))
    groups["all, wording not in data/"] = [number for number, text in enumerate(texts) if bare(text) not in trained_on]
    groups["controls"] = [number for number, label in enumerate(truth) if label in CONTROLS]
    print("\nAccuracy")
    for name, numbers in groups.items():
        print(
            f"{name:25}{len(numbers):5}", *(f"{(guesses == truth)[numbers].mean():7.3f}" for guesses in (ours, theirs))
        )

    requests = [(one.intents, label) for one, label in zip(heard, truth, strict=True) if label not in CONTROLS]
    stated = [max(intents.values()) for intents, _ in requests]
    right = [intents[label] == max(intents.values()) for intents, label in requests]
    named = [
        (row["focus"], one.focus)
        for row, one in zip(said, heard, strict=True)
        if row["intent"] == "TP" and row.get("focus")
    ]
    print(f"\nexpected calibration error {calibration_error(stated, right):.3f}")
    print(f"focus word F1 {mean(word_f1(*pair) for pair in named):.3f} on {len(named)} requests")
    print(f"median {median(seconds) * 1e3:.1f} ms an utterance")


def score_questions(tagger, stock, folder):
    print(f"\n{'Questions taken as QA':24}{'rows':>6}{'ours':>8}{'stock':>8}{'focused':>9}{'control':>9}")
    for name in QUESTION_SETS:
        written = [row["question"] for row in rows(folder / "news" / name / "questions.jsonl")]
        for style, texts in (("as written", written), ("bare", [bare(text) for text in written])):
            heard = [tagger.understand(text) for text in texts]
            shares = (
                mean(verdict(one) == "QA" for one in heard),
                np.mean(stock.predict(texts) == "QA"),
                mean(one.focus_probability > 0.5 for one in heard),
                mean(one.control is not None for one in heard),
            )
            print(f"{name + ', ' + style:24}{len(texts):6}", *(f"{share:7.3f}" for share in shares))


def main(folder):
    tagger, utterances = Tagger.load(), read_utterances()
    stock = stock_classifier(utterances)
    said = [row for file in sorted((folder / "utterances").glob("*.jsonl")) for row in rows(file)]
    score_utterances(tagger, stock, said, {bare(row.text) for row in utterances})
    score_questions(tagger, stock, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
