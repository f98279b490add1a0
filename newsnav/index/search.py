"""Search over articles, by their words, their meaning and their names."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tantivy
from tantivy import Occur, Query

from newsnav.english.acronyms import letters
from newsnav.index import glossary
from newsnav.index.documents import SCHEMA, Profile
from newsnav.index.glossary import Fact
from newsnav.index.search_files import updated_searcher
from newsnav.index.statistics import Statistics
from newsnav.language.analysis import DIMENSIONS, Vectors
from newsnav.language.lexicon import sound, stems
from newsnav.storage.database import Database

RECENT = 3000  # articles that can be found by meaning as well as by words
Hits = list[tuple[int, float]]  # article ids and scores, the best first


class TermGroup(NamedTuple):
    terms: Sequence[str]  # stems, which may come in any order
    name: str | None  # a word that the article must also have as an acronym or in a name, as it is written here


class Search:
    """The index as it was when this was opened."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self.statistics = Statistics(searcher)
        self.glossary = glossary.Glossary(searcher)
        self._frequency = lru_cache(20_000)(partial(searcher.doc_freq, "text"))

    def articles(self, words: Sequence[str], limit: int, *, every: bool = False) -> Hits:
        """By BM25, the articles that best match any of the words, or `every` one."""
        return self.matching(stems(" ".join(words)), limit, every=every)

    def matching(
        self,
        terms: Iterable[str],
        limit: int,
        *,
        every: bool = False,
        within: str | None = None,
        since: datetime | None = None,
    ) -> Hits:
        """The same for stems. `within` is "title" or "first_sentences", for matches there alone."""
        fields = {within: 1.0} if within else {"text": 1.0, "first_sentences": 0.3}
        clauses = [(Occur.Must if every else Occur.Should, _in_any(fields, term)) for term in dict.fromkeys(terms)]
        return self._hits(_between(Query.boolean_query(clauses), since, None), limit)

    def having(self, phrases: Iterable[TermGroup], within: str, limit: int, *, newest: bool) -> list[int]:
        """The best or the latest articles that have any of the phrases in a field."""
        query = Query.boolean_query([(Occur.Should, _phrase(phrase, within)) for phrase in phrases])
        return [article_id for article_id, _ in self._hits(query, limit, newest=newest)]

    def weighted(self, terms: Mapping[str, float], limit: int, since: datetime, until: datetime) -> Hits:
        """The articles of a period whose first sentences best match stems of unequal weight."""
        clauses = [(Occur.Should, _in_any({"first_sentences": weight}, term)) for term, weight in terms.items()]
        return self._hits(_between(Query.boolean_query(clauses), since, until), limit)

    def stating(self, term: str, limit: int) -> list[int]:
        """The latest articles that hold a term of the glossary."""
        query = Query.term_query(SCHEMA, glossary.FIELD, term, "basic")
        return [article_id for article_id, _ in self._hits(query, limit, newest=True)]

    def profiles(self, article_ids: Iterable[int]) -> dict[int, Profile]:
        """Of those that are analysed."""
        wanted = list(article_ids)
        hits = self._searcher.search(Query.term_set_query(SCHEMA, "id", wanted), len(wanted) or 1, count=False).hits
        return {n: profile for n, stored in self._stored(hits) if (profile := Profile.of(stored))}

    def alike(self, vector: Vectors, limit: int) -> Hits:
        """By cosine, the recent articles whose first sentences mean most nearly the same."""
        ids, vectors = self._recent_vectors
        cosines = vectors @ vector
        return [(ids[row], float(cosines[row])) for row in np.argsort(-cosines)[:limit]]

    def nearest(self, subjects: Vectors) -> dict[int, float]:
        """Each recent article's highest cosine with any of the subjects, (subjects, DIMENSIONS)."""
        ids, vectors = self._recent_vectors
        return dict(zip(ids, (vectors @ subjects.T).max(axis=1).tolist(), strict=True))

    def frequency(self, term: str) -> int:
        """How many articles hold the stem. Replaced articles count until their files are merged."""
        return min(self._frequency(term), self._searcher.num_docs)

    def specificity(self, term: str) -> float:
        """Inverse document frequency, scaled to be 1 for a stem that no article holds."""
        articles = self._searcher.num_docs + 2
        return math.log(articles / (self.frequency(term) + 1)) / math.log(articles)

    def naming(self, name: str) -> int:
        """How many articles have the word, as it is written, in a name."""
        return self._searcher.doc_freq("names", f"{sound(name)} {name}")

    def sounding_like(self, word: str, sounds: int = 2) -> list[str]:
        """Words of names in the news that begin with the same `sounds` as this one, the commonest first."""
        if not (key := sound(word)):
            return []
        return [term.partition(" ")[2] for term, _ in self._searcher.terms_with_prefix("names", key[:sounds])]

    @cached_property
    def _recent_vectors(self) -> tuple[list[int], Vectors]:
        newest = self._searcher.search(Query.all_query(), RECENT, count=False, order_by_field="published").hits
        found = {n: vector for n, stored in self._stored(newest) if (vector := stored.get_first("vector"))}
        return list(found), np.frombuffer(b"".join(found.values()), np.float16).reshape(-1, DIMENSIONS).astype("f")

    def _hits(self, query: Query, limit: int, *, newest: bool = False) -> Hits:
        hits = self._searcher.search(query, limit, count=False, order_by_field="published" if newest else None).hits
        return list(zip(self._ids([address for _, address in hits]), [score for score, _ in hits], strict=True))

    def _stored(self, hits: Iterable[tuple[object, tantivy.DocAddress]]) -> Iterator[tuple[int, tantivy.Document]]:
        """In the order of the files, so that each compressed block is unpacked once."""
        addresses = sorted((address for _, address in hits), key=lambda at: (at.segment_ord, at.doc))
        return zip(self._ids(addresses), map(self._searcher.doc, addresses), strict=True)

    def _ids(self, addresses: list[tantivy.DocAddress]) -> list[int]:
        return [int(value or 0) for value in self._searcher.fast_field_values("id", addresses)]


def _between(query: Query, since: datetime | None, until: datetime | None) -> Query:
    if not since:
        return query
    bounds = int(since.timestamp()), int(until.timestamp()) if until else 2**62
    period = Query.range_query(SCHEMA, "published", tantivy.FieldType.Integer, *bounds)
    return Query.boolean_query([(Occur.Must, query), (Occur.Must, Query.const_score_query(period, 0))])


def _phrase(phrase: TermGroup, field: str) -> Query:
    queries = [Query.term_query(SCHEMA, field, term, "freq") for term in phrase.terms]
    if (name := phrase.name) and name.isupper():
        queries.append(Query.term_query(SCHEMA, glossary.FIELD, glossary.term(Fact.ACRONYM, letters(name)), "basic"))
    elif name and name.isalpha() and len(name) > 2:
        queries.append(Query.term_query(SCHEMA, "names", f"{sound(name)} {name}", "basic"))
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def _in_any(fields: dict[str, float], term: str) -> Query:
    queries = (Query.boost_query(Query.term_query(SCHEMA, name, term, "freq"), fields[name]) for name in fields)
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def open_search(folder: Path, database: Database) -> Search:
    """Raises `Unavailable` if the files are out of date and can't be written."""
    return Search(updated_searcher(folder, database))
