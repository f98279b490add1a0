import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.answering.topics import stories_about
from newsnav.index.names import forms, mentions
from newsnav.index.news import MOST_REMEMBERED
from tests import editions


@pytest.fixture
def week(tmp_path_factory):
    return editions.week(tmp_path_factory.getbasetemp())


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("israel", "Israeli troops withdraw", True),
        ("us", "U.S. raises tariffs", True),
        ("the US", "United States raises tariffs", True),
        ("US", "What the eclipse tells us", False),
        ("US", "Storms cross Latin America", False),
        ("UK", "British exports fall", True),
        ("Mexico", "Fire spreads in New Mexico", False),
        ("London", "British exports fall", False),
        ("turkey", "How to roast a turkey", False),
        ("Middle East", "Talks resume in Beirut", True),
        ("who", "WHO warns of measles", True),
        ("WHO", "Who won the debate?", False),
        ("NATO", "Nato meets in June", True),
        ("Sky", "Sky Sports loses cricket rights", True),
        ("Sky", "Eclipse darkens the sky", False),
        ("Sky", "Eclipse Darkens The Sky", False),
        ("Norvik", "The Norvik Boss Is Wrong", True),
        ("umw", "Union of Maritime Workers elects a leader", True),
        ("union of maritime workers", "UMW elects a leader", True),
        ("Olga Brandt", "Brandt wins chess title", False),
        ("strikes", "Strike halts trains", True),
        ("Israel protests", "Israelis protest in their thousands", True),
        ("Israel protests", "Farmers protest in Spain", False),
    ],
)
def test_a_name_matches_as_people_mean_it(week, name, text, expected):
    assert mentions(text, name, week) is expected


def test_an_acronym_and_its_words_are_forms_of_each_other(week):
    assert forms("umw", week) == forms("Union of Maritime Workers", week) >= {"UMW", "Union of Maritime Workers"}


@given(st.text(max_size=30))
def test_any_name_is_mentioned_by_its_own_forms(week, name):
    assert all(mentions(f"Talks on {form} resume", name, week) for form in forms(name, week) if form.isalpha())


@pytest.mark.parametrize(
    ("topic", "headline"),
    [("israel", "Israeli botanists"), ("the US", "U.S. raises"), ("kestrel", "strike ends")],
)
def test_a_topic_finds_its_latest_report(week, topic, headline):
    assert headline in stories_about(topic, week, 5)[0].lead.title


def test_light_news_is_found_by_meaning(week):
    found = [story.lead.title for story in stories_about("something cheerful", week, 5)]
    assert any("penguin" in title for title in found)
    assert not any("strike" in title or "tariffs" in title for title in found)


def test_what_is_remembered_is_bounded_and_the_least_used_goes_first(week):
    computed = []

    def remember(key):
        return week.remember(("test", key), lambda: computed.append(key) or [0] * (MOST_REMEMBERED // 3))

    for key in "abacab":
        remember(key)
    assert computed == list("abcb")
