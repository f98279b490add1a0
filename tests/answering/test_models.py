"""The int8 graphs against what the same checkpoints give in PyTorch, at full precision."""

import subprocess
import sys

import pytest

from newsnav.language.reader import read, tuning_for
from newsnav.language.reranker import rerank
from newsnav.paths import MODELS

SENTENCES = [
    "Mara Lindqvist headed in a corner in the 89th minute.",
    "The match was played in Oslo on Friday.",
    "Tickets cost 40 euros.",
]


@pytest.mark.parametrize(
    ("question", "logits"),
    [
        ("Where was the match played?", [-6.98, 8.28, -10.87]),
        ("How much were the tickets?", [-10.45, -10.75, 6.12]),
        ("Who was the referee?", [-9.68, -10.63, -11.16]),
    ],
)
def test_the_cross_encoder_agrees(question, logits):
    assert rerank(question, SENTENCES) == pytest.approx(logits, abs=0.6)


@pytest.mark.parametrize(
    ("question", "sentence", "span", "best", "nowhere"),
    [
        ("Where was the match played?", 1, "Oslo", 16.45, 1.55),
        ("How much were the tickets?", 2, "40 euros", 15.24, 3.26),
    ],
)
def test_the_reader_agrees(question, sentence, span, best, nowhere):
    extract = read(question, SENTENCES)[sentence]
    assert extract.text == span
    assert (extract.best, extract.nowhere) == pytest.approx((best, nowhere), abs=0.8)


def test_the_reader_notices_that_there_is_no_answer():
    assert all(extract.total < extract.nowhere for extract in read("Who was the referee?", SENTENCES))


def test_sentences_past_the_readers_length_are_left_unread():
    extracts = read("Where was the match played?", [SENTENCES[1], "la " * 400, SENTENCES[2]])
    assert extracts[0].text == "Oslo" and extracts[2].text == ""


def test_the_shipped_tuning_changes_the_logits_and_keeps_the_answer():
    stock, tuned = (read("Where was the match played?", SENTENCES, tuning)[1] for tuning in (None, tuning_for(MODELS)))
    assert tuned.text == stock.text == "Oslo" and tuned.total > tuned.nowhere
    assert abs(tuned.total - stock.total) + abs(tuned.nowhere - stock.nowhere) > 1


def test_the_lexicon_works_without_the_reader_and_the_reranker():
    code = (
        "import sys; sys.modules['newsnav.language.reader'] = sys.modules['newsnav.language.reranker'] = None;"
        "from newsnav.language.lexicon import is_known, is_name, rarity;"
        "print(is_name('norway'), is_name('bread'), is_known('qusra'), rarity('the') < rarity('bread') < 1)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "True",
        "False",
        "False",
        "True",
    ]
