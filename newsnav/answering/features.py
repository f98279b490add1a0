"""The cheap evidence that a sentence answers a question: words, meaning, frames, answer type and the conversation."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from newsnav.answering.matching import Match, Pattern
from newsnav.answering.query import WANTS, Query
from newsnav.answering.report import Column, Features, Report
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.records import Sentence
from newsnav.index.search import Search
from newsnav.language.lexicon import NAMES, stems, tokens

Columns = Mapping[str, ArrayLike]  # a single value stands for every sentence
LABELS = {  # the entities that can answer each kind of question
    "person": {"PERSON", "ORG", "NORP"},
    "place": {"GPE", "LOC", "FAC"},
    "time": {"DATE", "TIME"},
    "duration": {"DATE", "TIME"},
    "age": {"DATE", "CARDINAL"},
    "number": {"CARDINAL", "QUANTITY", "PERCENT"},
    "amount": {"MONEY", "PERCENT", "QUANTITY", "CARDINAL"},
}
_CUE_OF = {"cause": "explains", "age": "ages", "words": "says", "person": "names", "number": "digits"}


def describe(query: Query, report: Report, search: Search) -> Features:
    groups = _words(query, report, search), _meaning(query, report), _kind(query, report), _conversation(query, report)
    columns = {name: column for group in groups for name, column in group.items()}
    return report.features | as_features(columns, len(report.sentences))


def frame_features(query: Query, sentences: Sequence[Sentence], search: Search) -> Features:
    categories = {sentence.article.category for sentence in sentences}
    patterns = {category: Pattern(query.frames, search.statistics, category) for category in categories}
    matches = np.array([patterns[sentence.article.category].match(sentence) for sentence in sentences], np.float32)
    return {f"frame_{name}": column for name, column in zip(Match._fields, matches.T, strict=True)}


def as_features(columns: Columns, sentences: int) -> Features:
    return {name: np.full(sentences, column, np.float32) for name, column in columns.items()}


def _words(query: Query, report: Report, search: Search) -> Columns:
    terms = query.terms
    held = report.holds([term.stem for term in terms])  # (sentences, terms)
    alike = np.maximum(held, np.clip((report.resembles([term.word for term in terms]) - 0.2) / 0.6, 0, 0.9))
    local = _idf(held)
    rare = _shares(np.array([(term.rarity + search.specificity(term.stem)) / 2 for term in terms]))
    names = np.array([term.name for term in terms], bool)
    bm25 = held @ local / (0.7 + 0.3 * np.exp(report.features["length"] - report.features["length"].mean()))
    soft, absent = alike @ _shares(local * rare), 1 - held.max(axis=0)
    pairs = set(pairwise(stems(query.text)))
    return {
        "bm25": np.log1p(bm25),
        "bm25_lead": _lead(bm25),
        "covered": held @ rare,
        "covered_lead": _lead(held @ rare),
        "softly_covered": soft,
        "softly_covered_lead": _lead(soft),
        "names_covered": held @ _shares(rare * names),
        "common_words_covered": alike @ _shares(local * ~names),
        "rarest_match": (held * local).max(axis=1, initial=0),
        "synonyms": (alike * absent).max(axis=1, initial=0),
        "phrases": np.log1p([len(pairs & own) for own in report.pairs]),
        "covered_before": _shifted(soft, 1),
        "covered_after": _shifted(soft, -1),
        "completed_before": np.maximum(_shifted(alike, 1) - alike, 0) @ rare,
        "completed_after": np.maximum(_shifted(alike, -1) - alike, 0) @ rare,
        "terms": np.log1p(len(terms)),
        "best_covered": soft.max(),
        "absent": (1 - alike.max(axis=0)) @ rare,
    }


def _meaning(query: Query, report: Report) -> Columns:
    cosine = report.vectors @ query.vector
    return {
        "cosine": cosine,
        "cosine_lead": _lead(cosine),
        "cosine_before": _shifted(cosine - cosine.mean(), 1),
        "cosine_after": _shifted(cosine - cosine.mean(), -1),
    }


def _kind(query: Query, report: Report) -> Columns:
    """Whether the sentence has a name, date or number of the kind wanted that the question has not itself given."""
    labels, asked, seen = LABELS.get(query.wants, NAMES), set(tokens(query.text)), set[str]()
    offers, introduces = np.zeros((2, len(report.sentences)))
    for row, sentence in enumerate(report.sentences):
        for entity in sentence.parsed.entities:
            if entity.label in labels and not asked.issuperset(words := tokens(entity.text)):
                offers[row] = 1
                introduces[row] += not seen.issuperset(words)
                seen.update(words)
    typed, numeric = query.wants in LABELS, query.wants in LABELS and query.wants not in ("person", "place")
    return {
        "offers_kind": offers * typed,
        "offers_figure": offers * numeric,
        "offers_name": offers * (not typed),
        "introduces_kind": (introduces > 0) * typed,
        "cue": report.features[_CUE_OF[query.wants]] if query.wants in _CUE_OF else 0,
        **{f"wants_{kind}": query.wants == kind for kind in WANTS},
    }


def _conversation(query: Query, report: Report) -> Columns:
    """People ask about what they have just heard, and then about what comes next."""
    positions = np.arange(len(report.sentences))
    answered = [e.sentence.position for e in query.earlier if e.sentence and e.sentence.article == report.article]
    anchor = query.anchor.position if query.anchor and query.anchor.article == report.article else None
    anchor = answered[-1] if anchor is None and answered else anchor
    talking = anchor is not None
    step = positions - (anchor or 0)
    last = query.last
    return {
        "talking": talking,
        "pronoun": query.pronoun,
        "another": query.another,
        "bare": not query.terms,
        "same": talking * (step == 0),
        "same_and_leaning": talking * (step == 0) * query.leans,
        "next": talking * (step == 1),
        "previous": talking * (step == -1),
        "ahead": talking * np.log1p(np.maximum(step, 0)),
        "behind": talking * np.log1p(np.maximum(-step, 0)),
        "talking_depth": talking * report.features["depth"],
        "answered": np.isin(positions, answered[:-1]),
        "near_answered": np.exp(-np.abs(positions[:, None] - np.array(answered) - 0.5) / 2).sum(axis=1),
        "like_anchor": talking * (report.vectors @ report.vectors[anchor or 0]) * (step != 0),
        "last_question": _overlap(last.question, report) if last else 0,
        "last_span": _overlap(last.span, report) if last and last.span else 0,
    }


def _overlap(text: str, report: Report) -> Column:
    held = report.holds(
        [stem for word, stem in zip(tokens(text), stems(text), strict=True) if word not in FUNCTION_WORDS]
    )
    return held @ _shares(_idf(held))


def _idf(held: Column) -> Column:
    """(terms,): within the one article."""
    return np.asarray(np.log((len(held) + 1) / (held.sum(axis=0) + 0.5)))


def _shares(weights: Column) -> Column:
    return np.asarray(weights / (weights.sum() + 1e-6))


def _lead(scores: Column) -> Column:
    return np.asarray(scores - scores.max())


def _shifted(rows: Column, by: int) -> Column:
    """Each sentence gets the row of the one `by` before it."""
    moved = np.roll(rows, by, axis=0)
    moved[0 if by > 0 else -1] = 0
    return moved
