"""On invented articles."""

import pytest

from newsnav.answering.suggestions import suggest
from newsnav.training.corpus import LabelledArticle, analysed

HEADLINE = "Ferry sinks off Calder as Ana Brook orders inquiry"
OFFERED = {
    "How many people were injured?": "At least 21 people were injured, and two boats joined the search.",
    "What caused it?": "The sinking of the ferry was caused by a broken bow door.",
    "Who is Ana Brook?": "The inquiry was the idea of Ana Brook, the transport minister.",
    "What did police say?": "Police said the captain had ignored three storm warnings before leaving the harbour "
    "with a full load of lorries.",
    "What do experts say?": '"Old ships with open car decks flood within minutes once water passes the doors," said '
    "Tom Reed, a professor of naval engineering.",
}
NOT_OFFERED = [
    "Brook released the e-mails to a committee.",
    "Brook wasted no time on Tuesday in blaming the owners.",
    "The owners accused Obama of neglect.",
    "He said the captain had ignored three storm warnings before leaving the harbour with a full load of lorries.",
    '"It is sad," said Tom Reed.',
    "Nobody confirmed that 21 people were injured.",
]


@pytest.fixture(scope="module")
def bodies():
    texts = [*OFFERED.values(), *NOT_OFFERED]
    articles = [LabelledArticle(f"A ferry sank on Monday.\n\n{text}", str(n), HEADLINE) for n, text in enumerate(texts)]
    return {text: sentences[2:] for text, sentences in zip(texts, analysed(articles).values(), strict=True)}


@pytest.mark.parametrize(("question", "text"), OFFERED.items())
def test_a_suggestion_comes_with_the_sentence_that_answers_it(bodies, question, text):
    assert [(each.question, each.sentence.parsed.text) for each in suggest(bodies[text])] == [(question, text)]


@pytest.mark.parametrize("text", NOT_OFFERED)
def test_none_is_better_than_a_bad_one(bodies, text):
    assert suggest(bodies[text]) == []


def test_no_two_are_alike_and_the_limit_holds(bodies):
    sentences = [sentence for text in OFFERED.values() for sentence in bodies[text]]
    assert len({each.question for each in suggest(sentences * 2, limit=9)}) == len(OFFERED)
    assert len(suggest(sentences, limit=2)) == 2
