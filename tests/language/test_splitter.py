"""Sentences and paragraphs. All the text is invented."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.language import boilerplate
from newsnav.language.splitter import LONGEST_SENTENCE, MOST_SENTENCES, split


def texts(text):
    return [piece.text for piece in split(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Ana Ruiz met Sen. Bo Lind.|They talked.",
        "She flew to the U.S. on Monday.|She stayed in the U.S.|The trip was long.",
        "The U.N. Security Council met at 9 a.m. Tuesday.",
        "John F. Marsh Jr. is No. 1 in St. Ives.",
        '"Why?" Ruiz asked.|"It is late.|Go home."|Nobody moved.',
        "“Stop!” he cried.|Prices rose 3.5% in 2020.|40 shops closed.",
        "It ended.|iPhones were sold.",
        "1. Buy the ticket first.",
        "Watch the rescue »|The boat sank.",
        "`` It is over, '' he said.|`` We lost. ''|The crowd left.",
        "ST. IVES, England (AP) — A boat sank.",
    ],
)
def test_splits_only_at_the_marks(marked):
    assert texts(marked.replace("|", " ")) == marked.split("|")


def test_a_lost_space_still_ends_a_sentence():
    assert texts("The vote failed.The mayor left for example.com today.")[0] == "The vote failed."


def test_no_sentence_runs_across_paragraphs():
    pieces = split("Harbour news\nThe ferry sailed\r\n\r\nIt was full. It was late.")
    assert [(piece.paragraph, piece.alone) for piece in pieces] == [(1, True), (2, True), (3, False), (3, False)]


@pytest.mark.parametrize("width", [50, 60, 72, 80, 100])
def test_hard_wrapped_text_reads_as_unwrapped(width):
    paragraphs = [
        "The harbour board of Port Ellery voted on Monday to buy a second ferry from the Northern Marine Works of "
        "Kestrel Bay, after a winter in which the old boat missed forty sailings. Mayor Ana Ruiz called it overdue.",
        "What comes next",
        "The new boat is to be delivered in May, and will carry twice as many cars as the one that it is to join.",
    ]
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert split(wrapped) == split("\n\n".join(paragraphs))


def test_a_quotation_stays_open_over_its_sentences():
    pieces = split('"We lost. It hurt. Badly," Ruiz said. She left.')
    assert [piece.in_quote for piece in pieces] == [False, True, True, False]


@pytest.mark.parametrize("unit", ["word ", "x", "It ran. ", "A.", "a\n", "By " + "Aa" * 300 + " Aa!"])
def test_absurd_text_is_bounded(unit):
    pieces = split(unit * (400_000 // len(unit)))
    assert 0 < len(pieces) <= MOST_SENTENCES
    assert max(len(piece.text) for piece in pieces) <= LONGEST_SENTENCE
    assert not boilerplate.is_boilerplate(pieces[0].text)


@given(st.lists(st.sampled_from(["Mr.", "It", "ran", "U.S.", "3", ".", "?", '"', "”", "»", "é", " ", " ", "\n"])))
def test_every_word_is_kept_in_order(parts):
    lines = [line for line in "".join(parts).splitlines() if any(map(str.isalnum, line))]
    found = texts("\n".join(lines))
    assert all(found)
    assert "".join("".join(found).split()) == "".join("".join(lines).split())
