"""Ranks sentences in three stages, each dearer than the last and given only as many as are still in doubt.

skim     every sentence, by words, embeddings, answer type, position and the conversation
rerank   the few best, adding their frames and the cross-encoder
read     the very best, adding the reader, which also gives the short answer
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from newsnav.answering.features import Columns, as_features, coverage, describe, fits, frame_features
from newsnav.answering.layout import Column, Features, Layout, glossed
from newsnav.answering.query import Query
from newsnav.answering.ranker import Network, Ranker
from newsnav.index.records import Sentence
from newsnav.index.search import Search
from newsnav.language import reader, reranker
from newsnav.language.lexicon import stems
from newsnav.language.reader import Extract

RUNNER_UP = 0.1  # the chance from which the second sentence is given as well as the first
MOST_WORDS = 55  # of the two together
RULED_OUT = -30.0  # added to the score of a caption, a plug or a question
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
class Shortlist:
    """What the reader is given, and what is known of it beforehand."""

    query: Query
    earlier: tuple[Stage, Stage]  # the skim and the reranking
    sentences: Sequence[Sentence]
    texts: Sequence[str]  # as the models get them
    features: Features
    articles: Features  # for each sentence, how much of the question its article has

    @property
    def question(self) -> str:
        return self.query.in_conversation(self.sentences)


@dataclass(frozen=True)
class Ranking:
    shortlist: Shortlist
    read: Stage
    extracts: Sequence[Extract]

    @property
    def offered(self) -> list[int]:
        """The winner's row, and the runner-up's if it has a fair chance. Another article's would only repeat it."""
        first, *others = np.argsort(-self.read.scores, kind="stable").tolist()
        if others and np.exp(self.read.scores[others[0]]) >= RUNNER_UP:
            best, second = self.read.sentences[first], self.read.sentences[others[0]]
            if best.article == second.article and len(f"{best.parsed.text} {second.parsed.text}".split()) <= MOST_WORDS:
                return [first, others[0]]
        return [first]

    @property
    def sentences_offered(self) -> tuple[Sentence, ...]:
        return tuple(self.read.sentences[row] for row in self.offered)

    @property
    def sentence(self) -> Sentence:
        return self.read.sentences[self.read.winner]

    @property
    def extract(self) -> Extract:
        return self.extracts[self.read.winner]

    @property
    def evidence(self) -> Features:
        """One row for the judge: the winner's features, its article's, and the best that any sentence has."""
        features, chances = self.read.features, np.exp(self.read.scores)
        columns = {
            "share": chances.max(),
            "offered_share": chances[self.offered].sum(),
            "best_relevance": features["relevance"].max(),
            "best_margin": features["margin"].max(),
            "expected_margin": chances @ features["margin"],
            "nowhere": self.extract.nowhere,
            "shortlisted": np.log(len(chances)),
        }
        own = {name: column[[self.read.winner]] for name, column in (features | self.shortlist.articles).items()}
        query, lacking = self.shortlist.query, own["missing"][0] / (own["missing"][0] + own["held"][0] + 0.1)
        columns |= {
            "missing_share": lacking,
            "yes_or_no_missing": query.yes_or_no * lacking,  # the reader finds a span for these in any sentence
            "yes_or_no_margin": query.yes_or_no * own["margin"][0],
            "pronoun_missing": query.pronoun * lacking,
            "names_all_held": own["names_held"][0] * (1 - own["name_lacking"][0]),
        }
        return own | as_features(columns, 1)


@dataclass(frozen=True)
class Cascade:
    ranker: Ranker
    reranking: Effort = Effort(0.008, 10)
    reading: Effort = Effort(0.012, 6)
    rerank: Callable[[str, Sequence[str]], list[float]] = reranker.rerank
    read: Callable[[str, Sequence[str]], list[Extract]] = reader.read

    def rank(self, query: Query, layouts: Mapping[Layout, float], search: Search) -> Ranking:
        """`layouts` gives the log odds that the answer is in each article."""
        shortlist = self.shortlist(query, layouts, search)
        return ranked(shortlist, self.read(shortlist.question, shortlist.texts), self.ranker.read)

    def confidence(self, ranking: Ranking) -> float:
        """The chance that the sentences offered hold the answer."""
        return float(1 / (1 + np.exp(-self.ranker.judge(ranking.evidence)[0])))

    def shortlist(self, query: Query, layouts: Mapping[Layout, float], search: Search) -> Shortlist:
        skimmed = self.skim(query, layouts, search)
        glosses = {s: own for each in layouts for s, own in zip(each.sentences, each.glosses(query.stems), strict=True)}

        def texts(sentences: Sequence[Sentence]) -> list[str]:
            return [glossed(sentence.parsed.spoken[:LONGEST_SENTENCE], glosses[sentence]) for sentence in sentences]

        sentences, features, scores = skimmed.shortlist(self.reranking)
        relevance = np.array(self.rerank(query.in_context, texts(sentences)))
        columns: Columns = {"skimmed": scores, "relevance": relevance, "relevance_lead": relevance - relevance.max()}
        features |= frame_features(query, sentences, search) | as_features(columns, len(sentences))
        reranked = Stage(sentences, features, _normalised(self.ranker.rerank(features)))

        sentences, features, scores = reranked.shortlist(self.reading)
        articles = {layout.article: _article_features(query, layout) for layout in layouts}
        rows = [articles[sentence.article] for sentence in sentences]
        by_article = as_features({name: [row[name] for row in rows] for name in rows[0]}, len(rows))
        features |= {"reranked": scores}
        return Shortlist(query, (skimmed, reranked), sentences, texts(sentences), features, by_article)

    def skim(self, query: Query, layouts: Mapping[Layout, float], search: Search) -> Stage:
        described = [describe(query, layout, search) for layout in layouts]
        pairs = zip(described, layouts, strict=True)
        within = [_normalised(self.ranker.skim(each) + RULED_OUT * layout.is_no_statement) for each, layout in pairs]
        scores = np.concatenate([scores + prior for scores, prior in zip(within, layouts.values(), strict=True)])
        features = {name: np.concatenate([each[name] for each in described]) for name in described[0]}
        return Stage([sentence for layout in layouts for sentence in layout.sentences], features, _normalised(scores))


def ranked(shortlist: Shortlist, extracts: Sequence[Extract], network: Network) -> Ranking:
    """The last stage, once the reader has spoken."""
    query, sentences = shortlist.query, shortlist.sentences
    total = np.array([extract.total for extract in extracts], np.float32)
    last = query.last.span if query.last else None
    columns: Columns = {
        "reading": total,
        "reading_share": np.exp(_normalised(total)),
        "reading_lead": np.maximum(total - total.max(), -15),
        "margin": total - extracts[0].nowhere,
        "span_share": [np.exp(extract.best - extract.total) for extract in extracts],
        "span_length": np.log1p([len(extract.text.split()) for extract in extracts]),
        "span_echoes": [_echo(extract.text, query.text) for extract in extracts],
        "span_repeats": [_echo(extract.text, last or "") for extract in extracts],
        "span_fits": [fits(query, each.text, sentence) for each, sentence in zip(extracts, sentences, strict=True)],
    }
    features = shortlist.features | as_features(columns, len(sentences))
    return Ranking(shortlist, Stage(sentences, features, _normalised(network(features))), extracts)


def _article_features(query: Query, layout: Layout) -> dict[str, float]:
    held = coverage(query, layout).max(axis=0).tolist()
    missing = [term for term, is_held in zip(query.terms, held, strict=True) if not is_held]
    return {
        "best_cosine": (layout.vectors @ query.vector).max(),
        "missing": sum(term.rarity for term in missing),
        "rarest_missing": max((term.rarity for term in missing), default=0),
        "names_missing": any(term.name for term in missing),
        "names_held": any(term.name and term not in missing for term in query.terms),
        "held": sum(term.rarity for term in query.terms if term not in missing),
        "nothing_held": bool(missing) and not any(held),
    }


def _echo(span: str, text: str) -> float:
    """The share of the span's words that the text has."""
    words, known = stems(span), set(stems(text))
    return sum(word in known for word in words) / max(1, len(words))


def _normalised(scores: Column) -> Column:
    return np.asarray(scores - np.logaddexp.reduce(scores))
