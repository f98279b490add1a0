"""Questions on invented stories of several articles, with the real models."""

import pytest

from newsnav.answering.answerer import Answerer, Question
from newsnav.index.records import Story
from newsnav.training.corpus import LabelledArticle, indexed

ARTICLES = {
    "hack": (
        "Britain accuses Russia of hacking vaccine labs",
        "Britain accused Russia on Monday of hacking laboratories that work on vaccines. The attacks began in March "
        "and used stolen passwords. Security officials have warned universities to update their software.",
    ),
    "denial": (
        "Vaccine labs were hacked, Britain says",
        "Hackers broke into British vaccine laboratories this spring, the government said on Monday. Three "
        "universities were affected. The Kremlin denied any part in the attacks and called the claim baseless.",
    ),
    "masks": (
        "Governor overrules cities on masks",
        "The governor has voided every city's mask order. Atlanta Mayor Rita Cole announced a return to tough "
        "measures last week. Savannah Mayor Dan Price was the first to require masks. Shops opened as usual on "
        'Monday. "The governor does not care about us," Price said.',
    ),
    "curfew": (
        "Curfew returns after a night of unrest",
        "A curfew will return on Friday after a night of unrest. Atlanta Mayor Rita Cole said the curfew was needed "
        "to protect shops. Buses will stop at nine.",
    ),
    "early": (
        "Earthquake strikes western Tavria",
        "A strong earthquake struck western Tavria on Monday. The earthquake killed at least 181 people, officials "
        "said. Rescuers are digging through the rubble.",
    ),
    "late": (
        "Rescuers search on after Tavria earthquake",
        "Rescuers searched a second night after the earthquake in Tavria. The death toll from the earthquake has "
        "risen to 265, officials said. Tents are in short supply.",
    ),
    "team": (
        "Football team drops its name",
        "The city's football team said on Monday that it is dropping its name after pressure from sponsors. A new "
        "name was not announced. The season starts in September.",
    ),
    "bakery": (
        "Recipes stolen in Crumb bakery hack",
        "Hackers stole two hundred recipes from the Crumb bakery chain on Sunday. The chain has called the police.",
    ),
}


@pytest.fixture(scope="module")
def ask():
    articles = {
        name: LabelledArticle(text, name, title, f"2020-07-0{7 if name == 'late' else 6}T09:00:00Z")
        for name, (title, text) in ARTICLES.items()
    }
    answerer = Answerer.load()
    with indexed(articles.values()) as news:

        def story(names):
            """Of the named articles, whatever the index has grouped."""
            members = tuple(news.by_url[articles[name].url] for name in names.split())
            return Story(members[0].story_id, members)

        def answer(names, text, heard=(), audible=None):
            last = news.sentences(story(names).lead)[1]
            return answerer.answer(Question(text, story(names), (), last, (), audible, tuple(map(story, heard))), news)

        yield answer


def test_a_capital_speaks_for_its_country_in_another_article(ask):
    answer = ask("hack denial", "what does Russia say")
    assert answer.found and "Kremlin denied" in answer.sentence.parsed.text


def test_a_surname_stands_for_its_title(ask):
    answer = ask("masks", "what does the mayor of Savannah think")
    assert answer.found and "Price said" in answer.sentence.parsed.text


def test_one_mayor_is_not_taken_for_another(ask):
    answer = ask("curfew", "what does the mayor of Savannah think", audible=lambda article: "Curfew" in article.title)
    assert not answer.found


@pytest.mark.parametrize("names", ["early late", "late early"])
@pytest.mark.parametrize("text", ["How many are dead?", "how many people died", "what's the death toll"])
def test_the_newest_toll_is_given(ask, names, text):
    answer = ask(names, text)
    assert answer.found and answer.is_latest_figure and "265" in answer.sentence.parsed.text


def test_a_toll_that_nobody_revised_is_not_called_the_latest(ask):
    answer = ask("early", "How many people were killed?")
    assert "181" in answer.span and not answer.is_latest_figure


def test_that_a_fact_is_not_known_is_an_answer(ask):
    answer = ask("team", "what is the new name")
    assert answer.found and answer.sentence.parsed.text == "A new name was not announced."


def test_the_story_is_left_when_the_question_leaves_it(ask):
    answer = ask("hack denial", "what's the Crumb hack about")
    assert answer.found and "Crumb" in answer.sentence.article.title


@pytest.mark.parametrize("text", ["who was executed", "what were his last words", "how much was the ransom"])
def test_nothing_is_quoted_for_a_question_on_something_else(ask, text):
    answer = ask("team", text)
    assert (answer.verdict, answer.sentences) == ("none", ())


@pytest.mark.parametrize("text", ["what does Russia say", "How many recipes were stolen from Crumb?"])
def test_an_article_that_may_not_be_heard_is_never_quoted(ask, text):
    answer = ask("hack denial", text, audible=lambda article: article.title == ARTICLES["hack"][0])
    assert {sentence.article.title for sentence in answer.sentences} <= {ARTICLES["hack"][0]}


def test_a_question_on_a_story_heard_earlier_goes_back_to_it(ask):
    answer = ask("team", "that curfew you mentioned, when does the curfew return", heard=["bakery", "curfew"])
    assert answer.found and "Friday" in answer.span and "Curfew" in answer.about.lead.title


def test_the_question_turns_to_that_story_even_if_it_has_no_answer(ask):
    answer = ask("team", "how old is the Crumb bakery", heard=["curfew", "bakery"])
    assert not answer.found and "Crumb" in answer.about.lead.title


def test_a_question_that_the_open_story_answers_stays_there(ask):
    answer = ask("curfew", "when will the buses stop", heard=["masks", "bakery"])
    assert answer.found and answer.about is None and "nine" in answer.span


@pytest.mark.parametrize("text", ["who decides that", "when did it start", "is there any evidence for that", "why now"])
def test_a_follow_up_never_leaves_its_story(ask, text):
    answer = ask("team", text, heard=["hack", "curfew", "masks"])
    assert answer.about is None and answer.unheard is None
    assert all("Football" in sentence.article.title for sentence in answer.sentences)


@pytest.mark.parametrize(
    ("text", "heard", "quote"),
    [
        ("how many recipes did those hackers take from the bakery", [], "two hundred"),
        ("that curfew you mentioned, when do the buses stop", ["bakery", "curfew"], "nine"),
    ],
)
def test_a_story_is_found_from_a_loose_mention(ask, text, heard, quote):
    answer = ask("team", text, heard=heard)
    assert answer.found and quote in answer.sentence.parsed.text


def test_an_unheard_story_that_has_no_answer_is_offered(ask):
    answer = ask("team", "who owns the Crumb bakery chain that was hacked")
    assert answer.verdict == "none" and "Crumb" in answer.unheard.lead.title
