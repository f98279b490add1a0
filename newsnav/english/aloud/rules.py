"""How the rules are written: a pattern, and what is said for it."""

import re
from collections.abc import Callable, Iterable

Match = re.Match[str]

NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
# A short form's full stop, unless it also ends the text or is followed by a word that usually opens a sentence.
STOP = r"(?:\.(?!\W*$| [\"“]?(?:The|He|She|It|They|We|But|And|In|This|That|There)\b))?"


class Rules:
    """Each rule sees what the ones before it have left."""

    def __init__(self, only_if: str, *rules: tuple[str, str | Callable[[Match], str]]) -> None:
        """The rules are skipped for a text that does not match `only_if`, which saves most of the time."""
        self._only_if = re.compile(only_if)
        self._rules = [(re.compile(pattern), spoken) for pattern, spoken in rules]

    def __call__(self, text: str) -> str:
        if self._only_if.search(text):
            for pattern, spoken in self._rules:
                text = pattern.sub(spoken, text)
        return text


def any_of(forms: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))


def before(match: Match, count: int = 1) -> list[str]:
    """Up to `count` words that come before a match, in lower case."""
    return re.findall(r"[\w']+", match.string[max(match.start() - 20 * count, 0) : match.start()].lower())[-count:]


def next_word(match: Match) -> str:
    """The word that follows a match with no punctuation between, in lower case, or nothing."""
    following = re.match(r"[ -]([^\W\d_]+)", match.string[match.end() : match.end() + 30])
    return following[1].lower() if following else ""
