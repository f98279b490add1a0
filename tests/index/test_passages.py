"""A sentence is told with what it leans on. All the text is invented."""

from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from newsnav.index.passages import MOST_WORDS, passage
from newsnav.index.records import Sentence
from newsnav.language.parser import read

LEAD = "The ferry sailed on Monday.\n\n"


def article(parsed):
    sentences = tuple(Sentence(None, n, each, None, n) for n, each in enumerate(parsed))
    return sentences, SimpleNamespace(sentences=lambda _: sentences)


def told(text, words):
    sentences, news = article(read("Ferry returns", text))
    sentence = next(each for each in sentences[1:] if words in each.parsed.text)
    return " ".join(each.parsed.spoken for each in passage(sentence, news))


def test_either_end_of_a_quotation_brings_the_whole_and_its_speaker():
    text = LEAD + "“Every other captain got a pardon. BUT NOT ME!” Sam Ode tweeted."
    whole = "“Every other captain got a pardon.” “BUT NOT ME!” Sam Ode tweeted."
    assert told(text, "NOT ME") == told(text, "Every other") == whole


def test_a_long_quotation_is_cut_to_the_sentence_and_its_speaker():
    filler = "We have repaired the engines and painted every deck of the old boat during the winter. " * 4
    text = (
        LEAD
        + f"“The ferry is safe,” Maria Lopez said. “{filler}"
        + "Fares on the route will fall by half from the first day of June.”"
    )
    assert told(text, "Fares") == (
        "“The ferry is safe,” Maria Lopez said. “Fares on the route will fall by half from the first day of June.”"
    )


def test_a_pronoun_brings_its_antecedent_past_a_caption():
    text = LEAD + "Two sailors fell overboard.\n\nMaria Lopez, left, greets the crew.\n\nThey were rescued at dawn."
    assert told(text, "rescued") == "Two sailors fell overboard. They were rescued at dawn."


def test_the_only_text_is_told_though_it_leans():
    assert told("They were rescued at dawn.", "rescued") == "They were rescued at dawn."


def test_an_analysis_of_the_first_release_still_gives_the_sentence_before():
    parsed = read("Ferry returns", LEAD + "Two sailors fell overboard. They were rescued at dawn.")
    sentences, news = article(replace(each, leans_on=()) for each in parsed)
    assert passage(sentences[3], news) == sentences[2:]


PARTS = [
    "He denied it.",
    "“We will sail.",
    "It is late,” Ana Ruiz said.",
    "Ruiz wrote to the crew and the port as follows:",
]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.sampled_from([*PARTS, "\n\n", "That boat " + "ran and " * 20 + "sank.", "ADVERTISEMENT\n"]), max_size=9)
)
def test_a_passage_is_short_and_in_order_and_the_first_sentence_always_has_one(parts):
    sentences, news = article(read("Ferry returns", " ".join(parts)))
    body = [each for each in sentences[1:] if not each.parsed.boilerplate]
    for sentence in body:
        found = passage(sentence, news)
        assert sentence in found or (not found and sentence is not body[0])
        assert list(found) == [each for each in body if each in found]
        assert len(found) < 2 or sum(len(each.parsed.spoken.split()) for each in found) <= MOST_WORDS
