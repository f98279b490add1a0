"""Split an article into sentences. Rules do this, because they need no model and err less on news than the parser."""

import re
import textwrap
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from newsnav.english.full_stops import ends_sentence
from newsnav.english.tidying import card_spans, without_cards

LONGEST_SENTENCE = 700  # characters; a longer one is cut into pieces
LONGEST_ARTICLE = 150_000  # characters; what follows is not analysed
MOST_SENTENCES = 1500
WIDEST_WRAP = 135  # no editor wraps lines longer than this


_CLOSERS = r"""(?:["”’')\]]| (?:["”’']|'')(?= |$)){0,5}"""
_AHEAD = r"""(?=(?P<open>["“‘'`(\[ ]{0,4})(?P<next>[$£€#@]?\w+))"""
_STOP = re.compile(rf"(?<![.?!…])(?P<mark>[.?!…»][.?!…]*){_CLOSERS}(?P<gap> ?){_AHEAD}")
_ENDS = re.compile(r"""[.?!…]["”’')\] ]*$""")
_TOKEN = re.compile(r"\w+|[^\w\s]")
_PLAIN_MARKS = str.maketrans("“”‘’–—", "\"\"''--")
_QUOTE_MARK = re.compile(r"""(?P<opens>“|``|(?<![^\s(\[—:-])"(?=\S))|”|''|\"""")


class RawSentence(NamedTuple):
    """A sentence before it is parsed."""

    text: str
    paragraph: int  # from 1
    alone: bool  # it is the whole paragraph
    in_quote: bool  # a quotation is open where it starts


def split(text: str) -> list[RawSentence]:
    return list(islice(_raw_sentences(text[:LONGEST_ARTICLE]), MOST_SENTENCES))


def is_finished(text: str) -> bool:
    """It ends as a sentence does."""
    return bool(_ENDS.search(text[-12:]))


def tokens(text: str) -> list[str]:
    """Words and marks, with every kind of quotation mark or dash written one way."""
    return _TOKEN.findall(text.translate(_PLAIN_MARKS))


def quotations(text: str, in_quote: bool) -> list[range]:
    """The offsets inside quotation marks. One that is still open reaches past the end of the text."""
    spans, start = [], 0 if in_quote else None
    for mark in _QUOTE_MARK.finditer(text):
        if start is None and mark["opens"]:
            start = mark.end()
        elif start is not None and mark[0] not in ("“", "``"):
            spans.append(range(start, mark.start()))
            start = None
    return spans if start is None else [*spans, range(start, len(text) + 1)]


def _raw_sentences(text: str) -> Iterator[RawSentence]:
    for number, paragraph in enumerate(_paragraphs(text), 1):
        sentences = [part for sentence in _sentences(paragraph) for part in _bounded(sentence)]
        in_quote = False
        for sentence in sentences:
            in_quote = in_quote or _closes_first(sentence)
            yield RawSentence(sentence, number, len(sentences) == 1, in_quote)
            plain = without_cards(sentence)
            in_quote = any(len(plain) in span for span in quotations(plain, in_quote))


def _closes_first(sentence: str) -> bool:
    """It closes a quotation that an earlier paragraph opened."""
    mark = _QUOTE_MARK.search(sentence)
    return mark is not None and mark[0] == "”" and sentence[: mark.start()].endswith(tuple(",.?!"))


def _paragraphs(text: str) -> Iterator[str]:
    """Each line is one, unless it was broken only to fit a margin."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    broken = [len(line) for line, after in pairwise(lines) if line and after[:1].islower() and not is_finished(line)]
    margin = max(broken) if broken and 40 <= max(broken) <= WIDEST_WRAP else None
    held: list[str] = []
    for line, after in pairwise([*lines, ""]):
        held.append(line)
        full = margin and margin - 4 <= len(line) + len(after.partition(" ")[0]) and len(line) <= margin + 15
        if not (line and after and (full or (after[0].islower() and not is_finished(line)))):
            if any(map(str.isalnum, paragraph := " ".join(held))):
                yield paragraph
            held = []


def _sentences(paragraph: str) -> Iterator[str]:
    start = 0
    cards = card_spans(paragraph)
    for stop in _STOP.finditer(paragraph):
        if any(stop.start() in card for card in cards):
            continue
        if ends_sentence(paragraph[max(start, stop.start() - 40) : stop.start()], stop):
            yield paragraph[start : stop.end()].strip()
            start = stop.end()
    yield paragraph[start:]


def _bounded(sentence: str) -> list[str]:
    if len(without_cards(sentence)) <= LONGEST_SENTENCE:
        return [sentence]
    clauses = re.split(r"(?<=;) ", sentence)
    return [part for clause in clauses for part in textwrap.wrap(clause, LONGEST_SENTENCE, break_on_hyphens=False)]
