"""Opinion, bylines and the training of the article models. All the text is invented."""

import pytest

from newsnav.english.labels import author_in
from newsnav.errors import BadInput
from newsnav.language import boilerplate, implications, opinion
from newsnav.language.linear import LinearModel
from newsnav.language.splitter import split
from newsnav.training import boilerplate as boilerplate_training
from newsnav.training import implications as implications_training
from newsnav.training import opinion as opinion_training
from newsnav.training.corpus import LabelledArticle

COLUMN = (
    "Let's be honest: we have failed our islands. Why should anyone trust the council now? I don't, and neither "
    "should you. The truth is that a ferry is not a luxury. It is simply what a decent country owes its people. "
    "Of course it costs money. But so does everything that matters. We must do better, and we can."
)
REPORT = (
    "The council voted on Monday to close the ferry, officials said. The vote was 7 to 2. “It was a hard choice,” "
    "Mayor Ana Ruiz said in a statement. The route carried 40,000 people last year, according to the port. "
    "Ruiz told reporters that a bus would replace it. The union did not respond to a request for comment."
)


@pytest.mark.parametrize(
    ("url", "labels", "filed"),
    [
        ("https://post.example/2026/opinion/ferry.html", [], True),
        ("https://post.example/commentisfree/2026/may/ferry", [], True),
        ("https://opinion.post.example/ferry", [], True),
        (None, ["Transport", "Op-Ed"], True),
        (None, ["News/Editorials"], True),
        ("https://post.example/law/court-opinion-on-ferry?from=/opinion/", ["Public opinion"], False),
        ("https://post.example/opinion-polls/ferry", [], False),
        ("not an address", [""], False),
    ],
)
def test_where_a_publisher_files_it(url, labels, filed):
    assert opinion.is_filed_as_opinion(url, labels) is filed


def test_how_it_is_written():
    assert opinion.reads_as_opinion("Save the ferry", split(COLUMN))
    assert not opinion.reads_as_opinion("Council closes ferry", split(REPORT))
    assert not opinion.reads_as_opinion("Council closes ferry", split(f"{REPORT}\n\n“{COLUMN}” Sam Ode said."))
    assert not opinion.reads_as_opinion("Council closes ferry", [])
    assert opinion.reads_as_opinion("Council closes ferry | Editorial", [])


@pytest.mark.parametrize(
    ("line", "author"),
    [
        ("By Ana Ruiz", "Ana Ruiz"),
        ("BY ANA RUIZ AND SAM ODE", "Ana Ruiz and Sam Ode"),
        ("By Ana de Vries, Transport Correspondent", "Ana de Vries"),
        ("Written by Joseph K. Bell | May 4", "Joseph K. Bell"),
        ("Ana Ruiz is a columnist.", "Ana Ruiz"),
        ("By Staff Reporter", None),
        ("By Monday the crew had left.", None),
        ("By New Year, Ana Ruiz had left the island.", None),
    ],
)
def test_bylines(line, author):
    assert author_in(line, note=True) == author


def test_opinion_is_learned_from_the_labels_given(tmp_path):
    articles = [LabelledArticle(COLUMN, opinion=False), LabelledArticle(REPORT, opinion=True)]
    opinion_training.train(articles, tmp_path)
    model = LinearModel.load(tmp_path / opinion.FILE)
    assert [opinion.reads_as_opinion(None, split(each.text), model) for each in articles] == [False, True]
    with pytest.raises(BadInput, match="opinion"):
        opinion_training.train(articles[:1], tmp_path)


@pytest.mark.parametrize(
    "line",
    [
        "CLOSE A shopkeeper said it was the “biggest fire” that she had seen.",
        "Corrections and clarifications:This story has been updated to clarify that Sam Ode still runs the port.",
        "FILE PHOTO: Port Alder's mayor Ana Ruiz speaks in Kelmouth, April 17, 2013.",
        "Find the collection here",
    ],
)
def test_a_caption_or_a_note_above_a_report_is_boilerplate(line):
    first, *rest = boilerplate.find(split(f"{line}\n\n{REPORT}"), {})
    assert first and not any(rest)


def test_boilerplate_is_learned_from_what_an_outlet_repeats(tmp_path):
    motto = "Fair winds from all of us on the quay."
    articles = [LabelledArticle(f"Boat {n} sailed at noon. {motto}", source="Post") for n in range(3)]
    boilerplate_training.train(articles, tmp_path)
    model = LinearModel.load(tmp_path / boilerplate.FILE)
    assert model.log_odds(boilerplate.features(motto)) > 0 > model.log_odds(boilerplate.features(REPORT[:63]))


def test_consequences_and_next_steps_are_learned_from_written_examples(tmp_path):
    implications_training.train([LabelledArticle(REPORT)], tmp_path)
    models = {kind: LinearModel.load(tmp_path / file) for kind, file in implications.FILES.items()}
    ahead = implications.features("A verdict is expected next week.")
    assert models[implications.NEXT_STEP].log_odds(ahead) > 0 > models[implications.CONSEQUENCE].log_odds(ahead)
    with pytest.raises(BadInput, match="corpus"):
        implications_training.train([], tmp_path)
