"""Times of day, dates and years."""

import re

from newsnav.english.aloud.numerals import cardinal, in_pairs, ordinal, plural
from newsnav.english.aloud.rules import STOP, Match, Rules, any_of, before
from newsnav.english.aloud.short_forms import MONTHS

_CALENDAR = tuple(dict.fromkeys(MONTHS.values()))
_MONTH = rf"(?P<month>{any_of({*MONTHS, *_CALENDAR})})\b"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_DAYS = rf"(?P<day>{_DAY})(?:st|nd|rd|th)?(?:(?:[-–]|(?P<link> and | to ))(?P<until>{_DAY})(?:st|nd|rd|th)?)?\b"
_HOUR = r"(?:1[0-2]|0?[1-9])"
_HALF = r"(?i:[ap]\.?m)\b"
_ZONE = r"(?= ?(?:GMT|BST|UTC|CET)\b)"
_YEAR = r"(?:1[1-9]|20)\d\d"


def _time(match: Match) -> str:
    hour, minute, half = int(match["hour"]), int(match["minute"] or 0), match.groupdict().get("half")
    minutes = f" {'oh ' if minute < 10 else ''}{cardinal(minute)}" if minute else ""
    if half:
        return f"{cardinal(hour)}{minutes} {half[0].upper()} M"
    return f"{cardinal(hour)}{minutes or (' hundred' if hour > 12 else ' o’clock')} "


def _days(match: Match) -> str:
    until = f"{match['link'] or ' to '}the {ordinal(int(match['until']))}" if match["until"] else ""
    return f"the {ordinal(int(match['day']))}{until}"


def _month(match: Match) -> str:
    return MONTHS.get(match["month"], match["month"])


def _month_and_day(match: Match) -> str:
    """After an article the date describes something, and has no "the" of its own: "the July fourth weekend"."""
    days = _days(match)
    return f"{_month(match)} {days[4:] if before(match) in (['a'], ['an'], ['the']) else days}"


def _date_in_figures(match: Match) -> str:
    """Countries differ on whether the day or the month is first, so a date that could be either stays as numbers."""
    first, second, year = int(match[1]), int(match[3]), match[4]
    if 0 < first <= 12 and (12 < second <= 31 or first == second):
        return f"{_CALENDAR[first - 1]} {second}, {year}"
    if 0 < second <= 12 < first <= 31:
        return f"{first} {_CALENDAR[second - 1]} {year}"
    return f"{first}, {second}, {year}"


def _span_of_years(match: Match) -> str:
    link = "and" if before(match) == ["between"] else "to"
    return f"{match[1]} {link} {match[1][:2] + match[2] if re.fullmatch(r'0.', match[2]) else match[2]}"


say_times = Rules(
    r"\d(?:[:.]\d| ?[apAP]\.?[mM]| ?[GBUC][A-Z][A-Z])",
    (rf"(\d(?: ?{_HALF}\.?)?) ?[-–] ?(?={_HOUR}(?:[:.]\d\d)? ?{_HALF})|(\d:\d\d) ?[-–] ?(?=\d\d?:\d\d)", r"\1\2 to "),
    (rf"\b(?P<hour>{_HOUR})(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>{_HALF}){STOP}", _time),
    (rf"\b(?P<hour>{_HOUR})\.(?P<minute>[0-5]\d)(?= to \w+(?: [\w-]+)* [AP] M)", _time),
    (r"(?<![\d:])(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?![\d]|[:.]\d)", _time),
    (rf"\b(?P<hour>[01]\d|2[0-3])\.?(?P<minute>[0-5]\d){_ZONE}", _time),
)
say_dates = Rules(
    rf"\d[/.-]\d+[/.-]\d|\b(?:{any_of(MONTHS)})",
    (r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b", lambda m: f"{m[3]} {_CALENDAR[int(m[2]) - 1]} {m[1]}"),
    (r"(?<![\d/.-])(\d\d?)([/.-])(\d\d?)\2((?:19|20)\d\d|(?<=/)\d\d)\b", _date_in_figures),
    (
        rf"(?:\b[Tt]he )?(?<![\w.,-]){_DAYS} (?:of )?{_MONTH}(?! \d\d?\b)(?:\.(?= \d))?",
        lambda m: f"{_days(m)} of {_month(m)}",
    ),
    (rf"\b{_MONTH}\.? {_DAYS}(?![,.]\d|%)", _month_and_day),
    (rf"\b{_MONTH}\.?(?= \d{{4}})", _month),
    (rf"\b(?P<month>Feb|Aug|Sept|Oct|Nov|Dec)\b{STOP}", _month),
)
say_years = Rules(
    r"\d{4}|0'?s",
    (rf"(?<![\w.,-])({_YEAR})[-–/](\d\d|{_YEAR})\b(?![-/]\d)", _span_of_years),
    (rf"(?<![\w.,])({_YEAR})(?<=0)'?s\b", lambda m: plural(in_pairs(int(m[1])))),
    (rf"(?<![\w.,])({_YEAR})(?!\w|[.,]\d|%| (?:[mb]illion|percent))", lambda m: in_pairs(int(m[1]))),
    (r"(?:(?<!\w)['‘])?\b([1-9]0)'?s\b", lambda m: plural(cardinal(int(m[1])))),
)
