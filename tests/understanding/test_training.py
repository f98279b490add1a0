"""The labelled utterances, and training on a small part of them."""

import json
from collections import Counter
from datetime import date
from random import Random

import numpy as np
import pytest

from newsnav.errors import BadInput
from newsnav.paths import MODELS
from newsnav.training.taggers import confusions, embeddings
from newsnav.training.taggers.fitting import train
from newsnav.training.taggers.measures import calibration_error, word_f1
from newsnav.training.taggers.utterances import Utterance, read_utterances
from newsnav.understanding.tagger import SPOKEN, Tagger
from newsnav.understanding.words import bare

UTTERANCES = read_utterances()


def few(each):
    return [row for act in SPOKEN for row in [row for row in UTTERANCES if row.act == act][:each]]


def test_the_data_has_every_act_and_says_nothing_twice():
    assert min(Counter(row.act for row in UTTERANCES)[act] for act in SPOKEN) >= 20
    lines = Counter((bare(row.text), row.after) for row in UTTERANCES)
    assert [line for line, count in lines.items() if count > 1] == []


def test_marks_become_labels():
    utterance = Utterance("<day Monday's> {BBC} news on [U.S. politics], please", "topic")
    assert (utterance.text, utterance.focus) == ("Monday's BBC news on U.S. politics, please", "U.S. politics")
    assert utterance.labels == ["day", "outlet", "O", "O", "subject", "subject", "O"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("= tpoic\nsport", "heading"),
        ("= topic\n[sport", "bracket"),
        ("= top\n<count 3>", "slot"),
        ("= yes\n!", "words"),
    ],
)
def test_a_broken_line_is_named(tmp_path, text, cause):
    (tmp_path / "mine.txt").write_text(text)
    with pytest.raises(BadInput, match=f"mine.txt, line 2: .*{cause}"):
        read_utterances(tmp_path)


def test_training_writes_models_that_load(tmp_path, caplog):
    figures = train(tmp_path, few(8))
    taught = next(row for row in few(8) if row.act == "mute")
    request = Tagger.load(tmp_path).understand(taught.text, today=date(2020, 1, 1))
    assert (request.act, request.subject, caplog.text) == ("mute", taught.focus, "")
    assert figures["acts right"] > 0.4


def test_held_out_figures_do_not_leak(tmp_path):
    """With shuffled labels there is nothing to learn, unless a twin of a held-out utterance is trained on."""
    rows = few(6)
    acts = Random(0).sample([row.act for row in rows], len(rows))
    shuffled = [Utterance(row.marked, act) for row, act in zip(rows, acts, strict=True)]
    assert train(tmp_path, shuffled)["acts right"] < 0.15


def test_cached_embeddings_are_not_made_again(tmp_path, monkeypatch):
    first = embeddings.Embeddings(tmp_path / "cache").of(["Next story.", "stop"])
    monkeypatch.delattr(embeddings, "meanings")
    assert np.array_equal(embeddings.Embeddings(tmp_path / "cache").of(["next story", "stop"]), first)


def test_the_shipped_taggers_are_calibrated_on_held_out_utterances():
    held_out = json.loads((MODELS / confusions.FILE).read_text())
    stated = [max(chances) for _, _, chances, _ in held_out["samples"]]
    right = [chances[held_out["acts"].index(meant)] == max(chances) for meant, _, chances, _ in held_out["samples"]]
    assert calibration_error(stated, right) <= 0.05


def test_measures():
    assert calibration_error([0.75] * 4 + [1.0] * 4, [1, 1, 1, 0, 1, 1, 0, 0]) == 0.25
    assert (word_f1("New York", "york city"), word_f1("sport", None)) == (0.5, 0)
