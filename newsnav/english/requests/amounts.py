"""The values of spoken numbers, positions and durations: "three", "the second", "half an hour"."""

import re

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = (
    {word: value for value, word in enumerate([*_SMALL.split(), "eighteen", "nineteen"], 1)}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {"zero": 0, "couple": 2, "few": 3, "handful": 5, "dozen": 12}
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_ENDS = {"top": 0, "former": 0, "last": -1, "final": -1, "latter": -1, "bottom": -1, "penultimate": -2}
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "quarters": 0.25}
_UNITS = {"sec": 1 / 60, "second": 1 / 60, "min": 1, "minute": 1, "hr": 60, "hour": 60}
_JOINS = {"a", "an", "and", "of"}
LONGEST = 24 * 60


def tokens(text: str) -> list[str]:
    return re.findall(r"\d{1,6}(?:\.\d+)?|[a-z]+", text.lower())


def number_in(text: str) -> int | None:
    """A whole number above zero, whether it counts ("twenty one") or ranks ("twenty first", "21st")."""
    words = [word for word in tokens(text) if word in NUMBERS or word in ORDINALS or word[0].isdigit()]
    rank = ORDINALS[words.pop()] if words and words[-1] in ORDINALS else 0
    return int(_count(words) or 0) + rank or None


def position_in(text: str) -> int | None:
    """A place in a row, from 0. The last is -1."""
    words, number = tokens(text), number_in(text)
    end = next((_ENDS[word] for word in words if word in _ENDS), None)
    if end == -1 and number:  # "second to last" and "last but one"
        return -number - ("but" in words)
    return number - 1 if number else end


def minutes_in(text: str) -> float | None:
    """The first length of time in the text. A number without a unit ("I've got ten") is minutes."""
    words = tokens(text)
    for place, word in enumerate(words):
        if unit := _UNITS.get(word.removesuffix("s")):
            half = 0.5 * (words[place + 1 : place + 4] == ["and", "a", "half"])
            count = _count(words[:place])
            return _plausible(unit * ((1 if count is None else count) + half))
    return _plausible(_count(words) or 0)


def _count(words: list[str]) -> float | None:
    """The number that these words end with."""
    count: float | None = None
    before = ""
    for word in words:
        if word in _FRACTIONS:  # "two and a half" adds; "three quarters" multiplies
            count = (count or 0) + _FRACTIONS[word] if before in _JOINS else (count or 1) * _FRACTIONS[word]
        elif word in NUMBERS:
            begun = count if count and count % (10 if NUMBERS[word] < 10 else 100) == 0 else 0  # "twenty" before "five"
            count = begun + NUMBERS[word]
        elif word == "hundred":
            count = (count or 1) * 100
        elif word[0].isdigit():
            count = float(word)
        elif word not in _JOINS:
            count = None
        before = word
    return count


def _plausible(minutes: float) -> float | None:
    return minutes if 0 < minutes <= LONGEST else None
