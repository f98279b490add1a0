"""What the words of a slot mean."""

from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from newsnav.english.requests.amounts import minutes_in, number_in, position_in
from newsnav.english.requests.times import Period, period_in, time_in

WEDNESDAY = date(2020, 7, 15)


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


@given(st.integers(1, 31))
def test_counts_and_ranks(number):
    for form in ("cardinal", "ordinal", "ordinal_num"):
        said = num2words(number, to=form)
        assert (number_in(said), position_in(said)) == (number, number - 1)


@pytest.mark.parametrize(
    ("said", "position"), [("last", -1), ("top", 0), ("second to last", -2), ("last but one", -2), ("blue", None)]
)
def test_positions_from_the_ends(said, position):
    assert position_in(said) == position


@pytest.mark.parametrize(
    ("said", "day", "since"),
    [
        ("today's", 15, None),
        ("this morning", 15, None),
        ("last night", 14, None),
        ("day before yesterday", 13, None),
        ("Monday's", 13, None),
        ("Wednesday", 15, None),
        ("last Wednesday", 8, None),
        ("two days ago", 13, None),
        ("the 4th of July 2020", 4, None),
        ("since Friday", None, 10),
        ("overnight", None, 14),
        ("this week", None, 8),
        ("the weekend", None, 11),
        ("last three days", None, 12),
        ("last 48 hours", None, 13),
        ("February 31st", None, None),
    ],
)
def test_days(said, day, since):
    assert period_in(said, WEDNESDAY) == Period(day and date(2020, 7, day), since and date(2020, 7, since))


@pytest.mark.parametrize(
    ("said", "daytime", "clock"),
    [
        ("seven", None, "07:00"),
        ("six", "evening", "18:00"),
        ("7 p.m.", None, "19:00"),
        ("6.30am", None, "06:30"),
        ("630", None, "06:30"),
        ("seven oh five", None, "07:05"),
        ("seven forty five", None, "07:45"),
        ("half seven", None, "07:30"),
        ("quarter to eight", None, "07:45"),
        ("twenty five past six", None, "06:25"),
        ("18:15", "morning", "18:15"),
        ("12 am", None, "00:00"),
        ("noon", None, "12:00"),
        ("25:00", None, None),
    ],
)
def test_times_of_day(said, daytime, clock):
    assert time_in(said, daytime) == (clock and time.fromisoformat(clock))


@given(
    st.lists(st.sampled_from(["since", "last", "0", "2.5", "9" * 30, "half", "to", "may", "hours", "ago", "months"]))
)
def test_no_words_give_a_day_to_come_or_an_error(words):
    said = " ".join(words)
    assert all(day is None or day <= WEDNESDAY for day in period_in(said, WEDNESDAY))
    assert time_in(said) is None or any(word[0].isdigit() for word in words)
