import pytest

from newsnav.english.pointing import follows_on, points_back, presupposes
from newsnav.english.reporting import is_statement
from newsnav.language.parser import parse


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Residents have little to fear should they break these orders.", True),
        ("It's one of several new kinds of farm.", True),
        ("The justices instead granted the request.", True),
        ("Norvania, on the other hand, has pledged $2 billion.", True),
        ("Ruiz won there by three points.", True),
        ("Five people, two of them children, were rescued this week.", False),
        ("It is unclear whether those who left will return.", False),
        ("Crops such as barley failed, and Ruiz said “these storms are new”.", False),
    ],
)
def test_a_sentence_that_was_written_to_follow_another(text, points):
    assert points_back(text) is points


def test_an_initial_is_not_the_first_person():
    assert is_statement("The F.B.I. fired an agent on Monday.") and not is_statement("I think that it was wrong.")


def test_a_definite_subject_needs_an_introduction():
    vote = parse("The vote came after a long debate.")
    assert presupposes(vote, {"bridge"}) and not presupposes(vote, {"vote"})
    assert not presupposes(parse("The mayor of Kelmouth resigned on Monday."), set())
    assert not presupposes(parse("The special counsel, Ana Ruiz, resigned on Monday."), set())
    assert not presupposes(parse("The government raised taxes on Monday."), set())


@pytest.mark.parametrize(
    ("text", "follows"),
    [("Later, Ode resigned.", True), ("Because of that, ferries stopped.", True), ("Later ferries were full.", False)],
)
def test_an_opening_phrase_can_need_the_sentence_before(text, follows):
    assert follows_on(text) == follows
