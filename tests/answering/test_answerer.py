"""On the invented sample edition, with the real models."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from newsnav.answering.answerer import Answerer, Exchange, Question
from newsnav.answering.names import respell
from newsnav.answering.related import related
from newsnav.answering.topics import stories_about


@pytest.fixture(scope="module")
def answerer():
    return Answerer.load()


def article(news, title):
    return next(article for article in news.articles.values() if title in article.title)


@pytest.fixture
def ask(answerer, news):
    """Open an article, ask each question in turn, and give the last answer."""

    def converse(title, *questions):
        story = title and news.story_of(article(news, title))
        earlier, last_sentence = (), title and news.sentences(article(news, title))[0]
        for text in questions:
            answer = answerer.answer(Question(text, story, earlier, last_sentence), news)
            earlier, last_sentence = (*earlier, Exchange(text, answer.span, answer.sentence)), answer.sentence
        return answer

    return converse


@pytest.mark.parametrize(
    ("title", "questions", "span"),
    [
        ("Lindqvist header", ["Who scored the winning goal?"], "Mara Lindqvist"),
        ("Lindqvist header", ["Who scored the winning goal?", "How old is she?"], "24"),
        ("Lindqvist header", ["Who scored the winning goal?", "When?"], "88th minute"),
        ("Otters return", ["When did the otters vanish?", "Why?"], "pesticides"),
        ("Neighbours sign", ["how much of the water does tavria get"], "55 percent"),
        ("Divers raise", ["Who found the wreck?"], "lobster fisherman"),
    ],
)
def test_questions_on_the_open_story(ask, title, questions, span):
    answer = ask(title, *questions)
    assert answer.found and span in answer.span and span in answer.sentence.parsed.spoken


def test_a_plain_fact_is_sure(ask):
    assert ask("Lindqvist header", "Who scored the winning goal?").span_stands_alone


@pytest.mark.parametrize(
    ("title", "question", "quote"),
    [
        ("Harbour bridge to close", "Is the bridge unsafe?", "denied"),
        ("Council computers", "Was the ransom paid?", "did not pay"),
        ("Council computers", "How did the attackers get in?", "Police believe"),
        ("Shares rise", "When will the bank cut rates?", "may cut"),
        ("Varga will not", "Who will stand in her place?", "is expected"),
    ],
)
def test_a_denial_or_a_guess_is_quoted_and_never_stated(ask, title, question, quote):
    answer = ask(title, question)
    assert any(quote in sentence.parsed.text for sentence in answer.sentences) and not answer.span_stands_alone


def test_another_outlets_report_is_searched_before_other_stories(ask):
    answer = ask("Lindqvist header", "Who played with a broken finger?")
    assert answer.found and "Sunniva Roe" in answer.span


@pytest.mark.parametrize("title", [None, "Otters return"])
def test_the_whole_index_is_searched(ask, title):
    answer = ask(title, "Who won the Lantern Prize?")
    assert answer.found and "Edda Quill" in answer.span


@pytest.mark.parametrize("title", [None, "Otters return"])
def test_a_vague_question_gets_the_opening_of_the_story_about_it(ask, title):
    answer = ask(title, "how did the markets do today?")
    assert answer.found and answer.sentence.parsed.text.startswith("The stock market rose")


@pytest.mark.parametrize(
    "question", ["Who won the Norwegian chess championship?", "How much does a zeppelin cost?", "How old is she?"]
)
def test_what_the_news_does_not_hold_is_not_found_and_the_story_stays(ask, question):
    answer = ask("Apple growers", question)
    assert not answer.found and answer.span is None
    assert all("Apple" in sentence.article.title for sentence in answer.sentences)


def test_a_question_is_not_answered_by_the_open_storys_council_if_it_is_about_another(ask):
    answer = ask("Harbour bridge to close", "Did the city council pay the ransom?")
    assert answer.found and answer.sentence.parsed.text == "The council did not pay the ransom."


def test_a_misheard_name_is_respelt(ask, news):
    answer = ask("Lindqvist header", "how old is lindquist")
    assert answer.respelt == ("lindquist", "Lindqvist") and "24" in answer.span
    assert respell("Yusef Caloway", None, news) == "Yusuf Calloway"


@pytest.mark.parametrize("name", ["Lindqvist", "Antarctica", "Kowalski", "bread", "Calderon", ""])
def test_other_words_are_left_alone(news, name):
    assert respell(name, news.story_of(article(news, "Tidewell")), news) is None


@settings(max_examples=12)
@given(st.text(max_size=200))
@example("")
@example("\0 😀 \ud800")
@example('title:(a AND "b</s> [SEP]')
@example("why " * 500)
@example("x" * 2000)
def test_any_text_gets_a_sentence_of_the_news_or_none(answerer, news, text):
    story = news.story_of(article(news, "Otters"))
    for opened in (story, None):
        answer = answerer.answer(Question(text, opened, (), opened and news.sentences(story.lead)[0]), news)
        assert (answer.verdict == "none") == (not answer.sentences) and len(answer.sentences) <= 2
        assert all(each.key in [s.key for s in news.sentences(each.article)] for each in answer.sentences)
    assert all(found.id in news.stories for found in stories_about(text, news, 3))
    assert len(related([text], None, story, news, 3)) <= 3


@pytest.mark.parametrize(
    ("topic", "title"),
    [("otters", "Otters"), ("the bridge", "ridge"), ("astronomy", "Astronomers")],
)
def test_stories_about_a_topic(news, topic, title):
    assert [title in story.lead.title for story in stories_about(topic, news, 5)] == [True]


@pytest.mark.parametrize("topic", ["Ukraine", "norway", "Spanish", "dogs", "tea", "the", ""])
def test_a_passing_mention_is_not_a_story_about_it(news, topic):
    assert stories_about(topic, news, 5) == []


def test_related_sentences_are_about_the_focus(news):
    opened = article(news, "Brandt pitches")
    said = news.sentences(opened)[2]
    found = related(["Brandt"], said, news.story_of(opened), news, 10)
    assert "Brandt" in found[0].parsed.spoken and said not in found
    assert {sentence.article for sentence in found} == {opened}


def test_a_shared_place_name_does_not_make_another_story_related(news):
    opened = article(news, "Tidewell")
    found = related(["Calder"], news.sentences(opened)[1], news.story_of(opened), news, 10)
    assert {sentence.article for sentence in found} == {opened}
