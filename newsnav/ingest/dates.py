"""Dates as publishers write them."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import partial

from dateutil.parser import parse
from dateutil.tz import gettz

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
_DAY_OR_MONTH = re.compile(r"(?<![\d./-])0?([1-9]|1[0-2])[./-]0?(?!\1\D)([1-9]|1[0-2])[./-]\d{2,4}\b")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_PREFIXED_OFFSET = re.compile(r"\b(?:GMT|UTC) ?(?=[+-]\d)")  # dateutil reads GMT+2 the POSIX way, as west


def instant(written: object) -> datetime | None:
    """None if it is no date, or is ambiguous like 03/04/2026. A time without a zone is local; a number is Unix time."""
    with suppress(ValueError, OverflowError, OSError, ArithmeticError):
        moment = _read(str(written).strip())
        if moment and moment.year > _NO_YEAR.year and (moment := moment.astimezone(UTC)).date() != _EPOCH:
            return moment
    return None


def _read(written: str) -> datetime | None:
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", written):
        return datetime.fromtimestamp(float(written) / (1000 if float(written) > 1e11 else 1), UTC)
    if len(written) > 100:
        return None
    read = partial(parse, _PREFIXED_OFFSET.sub("", written), default=_NO_YEAR, tzinfos=_zone)
    readings: list[datetime] = [read()]
    if _DAY_OR_MONTH.search(written):  # only the day of the week can tell
        both = [*readings, read(dayfirst=True)]
        readings = [moment for moment in both if _WEEKDAYS[moment.weekday()] in written.lower()]
    return readings[0] if len(readings) == 1 else None


def _zone(name: str | None, offset: int | None) -> int | tzinfo | None:
    if offset is not None or name is None:
        return offset
    return gettz(_SEASONAL[name]) if name in _SEASONAL else round(_ZONES.get(name, 0) * 3600)
