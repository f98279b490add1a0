import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.newsroom.introductions import define, introduce
from tests import editions
from tests.editions import everything, story


@pytest.fixture
def week(tmp_path_factory):
    return editions.week(tmp_path_factory.getbasetemp())


@pytest.mark.parametrize(
    ("name", "opened", "words"),
    [
        ("olga brandt", None, "Transport Minister"),
        ("brandt", "strike ends", "Transport Minister"),
        ("brandt", "chess", "a teacher"),
        ("felix brant", None, "a teacher"),
        ("kestrel ferries", "chess", "the largest ferry operator"),
        ("the UMW", "strike ends", "Union of Maritime Workers"),
    ],
)
def test_a_name_is_introduced_and_the_open_story_settles_which(week, name, opened, words):
    assert words in introduce(name, opened and story(week, opened), week, everything).sentence.parsed.text


@pytest.mark.parametrize("name", ["israel", "napoleon", "", "the"])
def test_a_name_that_is_only_used_or_absent_has_no_introduction(week, name):
    assert introduce(name, None, week, everything) is None


def test_a_muted_article_introduces_nobody(week):
    muted = story(week, "chess").id
    assert introduce("felix brandt", None, week, lambda each: None if each.id == muted else each) is None


def test_a_word_is_defined_only_by_a_sentence_that_explains_it(week):
    assert "a refusal by an employer" in define("lockouts", None, week, everything).sentence.parsed.text
    assert "Union of Maritime Workers" in define("u.m.w.", None, week, everything).sentence.parsed.text
    assert define("subsidy", story(week, "strands"), week, everything) is None


@given(st.text(max_size=40))
def test_noise_is_explained_by_nothing(week, noise):
    assert introduce(f"{noise} zzq", None, week, everything) is None
    assert define(f"{noise} zzq", None, week, everything) is None


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("olga brandt", "That's Transport Minister Olga Brandt, according to the Harbour Post."),
        ("felix brandt", "The Capital Wire describes Felix Brandt as a teacher from the northern town of Lisk."),
        ("UMW", "UMW stands for Union of Maritime Workers."),
    ],
)
def test_the_description_is_said_without_the_rest_of_its_sentence(week, name, answer):
    assert introduce(name, None, week, everything).in_brief == answer
