"""Which words of a sentence are somebody's own, by its quotation marks."""

import re
from collections.abc import Iterator

SHORTEST = 4  # words; fewer are a label or a doubt, for which nobody would change voices

_MARKS = re.compile(
    r"""(?P<opening>“|(?<![^\s(\[—–])"(?=\S))|(?P<closing>[”"])"""
    r"""|(?P<single>(?<![^\s(\[—–])['‘](?!\d\ds|n['’ ]|em\b)\w"""
    r"""(?:[^“”"]*?[,.?!…]|(?:[^“”"'’]|(?<=\w)['’]\w)*)['’](?!\w))"""
)


def by_speaker(text: str, *, inside: bool = False) -> tuple[list[tuple[str, bool]], bool]:
    """The text in parts, each with whether it is direct speech, and whether a quotation is still open at its end.

    `inside` says that the sentence before left one open.
    """
    spans = list(_quoted(text, inside))
    parts, done = [], 0
    for start, end in spans:
        before, words = text[done:start], text[start:end].split()
        is_whole = not _has_words(text[:start] + text[end:])
        is_title = all(word.lstrip("“\"‘'")[:1].isupper() for word in words if len(word) > 4) and len(words) < 9
        if is_whole or (len(words) >= SHORTEST and not (is_title and sum(len(word) > 4 for word in words) > 1)):
            parts += [(before, False), (text[start:end], True)]
            done = end
    parts.append((text[done:], False))
    return [(part.strip(), quoted) for part, quoted in parts if _has_words(part)], bool(spans) and spans[-1][1] > len(
        text
    )


def _quoted(text: str, inside: bool) -> Iterator[tuple[int, int]]:
    """A quotation that is not closed ends past the text."""
    start = 0 if inside else None
    for place, mark in enumerate(_MARKS.finditer(text)):
        if mark["opening"]:
            start = mark.start()
        elif mark["single"] and start is None:
            yield mark.span()
        elif mark["closing"] and start is not None:
            yield start, mark.end()
            start = None
        elif mark["closing"] and not place and not text[: mark.start()][-1:].isdigit():  # which would be inches
            yield 0, mark.end()
    if start is not None:
        yield start, len(text) + 1


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
