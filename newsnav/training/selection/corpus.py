"""A folder of articles with readers' questions, which is what importance is fitted on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np

from newsnav import clock
from newsnav.errors import BadInput
from newsnav.index.records import Article, Sentence, sentence_key
from newsnav.language.parser import analyse
from newsnav.selection.selector import Array

Row = TypeVar("Row")
Span = tuple[int, int]  # [start, end) in an article's text


class Text(msgspec.Struct):
    """A line of articles.jsonl."""

    id: str
    text: str
    title: str | None = None
    event: str | int | None = None


class Question(msgspec.Struct):
    """A line of questions.jsonl."""

    article: str
    evidence: list[Span]


@dataclass(frozen=True)
class Report:
    text: str
    sentences: list[Sentence]
    questions: list[Question]

    def spans(self) -> list[Span]:
        """Where each sentence first stands. A title is nowhere."""
        found = (re.search(r"\s+".join(map(re.escape, s.parsed.text.split())), self.text) for s in self.sentences)
        return [match.span() if match else (0, 0) for match in found]

    def answers(self, spans: Sequence[Span]) -> Array:
        """(spans, questions): whether a span overlaps the evidence for a question."""
        overlaps = [[any(a < d and c < b for c, d in q.evidence) for q in self.questions] for a, b in spans]
        return np.array(overlaps, bool)


def rows(path: Path, kind: type[Row]) -> list[Row]:
    try:
        return msgspec.json.Decoder(kind).decode_lines(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {path}: {error}") from error


def sentences_of(text: Text, number: int) -> list[Sentence]:
    """Analyses an article that is not in the index."""
    analysis, now = analyse(text.title, text.text), clock.now()
    article = Article(
        id=number,
        story_id=text.id,
        url=None,
        title=analysis.sentences[0].text,
        outlet=None,
        category=None,
        published=now,
        first_seen=now,
        dated=False,
        extent="full",
        minor=False,
        sample=False,
        revision=0,
    )
    pairs = enumerate(zip(analysis.sentences, analysis.vectors, strict=True))
    return [
        Sentence(article, position, parsed, vector, sentence_key(parsed.text)) for position, (parsed, vector) in pairs
    ]


def read_reports(folder: Path, skip: int = 0) -> list[Report]:
    """The articles that have questions, after the first `skip`."""
    texts = rows(folder / "articles.jsonl", Text)[skip:]
    asked: dict[str, list[Question]] = {}
    for question in rows(folder / "questions.jsonl", Question):
        asked.setdefault(question.article, []).append(question)
    return [
        Report(text.text, sentences_of(text, number), asked[text.id])
        for number, text in enumerate(texts)
        if text.id in asked and text.text.strip()
    ]
