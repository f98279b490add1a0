"""Lists, counts and days, as they are put inside a sentence."""

import re
from collections.abc import Sequence
from datetime import date

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CLOSED = re.compile(r"[.!?…:][\"'”’)\]]*$")
_LOOSE_STOP = re.compile(r"(?<=\w) (?=[,;]|\.$)")  # the space that a link leaves behind


def as_sentence(text: str) -> str:
    """The text with a full stop at its end, which headlines lack, so that it does not run into what follows."""
    text = _LOOSE_STOP.sub("", " ".join(text.split()))
    return text if _CLOSED.search(text) else f"{text.rstrip(',;')}."


def listed(names: Sequence[str], most: int = 5) -> str:
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} others"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def counted(count: int, one: str, many: str) -> str:
    number = _SMALL_NUMBERS[count] if count < len(_SMALL_NUMBERS) else f"{count:,}"
    return f"{number} {one if count == 1 else many}"


def capital(text: str) -> str:
    """The text with a capital first letter, unless it opens with a name such as "iPhone"."""
    return text[:1].upper() + text[1:] if text[:2].islower() else text


def read_back(said: str, *, definite: bool = False) -> str:
    """The listener's own words, cut short if they are long."""
    return "the " * definite + " ".join(said.split()[:16])[:120]


def day_name(day: date, today: date) -> str:
    age = (today - day).days
    if age in (0, 1):
        return ("today", "yesterday")[age]
    if 1 < age < 7:
        return f"{day:%A}"
    return f"{day:%B} {day.day}" + ("" if age < 300 else f", {day.year}")


def on_day(day: date, today: date) -> str:
    """As an adverb: "yesterday", "on Monday"."""
    name = day_name(day, today)
    return name if (today - day).days in (0, 1) else f"on {name}"


def as_it_is_used(name: str, label: str, text: str) -> str:
    """With "the" if the text has it so, as in "the occupied West Bank", and not only as in "the Florida governor"."""
    pattern = rf"\b[Tt]he (?:[a-z]+ed )?{re.escape(name)}(?:[,.)’']| (?:and|in|on|to|is|was|has|will|said)\b)"
    name = re.sub(r"^The ", "the ", name)
    return f"the {name}" if label != "PERSON" and re.search(pattern, text) else name
