import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from newsnav.understanding.minutes import minutes_in


@pytest.mark.parametrize(
    ("said", "minutes"),
    [
        ("a 3-minute briefing", 3),
        ("10mins", 10),
        ("2.5 minutes", 2.5),
        ("I've got a minute", 1),
        ("a couple of minutes", 2),
        ("the news in 90 seconds", 1.5),
        ("half an hour", 30),
        ("a half hour", 30),
        ("a quarter of an hour", 15),
        ("three quarters of an hour", 45),
        ("two and a half minutes", 2.5),
        ("an hour and a half", 90),
        ("the top 3 stories in five minutes", 5),
        ("I've got ten", 10),
        ("zero minutes", None),
        ("0 minutes", None),
        ("9000 hours", None),
        ("keep it short", None),
    ],
)
def test_lengths_of_time(said, minutes):
    assert minutes_in(said) == minutes


@given(st.integers(1, 199))
def test_numbers_in_words_and_in_digits(number):
    assert minutes_in(f"give me {num2words(number)} minutes") == minutes_in(f"give me {number} minutes") == number
