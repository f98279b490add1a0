"""Dates as publishers write them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from dateutil.parser import parse, parserinfo
from dateutil.tz import gettz

from newsnav.english.written_dates import WEEKDAYS, plain_date, without_weekday

# Hours east of UTC. feedparser takes most of these for UTC. IST is India's and CST is America's, as in most feeds.
_ZONES = {
    "UT": 0, "WET": 0, "BST": 1, "WEST": 1, "CET": 1, "MET": 1, "MEZ": 1, "WAT": 1, "CEST": 2, "MEST": 2, "MESZ": 2,
    "EET": 2, "CAT": 2, "SAST": 2, "EEST": 3, "EAT": 3, "MSK": 3, "IDT": 3, "GST": 4, "PKT": 5, "IST": 5.5,
    "NPT": 5.75, "ICT": 7, "WIB": 7, "AWST": 8, "HKT": 8, "MYT": 8, "PHT": 8, "SGT": 8, "JST": 9, "KST": 9,
    "ACST": 9.5, "AEST": 10, "ACDT": 10.5, "AEDT": 11, "NZST": 12, "NZDT": 13, "NDT": -2.5, "ADT": -3, "BRT": -3,
    "NST": -3.5, "AST": -4, "EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
    "AKDT": -8, "AKST": -9, "HST": -10,
}  # fmt: skip
_SEASONAL = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}
_NO_YEAR = datetime(1000, 1, 1)  # noqa: DTZ001
_EPOCH = datetime.fromtimestamp(0, UTC).date()  # what a publisher's software writes for no date
_SAME_DAY_EVERYWHERE = time(10, tzinfo=UTC)  # midnight in Hawaii, and 23:00 in New Zealand's summer
_NUMERIC_DAY = re.compile(r"(?<![\d./:+-])(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_PLACE = re.compile(r"\[?\b([A-Z][a-z]+(?:/[A-Z][A-Za-z_-]+){1,2})\]?")
# Spellings that dateutil refuses or misreads, each with what it understands.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(?:GMT|UTC) ?(?=[+-]\d)", ""),  # it reads GMT+2 the POSIX way, as west
        (r"(:\d\d(?:\.\d+)? ?[+-]\d\d:?\d\d) ?(?:\(.*\)|[A-Z]{1,5}|[+-]\d{4})$", r"\1"),  # a zone's name and its offset
        (r"(?<=:\d\d )(?:0000|(?:GMT|UTC) (?:GMT|UTC))$", "UTC"),
        (r"\(([A-Z]{2,5})\)$", r"\1"),
        (r"(?<=\d)(?:,? [-–—|@·•]|,) (?=\d\d?[:.]\d\d\b)", " "),
        (r"(?<=\d{4} )(\d\d?)[.h](\d\d)\b(?![.\d])", r"\1:\2"),
    )
]


def instant(written: object) -> datetime | None:
    """None if it is no date, or is ambiguous like 03/04/2026. A time without a zone is local; a number is Unix time."""
    with suppress(ValueError, OverflowError, OSError, ArithmeticError):
        moment = _read(" ".join(str(written).split()))
        if moment and moment.year > _NO_YEAR.year and (moment := moment.astimezone(UTC)).date() != _EPOCH:
            return moment
    return None


def is_day_only(moment: datetime) -> bool:
    """Whether it is the instant that stands for a date without a time."""
    return moment.astimezone(UTC).timetz() == _SAME_DAY_EVERYWHERE


def _read(written: str) -> datetime | None:
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", written):
        return datetime.fromtimestamp(float(written) / (1000 if float(written) > 1e11 else 1), UTC)
    if len(written) > 100 or re.fullmatch(r"\d{5,7}(\.\d+)?", written):  # a spreadsheet's count of days, or 260304
        return None
    place = _PLACE.search(written)
    written = plain_date(_PLACE.sub("", written).strip())
    for pattern, replacement in _RESPELLINGS:
        written = pattern.sub(replacement, written)
    if numeric := _NUMERIC_DAY.search(written):
        if not (day := _only_day(numeric, written)):
            return None
        written = written.replace(numeric[0], day.isoformat(), 1)
    written, is_day_end = re.subn(r"(?<=[ T])24(?=:00\b)", "00", without_weekday(written))
    moment: datetime = parse(written, default=_NO_YEAR, tzinfos=_zone) + timedelta(days=is_day_end)
    if moment.hour == 0 and parse(written, default=_NO_YEAR.replace(hour=1), ignoretz=True).hour == 1:
        return datetime.combine(moment, _SAME_DAY_EVERYWHERE)
    return moment.replace(tzinfo=gettz(place[1])) if place and not moment.tzinfo else moment


def _only_day(numeric: re.Match[str], written: str) -> date | None:
    """The day that "19/12/26" means, if only one order of its numbers gives a day, or fits the named weekday."""
    first, second, last = int(numeric[1]), int(numeric[3]), int(numeric[4])
    orders = [(last, second, first), (last, first, second)]
    if numeric[2] == "-" and len(numeric[1]) == len(numeric[4]):
        orders.append((first, second, last))
    days = set()
    for year, month, day in orders:
        with suppress(ValueError):
            days.add(date(parserinfo().convertyear(year), month, day))
    if len(days) > 1:
        days = {day for day in days if WEEKDAYS[day.weekday()] in written.lower()}
    return days.pop() if len(days) == 1 else None


def _zone(name: str | None, offset: int | None) -> int | tzinfo | None:
    if offset is not None or name is None:
        return offset
    return gettz(_SEASONAL[name]) if name in _SEASONAL else round(_ZONES.get(name, 0) * 3600)
