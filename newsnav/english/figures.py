"""The figures that an English sentence gives, and what each of them measures."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsnav.english.words import FUNCTION_WORDS

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_VALUES = {word: value for value, word in enumerate(f"{_SMALL} eighteen nineteen twenty".split(), 1)}
_SCALES = {"thousand": 1e3, "million": 1e6, "m": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12}
_NUMBER = re.compile(
    rf"(?P<currency>[$£€])?(?<![\w.,:/-])(?P<digits>\d+(?:,\d{{3}})*(?:\.\d+)?|{'|'.join(_VALUES)})"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)}))?(?P<percent> ?%| per ?cent)?(?![\w:/-]|[.,]\d)"
)
_ROUGH = re.compile(r"\b(?:about|around|some|nearly|almost|roughly|than|over|under|approximately|estimated|to) $")
_CLAUSE_END = re.compile(r"[;:(]|, | and | or |\d")
_YEAR = re.compile(r"(?:19|20)\d\d")
_WORD = re.compile(r"[a-z]+")
_TOLLS = {
    word: toll
    for toll, words in {
        "dead": "dead die died dies death deaths kill killed kills killing toll fatalities",
        "injured": "injured injuring injures injuries wounded wounding wounds hurt",
        "missing": "missing unaccounted",
        "arrested": "arrested arrests detained",
        "rescued": "rescued",
    }.items()
    for word in words.split()
}
TOLLS = frozenset(_TOLLS.values())  # running counts, which later articles raise
_PEOPLE = frozenset({"people", "others", "persons"})
_IRREGULAR_PLURALS = frozenset({"people", "children", "men", "women", "staff", "police", "feet"})


class Figure(NamedTuple):
    value: float
    measure: str  # one of TOLLS, a currency sign, "%", or the plural noun that is counted
    rough: bool  # "about 200" or "more than 200"

    def agrees_with(self, other: Figure) -> bool:
        """Equal, or near enough for one to be the other rounded."""
        rounded = self.rough or other.rough or any(value % 1000 == 0 for value in (self.value, other.value))
        return abs(self.value - other.value) <= 0.1 * rounded * max(self.value, other.value)


def figures_in(text: str, times: Sequence[str] = ()) -> Iterator[Figure]:
    """`times` are the sentence's dates, times and ages, which are no figures."""
    text = text.lower()
    for time in times:
        text = text.replace(time.lower(), ";")
    for match in _NUMBER.finditer(text):
        digits, before, after = match["digits"], text[: match.start()], text[match.end() :]
        value = (_VALUES.get(digits) or float(digits.replace(",", ""))) * _SCALES.get(match["scale"], 1)
        measure = match["currency"] or ("%" if match["percent"] else _counted(before, after))
        if measure in TOLLS and (value % 1 or _YEAR.fullmatch(digits)):
            continue
        if measure and (digits != "one" or measure in TOLLS):
            yield Figure(value, measure, bool(_ROUGH.search(before)))


def _counted(before: str, after: str) -> str | None:
    """In "killed 12 people", "12 were killed" and "the toll rose to 12" it is the dead."""
    following = _WORD.findall(_CLAUSE_END.split(after)[0])[:5]
    preceding = _WORD.findall(_CLAUSE_END.split(before)[-1])[::-1]
    noun = None
    for word in following:
        if word in FUNCTION_WORDS:
            break
        if word in _IRREGULAR_PLURALS or (word.endswith("s") and not word.endswith("ss")):
            noun = word
            break
    if following[:1] == ["of"]:
        return None
    nearby = [noun or "", *following, *preceding[: 3 if noun and noun not in _PEOPLE else 10]]
    return next((_TOLLS[word] for word in nearby if word in _TOLLS), noun)
