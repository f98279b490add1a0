"""The cheap evidence that a sentence answers a question: words, meaning, frames, answer type and the conversation."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from newsnav.answering.layout import Column, Features, Layout, stem_set
from newsnav.answering.matching import Match, Pattern
from newsnav.answering.query import Query
from newsnav.english.aliases import speakers_of
from newsnav.english.questions import SINGULAR_PRONOUNS, WANTS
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
IMPLIED = 0.8  # what a word counts for when a sentence has only an alias of it
_CUE_OF = {"cause": "explains", "age": "ages", "words": "says", "person": "names", "number": "digits"}


def describe(query: Query, layout: Layout, search: Search) -> Features:
    groups = [
        _words(query, layout, search),
        *(group(query, layout) for group in (_meaning, _kind, _who, _conversation)),
    ]
    columns = {name: column for group in groups for name, column in group.items()}
    return layout.features | as_features(columns, len(layout.sentences))


def coverage(query: Query, layout: Layout) -> Column:
    """(sentences, terms): how surely each sentence has each of the question's terms."""
    terms = [term.stem for term in query.terms]
    meant = (set[str]().union(*(stem_set(gloss.meaning) for gloss in own)) for own in layout.glosses(query.stems))
    implied = np.array([[term in own for term in terms] for own in meant], np.float32)
    return np.asarray(np.maximum(layout.holds(terms), IMPLIED * implied))


def frame_features(query: Query, sentences: Sequence[Sentence], search: Search) -> Features:
    categories = {sentence.article.category for sentence in sentences}
    patterns = {category: Pattern(query.frames, search.statistics, category) for category in categories}
    matches = np.array([patterns[sentence.article.category].match(sentence) for sentence in sentences], np.float32)
    return {f"frame_{name}": column for name, column in zip(Match._fields, matches.T, strict=True)}


def as_features(columns: Columns, sentences: int) -> Features:
    return {name: np.full(sentences, column, np.float32) for name, column in columns.items()}


def _words(query: Query, layout: Layout, search: Search) -> Columns:
    terms = query.terms
    held = coverage(query, layout)  # (sentences, terms)
    alike = np.maximum(held, np.clip((layout.resembles([term.word for term in terms]) - 0.2) / 0.6, 0, 0.9))
    local = _idf(held)
    rare = shares_of(np.array([(term.rarity + search.specificity(term.stem)) / 2 for term in terms]))
    names = np.array([term.name for term in terms], bool)
    bm25 = held @ local / (0.7 + 0.3 * np.exp(layout.features["length"] - layout.features["length"].mean()))
    soft, absent = alike @ shares_of(local * rare), 1 - held.max(axis=0)
    pairs = set(pairwise(stems(query.text)))
    return {
        "bm25": np.log1p(bm25),
        "bm25_lead": _lead(bm25),
        "covered": held @ rare,
        "covered_lead": _lead(held @ rare),
        "softly_covered": soft,
        "softly_covered_lead": _lead(soft),
        "names_covered": held @ shares_of(rare * names),
        "common_words_covered": alike @ shares_of(local * ~names),
        "implied": (held == np.float32(IMPLIED)) @ rare,
        "name_lacking": ((1 - held) * names).max(axis=1, initial=0),
        "open_and_covered": query.is_open * held.min(axis=1, initial=1),
        "rarest_match": (held * local).max(axis=1, initial=0),
        "synonyms": (alike * absent).max(axis=1, initial=0),
        "phrases": np.log1p([len(pairs & own) for own in layout.pairs]),
        "covered_before": _shifted(soft, 1),
        "covered_after": _shifted(soft, -1),
        "completed_before": np.maximum(_shifted(alike, 1) - alike, 0) @ rare,
        "completed_after": np.maximum(_shifted(alike, -1) - alike, 0) @ rare,
        "terms": np.log1p(len(terms)),
        "best_covered": soft.max(),
        "absent": (1 - alike.max(axis=0)) @ rare,
    }


def _meaning(query: Query, layout: Layout) -> Columns:
    cosine = layout.vectors @ query.vector
    return {
        "cosine": cosine,
        "cosine_lead": _lead(cosine),
        "cosine_before": _shifted(cosine - cosine.mean(), 1),
        "cosine_after": _shifted(cosine - cosine.mean(), -1),
    }


def _kind(query: Query, layout: Layout) -> Columns:
    """Whether the sentence has a name, date or number of the kind wanted that the question has not itself given."""
    labels, asked, seen = LABELS.get(query.wants, NAMES), set(tokens(query.text)), set[str]()
    offers, introduces = np.zeros((2, len(layout.sentences)))
    for row, sentence in enumerate(layout.sentences):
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
        "cue": layout.features[_CUE_OF[query.wants]] if query.wants in _CUE_OF else 0,
        **{f"wants_{kind}": query.wants == kind for kind in WANTS},
    }


def _who(query: Query, layout: Layout) -> Columns:
    """Whether the sentence is about the question's "he", and whether the one whose words are wanted speaks in it."""
    person = query.person.meaning if query.person else None
    about = np.array([any(alias.others[0] == person for alias in own) for own in layout.aliases])
    speaks = speaking(query, layout) if query.wants == "words" else np.zeros(len(about))
    return {"person": about, "speaks": speaks, "surely_speaks": speaks == 1, "open": query.is_open}


def speaking(query: Query, layout: Layout) -> Column:
    """How much of the name of the one whose words are wanted each sentence's speaker has."""
    agents = (a.text for frame in query.frames for a in frame.arguments if a.role == "agent")
    wanted = stem_set(next(agents, "")) & query.stems or query.stems
    wanted |= stem_set(query.person.meaning if query.person else "")
    return np.array([len(wanted & own) / max(1, len(wanted)) for own in speakers(layout)], np.float32)


@lru_cache(48)
def speakers(layout: Layout) -> list[frozenset[str]]:
    """For each sentence, the stems of every name for whoever speaks in it."""
    found = []
    for sentence, aliases in zip(layout.sentences, layout.aliases, strict=True):
        agents = stem_set(" ".join(speakers_of(sentence.parsed)))
        if agents & SINGULAR_PRONOUNS and aliases and sentence.parsed.spoken != sentence.parsed.text:
            agents |= stem_set(aliases[0].word)  # the spoken sentence may have a name in the pronoun's place
        others = (form for alias in aliases if stem_set(alias.word) <= agents for form in alias.others)
        found.append(agents.union(*map(stem_set, others)))
    return found


def _conversation(query: Query, layout: Layout) -> Columns:
    """People ask about what they have just heard, and then about what comes next."""
    positions = np.arange(len(layout.sentences))
    answered = [e.sentence.position for e in query.earlier if e.sentence and e.sentence.article == layout.article]
    anchor = query.anchor.position if query.anchor and query.anchor.article == layout.article else None
    anchor = answered[-1] if anchor is None and answered else anchor
    talking = anchor is not None and bool(query.earlier or query.pronoun or not query.terms)
    step = positions - (anchor or 0)
    last = query.last
    return {
        "talking": talking,
        "just_heard": (anchor is not None and not talking) * (step == 0),
        "leans": query.leans,
        "pronoun": query.pronoun,
        "another": query.another,
        "bare": not query.terms,
        "same": talking * (step == 0),
        "same_and_leaning": talking * (step == 0) * query.leans,
        "next": talking * (step == 1),
        "near_and_leaning": talking * query.leans * np.exp(-np.abs(step - 0.5) / 2),
        "previous": talking * (step == -1),
        "ahead": talking * np.log1p(np.maximum(step, 0)),
        "behind": talking * np.log1p(np.maximum(-step, 0)),
        "talking_depth": talking * layout.features["depth"],
        "answered": np.isin(positions, answered[:-1]),
        "near_answered": np.exp(-np.abs(positions[:, None] - np.array(answered) - 0.5) / 2).sum(axis=1),
        "like_anchor": talking * (layout.vectors @ layout.vectors[anchor or 0]) * (step != 0),
        "last_question": _overlap(last.question, layout) if last else 0,
        "last_span": _overlap(last.span, layout) if last and last.span else 0,
    }


def _overlap(text: str, layout: Layout) -> Column:
    held = layout.holds(
        [stem for word, stem in zip(tokens(text), stems(text), strict=True) if word not in FUNCTION_WORDS]
    )
    return np.asarray(held @ shares_of(_idf(held)))


def _idf(held: Column) -> Column:
    """(terms,): within the one article."""
    return np.asarray(np.log((len(held) + 1) / (held.sum(axis=0) + 0.5)))


def shares_of(weights: NDArray[np.floating]) -> Column:
    return np.asarray(weights / (weights.sum() + 1e-6))


def _lead(scores: Column) -> Column:
    return np.asarray(scores - scores.max())


def _shifted(rows: Column, by: int) -> Column:
    """Each sentence gets the row of the one `by` before it."""
    moved = np.roll(rows, by, axis=0)
    moved[0 if by > 0 else -1] = 0
    return moved


def fits(query: Query, span: str, sentence: Sentence) -> bool:
    """The span has a name, date or number of the kind that is wanted."""
    labels = LABELS.get(query.wants, ())
    return any(e.label in labels and (e.text in span or span in e.text) for e in sentence.parsed.entities)
