"""A reply is a list of segments. Its text, its speech, the page and what counts as heard are all read from that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from newsnav.english.phrases.grammar import as_sentence
from newsnav.english.reporting import opens_on_a_quotation
from newsnav.index.records import Sentence

Kind = Literal["own", "quote", "break"]


@dataclass(frozen=True)
class Segment:
    kind: Kind
    text: str = ""
    sentence: Sentence | None = None  # of a quotation
    ends_notice: bool = False  # once this is heard, the listener knows of its article's retraction or correction


BREAK = Segment("break")  # between two stories

Part = str | Sentence | Segment  # a string is newsnav's own words, and a sentence is a quotation


def segments(*parts: Part) -> tuple[Segment, ...]:
    """Empty strings are left out. Sentences of one quotation that follow each other share its marks."""
    found = [_segment(part) for part in parts if part != ""]
    for n in range(1, len(found)):
        if _runs_on(found[n - 1], found[n]):
            found[n - 1] = replace(found[n - 1], text=found[n - 1].text[:-1])
            found[n] = replace(found[n], text=found[n].text[1:])
    return tuple(found)


def _runs_on(one: Segment, other: Segment) -> bool:
    first, second = one.sentence, other.sentence
    if not (first and second and first.parsed.quotation and one.text.endswith(("”", '"'))):
        return False
    is_next = (first.article.id, first.position + 1) == (second.article.id, second.position)
    return is_next and first.parsed.quotation == second.parsed.quotation and opens_on_a_quotation(other.text)


def _segment(part: Part) -> Segment:
    if isinstance(part, Sentence):
        return Segment("quote", as_sentence(part.parsed.spoken), part)
    return Segment("own", part) if isinstance(part, str) else part


def text_of(reply: Iterable[Segment]) -> str:
    return " ".join(segment.text for segment in reply if segment.text)


def quotes_in(reply: Iterable[Segment]) -> list[Sentence]:
    return [segment.sentence for segment in reply if segment.sentence]


def words_in(reply: Sequence[Segment]) -> int:
    return len(text_of(reply).split())
