"""Ranks sentences in three stages, each dearer than the last and given only as many as are still in doubt.

skim     every sentence, by words, embeddings, answer type, position and the conversation
rerank   the few best, adding their frames and the cross-encoder
read     the very best, adding the reader, which also gives the short answer
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from newsnav.answering.corrections import corrected
from newsnav.answering.features import LABELS, as_features, describe, frame_features
from newsnav.answering.query import Query
from newsnav.answering.ranker import Ranker
from newsnav.answering.report import Column, Features, Report
from newsnav.index.records import Sentence
from newsnav.index.search import Search
from newsnav.language import reader, reranker
from newsnav.language.lexicon import stems

LONGEST_SENTENCE = 420  # characters that the reader sees


@dataclass(frozen=True)
class Effort:
    """A stage takes the sentences that still have this chance of being the answer, up to this many."""

    chance: float
    most: int


@dataclass(frozen=True)
class Stage:
    sentences: Sequence[Sentence]  # in the order of their articles
    features: Features
    scores: Column  # log probabilities

    @property
    def winner(self) -> int:
        return int(self.scores.argmax())

    def shortlist(self, effort: Effort) -> tuple[list[Sentence], Features, Column]:
        order = np.argsort(-self.scores, kind="stable")[: effort.most]
        enough = max(1, np.count_nonzero(np.exp(self.scores[order]) >= effort.chance))
        rows: NDArray[np.intp] = np.sort(order[:enough])
        features = {name: column[rows] for name, column in self.features.items()}
        return [self.sentences[row] for row in rows], features, self.scores[rows]


@dataclass(frozen=True)
class Ranking:
    stages: tuple[Stage, Stage, Stage]
    sentence: Sentence
    reading: reader.Reading
    evidence: Features  # for the judge, one row
    confidence: float  # that the sentence answers the question


@dataclass(frozen=True)
class Cascade:
    ranker: Ranker
    reranking: Effort = Effort(0.018, 9)
    reading: Effort = Effort(0.028, 6)
    rerank: Callable[[str, Sequence[str]], list[float]] = reranker.rerank
    read: Callable[[str, Sequence[str]], list[reader.Reading]] = reader.read

    def rank(self, query: Query, reports: Mapping[Report, float], search: Search) -> Ranking:
        """`reports` gives the log odds that the answer is in each."""
        skimmed = self._skim(query, reports, search)
        reranked = self._rerank(query, skimmed, search)
        read, readings = self._read(query, reranked)
        sentence = read.sentences[read.winner]
        report = next(report for report in reports if report.article == sentence.article)
        evidence = _evidence(query, read, report)
        confidence = corrected(float(1 / (1 + np.exp(-self.ranker.judge(evidence)[0]))), query, sentence, evidence)
        return Ranking((skimmed, reranked, read), sentence, readings[read.winner], evidence, confidence)

    def _skim(self, query: Query, reports: Mapping[Report, float], search: Search) -> Stage:
        described = [describe(query, report, search) for report in reports]
        within = [_normalised(self.ranker.skim(features)) for features in described]
        scores = np.concatenate([scores + prior for scores, prior in zip(within, reports.values(), strict=True)])
        features = {name: np.concatenate([each[name] for each in described]) for name in described[0]}
        return Stage([sentence for report in reports for sentence in report.sentences], features, _normalised(scores))

    def _rerank(self, query: Query, skimmed: Stage, search: Search) -> Stage:
        sentences, features, scores = skimmed.shortlist(self.reranking)
        relevance = np.array(self.rerank(query.in_context, [sentence.parsed.spoken for sentence in sentences]))
        columns = {"skimmed": scores, "relevance": relevance, "relevance_lead": relevance - relevance.max()}
        features |= frame_features(query, sentences, search) | as_features(columns, len(sentences))
        return Stage(sentences, features, _normalised(self.ranker.rerank(features)))

    def _read(self, query: Query, reranked: Stage) -> tuple[Stage, list[reader.Reading]]:
        sentences, features, scores = reranked.shortlist(self.reading)
        readings = self.read(query.in_context, [sentence.parsed.spoken[:LONGEST_SENTENCE] for sentence in sentences])
        total = np.array([reading.total for reading in readings], np.float32)
        last = query.last.span if query.last else None
        columns = {
            "reranked": scores,
            "reading": total,
            "reading_share": np.exp(_normalised(total / np.float32(2))),
            "reading_lead": np.maximum(total - total.max(), -15),
            "margin": total - readings[0].nowhere,
            "span_share": [np.exp(reading.best - reading.total) for reading in readings],
            "span_length": np.log1p([len(reading.span.split()) for reading in readings]),
            "span_echoes": [_echo(reading.span, query.text) for reading in readings],
            "span_repeats": [_echo(reading.span, last or "") for reading in readings],
            "span_fits": [fits(query, r.span, sentence) for r, sentence in zip(readings, sentences, strict=True)],
        }
        features |= as_features(columns, len(sentences))
        return Stage(sentences, features, _normalised(self.ranker.read(features))), readings


def fits(query: Query, span: str, sentence: Sentence) -> bool:
    """The span has a name, date or number of the kind that is wanted."""
    labels = LABELS.get(query.wants, ())
    return any(e.label in labels and (e.text in span or span in e.text) for e in sentence.parsed.entities)


def _evidence(query: Query, read: Stage, report: Report) -> Features:
    """The winner's own features, and how much of the question its article does not mention."""
    missing = [term for term in query.terms if term.stem not in report.vocabulary]
    columns = {
        "share": np.exp(read.scores.max()),
        "elsewhere": report.article.story_id != query.story_id,
        "best_relevance": read.features["relevance"].max(),
        "best_cosine": (report.vectors @ query.vector).max(),
        "missing": sum(term.rarity for term in missing),
        "rarest_missing": max((term.rarity for term in missing), default=0),
        "names_missing": any(term.name for term in missing),
        "names_held": any(term.name and term not in missing for term in query.terms),
        "held": sum(term.rarity for term in query.terms if term not in missing),
    }
    return {name: column[[read.winner]] for name, column in read.features.items()} | as_features(columns, 1)


def _echo(span: str, text: str) -> float:
    """The share of the span's words that the text has."""
    words, known = stems(span), set(stems(text))
    return sum(word in known for word in words) / max(1, len(words))


def _normalised(scores: Column) -> Column:
    return np.asarray(scores - np.logaddexp.reduce(scores))
