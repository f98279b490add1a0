"""Split an article into sentences. Rules do this, because they need no model and err less on news than the parser."""

import re
import textwrap
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

LONGEST_SENTENCE = 700  # characters; a longer one is cut into pieces
LONGEST_ARTICLE = 150_000  # characters; what follows is not analysed
MOST_SENTENCES = 1500
WIDEST_WRAP = 135  # no editor wraps lines longer than this


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


_BEFORE_NAMES = vocabulary(
    "Mr Mrs Ms Messrs Dr Drs Prof Sen Sens Rep Reps Gov Govs Gen Lt Col Maj Capt Cmdr Cdr Adm Sgt Cpl Spc Pfc Pvt Brig "
    "Det Insp Supt Asst Atty Amb Pres Rev Fr Hon Mt Ft ST MT FT v vs e.g i.e cf approx"
)
_BEFORE_NUMBERS = vocabulary("No Nos no Art Sec Fig Vol Prop Rs pp")
_ABBREVIATIONS = vocabulary(
    "Inc Corp Co Cos Ltd Bros Jr Sr St Ave Blvd Rd Dept Univ etc Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Ala "
    "Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Tex "
    "Va Vt Wash Wis Wyo"
)
_OPENERS = vocabulary(
    "A An The He She It They We I You His Her Its Their Our My This That These Those There But And Yet So However In "
    "On At As For By With From After Before When While If Although Though Since Some Many Most Both Other What Who Why "
    "How Now Then Meanwhile According One Last Earlier Mr Mrs Ms Officials Authorities"
)
_CLOSERS = r"""(?:["”’')\]]| (?:["”’']|'')(?= |$)){0,5}"""
_AHEAD = r"""(?=(?P<open>["“‘'`(\[ ]{0,4})(?P<next>[$£€#@]?\w+))"""
_STOP = re.compile(rf"(?<![.?!…])(?P<mark>[.?!…»][.?!…]*){_CLOSERS}(?P<gap> ?){_AHEAD}")
_ENDS = re.compile(r"""[.?!…]["”’')\] ]*$""")
_INITIALS = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|[A-Z]")
_SPEAKER = re.compile(
    r"(?:[A-Z][\w.'’-]* ){1,4}(?:said|says|asked|asks|wrote|tweeted|added|shouted|replied|told)\b(?! that)"
)
_QUOTE_MARK = re.compile(r"""(?P<opens>“|``|(?<![^\s(\[—:-])"(?=\S))|”|''|\"""")


class Piece(NamedTuple):
    """A sentence before it is parsed."""

    text: str
    paragraph: int  # from 1
    alone: bool  # it is the whole paragraph
    in_quote: bool  # a quotation is open where it starts


def split(text: str) -> list[Piece]:
    return list(islice(_pieces(text[:LONGEST_ARTICLE]), MOST_SENTENCES))


def is_finished(text: str) -> bool:
    """It ends as a sentence does."""
    return bool(_ENDS.search(text[-12:]))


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


def _pieces(text: str) -> Iterator[Piece]:
    for number, paragraph in enumerate(_paragraphs(text), 1):
        sentences = [part for sentence in _sentences(paragraph) for part in _bounded(sentence)]
        in_quote = False
        for sentence in sentences:
            yield Piece(sentence, number, len(sentences) == 1, in_quote)
            in_quote = any(len(sentence) in span for span in quotations(sentence, in_quote))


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
    for stop in _STOP.finditer(paragraph):
        if _ends_sentence(paragraph[max(start, stop.start() - 40) : stop.start()], stop):
            yield paragraph[start : stop.end()].strip()
            start = stop.end()
    yield paragraph[start:]


def _ends_sentence(before: str, stop: re.Match[str]) -> bool:
    word, following = before.rpartition(" ")[2].lstrip("\"“‘'`([").rpartition("-")[2], stop["next"]
    opener = following in _OPENERS and not stop.string.startswith(".", stop.end("next"))
    if (following[0].islower() and not following[1:2].isupper()) or not any(map(str.isalpha, before)):
        return False
    if not stop["gap"]:  # a space that the publisher lost: "the end.The next"
        return opener and len(word) > 2 and word.isalpha() and word.islower() and not stop["open"]
    if (speaker := _SPEAKER.match(stop.string, stop.end())) and stop[0][1] in "\"”’'":
        return stop["mark"] == "." and not stop.string.startswith(".", speaker.end())  # "Why?" Smith asked.
    if stop["mark"] != ".":
        return word != "Yahoo" and (stop["mark"][0] in "?!»" or opener)
    if word in _BEFORE_NAMES or (word == before and word.isupper() and len(word) > 3):  # "BERLIN. Germany --"
        return False
    if following[0].isdigit() and (word in _BEFORE_NUMBERS or word[-1:].isdigit()):
        return len(word) == 4 and word.isdigit()  # only a year ends a sentence before a number
    if word in _ABBREVIATIONS or _INITIALS.fullmatch(word) or not word:
        return opener or stop[0][1] in '"”' or stop["open"].startswith(('"', "“", "`"))
    return True


def _bounded(sentence: str) -> list[str]:
    if len(sentence) <= LONGEST_SENTENCE:
        return [sentence]
    clauses = re.split(r"(?<=;) ", sentence)
    return [part for clause in clauses for part in textwrap.wrap(clause, LONGEST_SENTENCE, break_on_hyphens=False)]
