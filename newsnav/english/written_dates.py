"""The words in the dates that publishers write."""

import re

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_LABEL = re.compile(r"^(?:(?:first |last )?(?:published|posted|updated|modified)(?: on| at)?:? )", re.IGNORECASE)
_WEEKDAY = re.compile(rf"\b(?:{'|'.join(WEEKDAYS)})[a-z]*\b\.?,?|^[^\W\d]{{2,10}}\.?,(?= \d\d?\.? [^\W\d])", re.I)
_ZONE_NAME = re.compile(r"\b(?:[A-Z][a-z]+ ){1,4}Time\b|\b(?:Eastern|Central|Mountain|Pacific)$")
_ZONES = {"Coordinated Universal Time": "UTC", "Central European Standard Time": "CET", "Singapore Time": "SGT"}
# An English feed's server may be set to write months in its own language.
_MONTHS = {
    "Jan": "ene|gen|janv|januar|janvier", "Feb": "fév|févr|fev|februar|février", "Mar": "mär|mrz|märz|mars|mrt",
    "Apr": "abr|avr|avril", "May": "mai|mag|mei|maj", "Jun": "juin|giu|juni", "Jul": "juil|lug|juli|juillet",
    "Aug": "ago|août|aoû", "Sep": "set|septembre", "Oct": "okt|ott|out|oktober|octobre", "Nov": "novembre",
    "Dec": "dez|déc|dic|des|dezember|décembre",
}  # fmt: skip
_MONTH = re.compile(rf"(?<=\d)\.? (?:{'|'.join(f'(?P<{name}>{forms})' for name, forms in _MONTHS.items())})\.? ", re.I)


def plain_date(written: str) -> str:
    """Without a label, and with the short English names of its month and zone."""
    written = _MONTH.sub(lambda month: f" {month.lastgroup} ", _LABEL.sub("", written))
    return _ZONE_NAME.sub(_short_zone, written)


def without_weekday(written: str) -> str:
    return _WEEKDAY.sub("", written).strip()


def _short_zone(name: re.Match[str]) -> str:
    initials = "".join(word[0] for word in name[0].split())
    return _ZONES.get(name[0], initials if len(initials) > 1 else f"{initials}T")
