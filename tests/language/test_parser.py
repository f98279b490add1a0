"""Articles, as they will be heard. All the text is invented."""

import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.language.analysis import Analysis
from newsnav.language.embedder import embed
from newsnav.language.parser import analyse, read
from newsnav.language.splitter import split
from newsnav.language.syntax import pipeline, trees
from newsnav.paths import DATA

PROSE = "The ferry sailed on Monday. The crossing took an hour.\n\n"


def last(text):
    return read("Ferry returns", text)[-1]


@pytest.mark.parametrize(
    "text",
    [
        "LONDON, England (CNN) -- The boat sank at noon.",
        "(Reuters) - The boat sank at noon.",
        "WASHINGTON — The boat sank at noon.",
        "SALEM, Ore. (AP) — The boat sank at noon.",
        "OSLO/BERGEN (Reuters) - The boat sank at noon.",
        "DANVILLE, Ky. –- The boat sank at noon.",
        "WASHINGTON ― The boat sank at noon.",
        "BREAKING: The boat sank at noon.",
        "The boat (pictured) sank at noon.",
        "But the boat sank at noon.",
        "However, the boat sank at noon.",
        "The boat sank at noon https://example.com/a?b=1.",
    ],
)
def test_spoken_is_tidied_and_the_text_is_not(text):
    assert (last(text).text, last(text).spoken) == (text, "The boat sank at noon.")


@pytest.mark.parametrize(
    "text",
    [
        "Iran -- a large country -- voted today.",
        "NASA — America's space agency — lost a probe.",
        "But for the rain, we would have won.",
    ],
)
def test_what_only_looks_like_a_dateline_or_a_link_stays(text):
    assert last(text).spoken == text


@pytest.mark.parametrize(
    "card",
    [
        "Anastasia (Ana) OdeOde wins the harbour vote Ferry fares rise",
        "Ana Marie OdeOde wins the vote. Why do ferry fares rise? Nobody knows",
        "Ana Marie Ode Council backs the harbour plan Ferry fares rise",
    ],
)
def test_a_hover_card_is_not_read_out(card):
    text = f"Mayor Ana Ode {card} MORE opened the bridge."
    sentence = last(PROSE + text)
    assert (sentence.text, sentence.spoken) == (text, "Mayor Ana Ode opened the bridge.")


@pytest.mark.parametrize(
    ("title", "spoken"),
    [
        ("REPORT: Ferry to return", "Ferry to return"),
        ("WATCH LIVE: Ferry returns [VIDEO]", "Ferry returns"),
        ("Ferries That Sail Today [COMPLETE LIST]", "Ferries That Sail Today"),
        ("Opinion | Bring the ferry back", "Bring the ferry back"),
        ("Lopez: The ferry will return", "Lopez: The ferry will return"),
        ("Fact check: The ferry sank", "Fact check: The ferry sank"),
        ("May jobs report: Ferries hire", "May jobs report: Ferries hire"),
        ("Video: Ferries", "Video: Ferries"),
    ],
)
def test_labels_leave_a_headline(title, spoken):
    (headline,) = read(title, "")
    assert (headline.text, headline.spoken) == (title, spoken)


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("Maria Lopez resigned on Monday. She faces a fine.", "Maria Lopez faces a fine."),
        ("Maria Lopez resigned on Monday. Her boat was sold.", "Maria Lopez’s boat was sold."),
        ("Maria Lopez resigned on Monday. He faces a fine.", "He faces a fine."),
        ("Maria Lopez met the mayor on Monday. She faces a fine.", "She faces a fine."),
        ("Maria Lopez resigned on Monday. She blamed Lopez.", "She blamed Lopez."),
        ("Maria Lopez's daughter resigned on Monday. She faces a fine.", "She faces a fine."),
    ],
)
def test_a_pronoun_is_named_only_beyond_doubt(text, spoken):
    assert last(text).spoken == spoken


def test_a_speaker_is_named():
    sentence = last('The boat was late, Maria Lopez said. "The tide was low," she added.')
    assert (sentence.spoken, sentence.dangling) == ('"The tide was low," Maria Lopez added.', False)


@pytest.mark.parametrize(
    "before",
    [
        "Maria Lopez said that Susan Clark was late.",
        "Maria Lopez told the captain that the boat was late.",
        "Maria Lopez accused her of lying.",
        "David Brown said his wife was late.",
    ],
)
def test_a_pronoun_in_doubt_stays(before):
    sentence = last(f"{before} She said the tide was low.")
    assert (sentence.spoken, sentence.dangling) == ("She said the tide was low.", True)


@pytest.mark.parametrize(
    ("text", "dangling"),
    [
        ("He denied it.", True),
        ("They were rescued at dawn.", True),
        ("That angered the crew.", True),
        ('"We will be back soon."', True),
        ("Maria Lopez said she would resign.", False),
        ("Workers lost their jobs.", False),
        ("This year the harvest failed.", False),
        ("So far, nine boats have come home.", False),
        ("In her speech, Maria Lopez promised a new ferry.", False),
        ("But the harbour stayed open all night.", False),
        ("Presenting her budget, Maria Lopez promised a new ferry.", False),
        ("In the other, the court sided with the crew.", True),
        ("The idea that ferries are safe was tested.", True),
        ("The move angered the islanders.", True),
        ("Maria Lopez thanked him for the rescue.", True),
        ("For example, fares rose in May.", True),
        ("Before that it had been a warehouse.", True),
    ],
)
def test_dangling(text, dangling):
    assert last(PROSE + text).dangling is dangling


@pytest.mark.parametrize(
    "line",
    [
        "Watch the crew come ashore »",
        "Maria Lopez, left, greets the crew.",
        "The ferry at its berth. (Sam Ode/Getty Images)",
        "By Maria Lopez and Sam Ode",
        "Published: April 23, 2013 9:39 AM",
        "Sam Ode contributed to this report.",
        "Sign up for our morning newsletter.",
        "Get breaking news alerts on your phone.",
        "FILE PHOTO: A ferry leaves the port of Bergen, Norway, May 4, 2021.",
        "Islanders wait for the boat in Kirkwall, Scotland, Tuesday, July 14, 2020.",
        "Eva Lund is a senior writer at The Island Times, covering transport.",
        "Harbour Hour airs every weekday on the Island News channel.",
        "The boat is late again. Shame on them. — Sam Ode (@samode) May 4, 2021",
        "ADVERTISEMENT",
        "What happens next",
        "https://example.com/ferry",
        "Ferry returns.",
    ],
)
def test_boilerplate(line):
    assert last(PROSE + line).boilerplate


@pytest.mark.parametrize(
    "line",
    [
        "Gov. Sam Ode (R) signed the bill.",
        "By Monday the crew had left.",
        "The road, right, left or straight on, was shut.",
        "The ferry sank near Bergen on May 4, 2021.",
        "Eva Lund, a writer at The Island Times, was on board.",
        "Watch makers had a good year.",
        "Fans can subscribe to the club's channel.",
    ],
)
def test_reporting_is_not_boilerplate(line):
    assert not last(PROSE + line).boilerplate


def test_a_teaser_needs_no_full_stop():
    assert not last("Islanders cheer as the boat comes back").boilerplate


def test_an_untitled_article_is_headed_by_its_first_real_sentence():
    sentences = read(None, "August 17, 2011\n\nOSLO (AP) — The ferry sailed on Monday. The crossing took an hour.")
    assert [(sentence.spoken, sentence.boilerplate) for sentence in sentences] == [
        ("The ferry sailed on Monday.", False),
        ("August 17, 2011", True),
        ("The crossing took an hour.", False),
    ]


@given(st.none() | st.text(max_size=30), st.text(max_size=200))
def test_any_text_is_analysed_and_survives_storage(title, text):
    analysis = analyse(title, text)
    stored = Analysis.from_bytes(analysis.to_bytes())
    assert stored.sentences == analysis.sentences
    assert not stored.sentences[0].boilerplate
    assert np.all((stored.vectors * analysis.vectors).sum(axis=1) > 0.999)


def test_parsing_leaves_pytorch_alone():
    code = "import sys, newsnav.language.parser as p; p.parse('It ran.'); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def sample_sentences():
    articles = map(json.loads, (DATA / "sample.jsonl").read_text(encoding="utf-8").splitlines())
    return [piece.text for article in articles for piece in split(article["text"])][:120]


def test_entities_are_those_that_spacy_finds():
    sentences = [*sample_sentences(), "Paris", "She left for New York"]
    ours = [[(word.entity, word.opens_entity) for word in words] for words in trees(sentences)]
    docs = pipeline().get_pipe("ner").pipe(map(pipeline().make_doc, sentences))
    assert ours == [[(token.ent_type_, token.ent_iob_ == "B") for token in doc] for doc in docs]


def test_a_vector_hardly_depends_on_its_batch():
    sentences = sample_sentences()[:30]
    alone = np.vstack([embed([sentence]) for sentence in sentences])
    assert (embed(sentences) * alone).sum(axis=1).min() > 0.97


def test_share_symbols_are_not_spoken():
    sentence = last("Kestrel Ferries (KES.L) bought Tidewell (NYSE: TDW) from its founder , the firm said.")
    assert sentence.spoken == "Kestrel Ferries bought Tidewell from its founder, the firm said."
