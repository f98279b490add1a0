"""The int8 graphs against what the same checkpoints give in PyTorch, at full precision."""

import subprocess
import sys

import pytest

from newsnav.language.reader import read
from newsnav.language.reranker import rerank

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
        ("Q: Where was the match played?", 1, "Oslo", 7.13, 4.21),
        ("Q: How much were the tickets?", 2, "40 euros.", 8.62, 5.35),
    ],
)
def test_the_reader_agrees(question, sentence, span, best, nowhere):
    """The figures are from the encoder of `transformers`, with the shipped tuning added to it."""
    extract = read(question, SENTENCES)[sentence]
    assert extract.text == span
    assert (extract.best, extract.nowhere) == pytest.approx((best, nowhere), abs=0.5)


def test_the_reader_notices_that_there_is_no_answer():
    assert all(extract.total < extract.nowhere for extract in read("Q: Who was the referee?", SENTENCES))


def test_sentences_past_the_readers_length_are_left_unread():
    extracts = read("Q: Where was the match played?", [SENTENCES[1], "la " * 500, SENTENCES[2]])
    assert extracts[0].text.startswith("Oslo") and extracts[2].text == ""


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
