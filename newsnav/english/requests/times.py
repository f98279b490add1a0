"""The values of spoken days and times: "last Friday", "since Monday", "half past six"."""

import re
from datetime import date, time, timedelta
from typing import Literal, NamedTuple

from newsnav.english.requests.amounts import NUMBERS, number_in, tokens

Daytime = Literal["morning", "afternoon", "evening"]
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = tuple("january february march april may june july august september october november december".split())  # noqa: SIM905
_DAYTIMES: dict[str, Daytime] = {
    "morning": "morning",
    "am": "morning",
    "afternoon": "afternoon",
    "lunchtime": "afternoon",
    "pm": "afternoon",
    "evening": "evening",
    "night": "evening",
    "tonight": "evening",
}
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30}
_LONGEST_AGO = 3660  # days


class Period(NamedTuple):
    """One day, or every day from `since` until today."""

    day: date | None = None
    since: date | None = None


def daytime_in(text: str) -> Daytime | None:
    return next((_DAYTIMES[word] for word in _singular(text.replace(".", "")) if word in _DAYTIMES), None)


def period_in(text: str, today: date) -> Period:
    """News is of the past, so a weekday or a date is the latest one that has come."""
    words = _singular(text)
    if (day := _day(words, today)) is not None:
        return Period(since=day) if "since" in words else Period(day)
    if "weekend" in words:
        return Period(since=_latest("saturday", today))
    if "overnight" in words:
        return Period(since=today - timedelta(1))
    if "hour" in words:
        return Period(since=_before(today, (number_in(text) or 1) // 24))
    if unit := next((_DAYS_IN[word] for word in words if word in _DAYS_IN), None):
        days = unit * (number_in(text) or 1)
        if "ago" in words and "since" not in words:
            return Period(_before(today, days))
        return Period(today) if days == 1 else Period(since=_before(today, days))
    return Period()


def time_in(text: str, daytime: Daytime | None = None) -> time | None:
    """With no word for the part of the day, one to four o'clock are after noon, and the rest before it."""
    words = re.findall(r"\d{1,2}(?=\d\d\b)|\d{1,2}|[a-z]+", text.lower())
    if {"noon", "midday", "midnight"} & set(words):
        return time(0 if "midnight" in words else 12)
    join = next((at for at, word in enumerate(words) if word in ("past", "after", "to", "half", "quarter")), None)
    numbers = [at for at, word in enumerate(words) if word in NUMBERS or word.isdigit()]
    if not numbers:
        return None
    at = numbers[0] if join is None else numbers[-1]
    hour = int(words[at]) if words[at].isdigit() else NUMBERS[words[at]]
    minutes = number_in(" ".join(words[at + 1 :] if join is None else words[:at])) or 0
    minutes = 30 if "half" in words else 15 if "quarter" in words else minutes
    if hour > 23 or minutes > 59:
        return None
    daytime = daytime_in(text) or daytime or ("afternoon" if 1 <= hour <= 4 or hour == 12 else "morning")
    if 1 <= hour <= 12:
        hour = hour % 12 + 12 * (daytime != "morning")
    return time(*divmod((60 * hour + (-minutes if "to" in words else minutes)) % (24 * 60), 60))


def _singular(text: str) -> list[str]:
    return [word.removesuffix("s") or word for word in tokens(text)]


def _day(words: list[str], today: date) -> date | None:
    if month := next((MONTHS.index(word) + 1 for word in words if word in MONTHS), None):
        number = number_in(" ".join(word for word in words if not (word.isdigit() and len(word) > 2))) or 1
        past_year = (today - timedelta(days) for days in range(366))
        return next((day for day in past_year if (day.month, day.day) == (month, number)), None)
    if weekday := next((word for word in words if word in WEEKDAYS), None):
        return _latest(weekday, today - timedelta(bool({"last", "since"} & set(words))))
    if "yesterday" in words or {"last", "night"} <= set(words):
        return today - timedelta(1 + ("before" in words))
    if {"today", "earlier", "breakfast", "lunch", *_DAYTIMES} & set(words) and "week" not in words:
        return today
    return None


def _latest(weekday: str, today: date) -> date:
    return today - timedelta((today.weekday() - WEEKDAYS.index(weekday)) % 7)


def _before(today: date, days: int) -> date:
    return today - timedelta(min(days, _LONGEST_AGO))
