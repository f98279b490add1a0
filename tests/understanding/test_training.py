"""The labelled utterances, and training on a small part of them."""

import json
from collections import Counter
from random import Random

import pytest

from newsnav.errors import BadInput
from newsnav.paths import MODELS
from newsnav.training.taggers.fitting import CONFUSIONS, train
from newsnav.training.taggers.measures import calibration_error, word_f1
from newsnav.training.taggers.utterances import Utterance, read_utterances
from newsnav.understanding.acts import ACTS, INTENTS, can_name_focus
from newsnav.understanding.tagger import Tagger
from newsnav.understanding.words import bare

UTTERANCES = read_utterances()


def few(each):
    return [row for act in ACTS for row in [row for row in UTTERANCES if row.act == act][:each]]


def test_the_data_is_large_and_says_nothing_twice():
    assert len(UTTERANCES) > 2500
    assert [text for text, count in Counter(bare(row.text) for row in UTTERANCES).items() if count > 1] == []
    assert [row for row in UTTERANCES if row.focus and not can_name_focus(row.act)] == []


def test_marks_become_labels():
    utterance = Utterance("{BBC} news on [U.S. politics], please", "topic")
    assert (utterance.text, utterance.focus) == ("BBC news on U.S. politics, please", "U.S. politics")
    assert utterance.labels == ["OUTLET", "O", "O", "TOPIC", "TOPIC", "O"]


@pytest.mark.parametrize(("text", "cause"), [("= tpoic\nsport", "heading"), ("= topic\n[sport", "bracket")])
def test_a_broken_line_is_named(tmp_path, text, cause):
    (tmp_path / "mine.txt").write_text(text)
    with pytest.raises(BadInput, match=f"mine.txt, line 2: .*{cause}"):
        read_utterances(tmp_path)


def test_training_writes_models_that_load(tmp_path):
    figures = train(tmp_path, few(12), folds=2)
    heard = Tagger.load(tmp_path).understand("anything on Uruguay?")
    assert heard.focus == "Uruguay" and heard.intents["TP"] > 0.5
    assert figures["intent accuracy"] > 0.5


def test_held_out_figures_do_not_leak(tmp_path):
    """With shuffled labels there is nothing to learn, unless a twin of a held-out utterance is trained on."""
    rows = few(6)
    acts = Random(0).sample([row.act for row in rows], len(rows))
    shuffled = [Utterance(row.marked, act) for row, act in zip(rows, acts, strict=True)]
    shuffled += [Utterance("{BBC} news on " + place, "topic") for place in ("[Chad]", "[Oman]") * 4]
    assert train(tmp_path, shuffled, folds=2)["controls right"] < 0.15


def test_the_shipped_taggers_are_calibrated_out_of_fold():
    confusions = json.loads((MODELS / CONFUSIONS).read_text())
    assert tuple(confusions["intents"]) == INTENTS
    stated = [max(said) for _, _, said, _ in confusions["samples"]]
    right = [said[INTENTS.index(meant)] == max(said) for meant, _, said, _ in confusions["samples"]]
    assert calibration_error(stated, right) <= 0.05


def test_measures():
    assert calibration_error([0.75] * 4 + [1.0] * 4, [1, 1, 1, 0, 1, 1, 0, 0]) == 0.25
    assert (word_f1("New York", "york city"), word_f1("sport", None)) == (0.5, 0)
