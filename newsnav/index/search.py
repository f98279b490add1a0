"""Full-text search over articles. The files are derived from the database and can be deleted at any time."""

import json
import math
import shutil
import zlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import tantivy
from filelock import FileLock
from tantivy import Occur, Query

from newsnav.index.documents import FORMAT, SCHEMA, document
from newsnav.index.statistics import Statistics
from newsnav.language.analysis import DIMENSIONS, Vectors
from newsnav.language.lexicon import sound, stems
from newsnav.storage import edition
from newsnav.storage.database import Database

RECENT = 3000  # articles that can be found by meaning as well as by words
Hits = list[tuple[int, float]]  # article ids and scores, the best first


class Search:
    """The index as it was when this was opened."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self.statistics = Statistics(searcher)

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
        """The same for stems. `within` is "title" or "opening", for matches there alone."""
        fields = {within: 1.0} if within else {"text": 1.0, "opening": 0.3}
        clauses = [(Occur.Must if every else Occur.Should, _in_any(fields, term)) for term in dict.fromkeys(terms)]
        query = Query.boolean_query(clauses)
        if since:
            recent = Query.range_query(SCHEMA, "published", tantivy.FieldType.Integer, int(since.timestamp()), 2**62)
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, Query.const_score_query(recent, 0))])
        hits = self._searcher.search(query, limit, count=False).hits
        return list(zip(self._ids([address for _, address in hits]), [score for score, _ in hits], strict=True))

    def alike(self, vector: Vectors, limit: int) -> Hits:
        """By cosine, the recent articles whose openings mean most nearly the same."""
        ids, gists = self._gists
        cosines = gists @ vector
        return [(ids[row], float(cosines[row])) for row in np.argsort(-cosines)[:limit]]

    def frequency(self, term: str) -> int:
        """How many articles hold the stem. Replaced articles count until their files are merged."""
        return min(self._searcher.doc_freq("text", term), self._searcher.num_docs)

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
    def _gists(self) -> tuple[list[int], Vectors]:
        newest = self._searcher.search(Query.all_query(), RECENT, count=False, order_by_field="published").hits
        addresses = sorted((address for _, address in newest), key=lambda at: (at.segment_ord, at.doc))
        stored = zip(self._ids(addresses), (self._searcher.doc(at).get_first("gist") for at in addresses), strict=True)
        gists = {article_id: gist for article_id, gist in stored if gist}
        return list(gists), np.frombuffer(b"".join(gists.values()), np.float16).reshape(-1, DIMENSIONS).astype("f")

    def _ids(self, addresses: list[tantivy.DocAddress]) -> list[int]:
        return [int(value or 0) for value in self._searcher.fast_field_values("id", addresses)]


def _in_any(fields: dict[str, float], term: str) -> Query:
    queries = (Query.boost_query(Query.term_query(SCHEMA, name, term, "freq"), fields[name]) for name in fields)
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def open_search(folder: Path, database: Database) -> Search:
    """Bring the files up to the database's revision, from nothing if they are missing or damaged."""
    with FileLock(folder.with_suffix(".lock")):
        try:
            return _catch_up(folder, database)
        except (OSError, ValueError, LookupError, TypeError):
            shutil.rmtree(folder, ignore_errors=True)
            return _catch_up(folder, database)


def _catch_up(folder: Path, database: Database) -> Search:
    folder.mkdir(exist_ok=True)
    mark = folder / "revision"
    with database.read() as connection:
        identity, revision = edition.current(connection)
        source = f"{FORMAT} {identity}"
        indexed_source, _, indexed = (mark.read_text() if mark.exists() else f"{source} 0").rpartition(" ")
        if indexed_source != source or int(indexed) > revision:
            raise ValueError("the index is of another database or format")
        if mark.exists():
            _verify(folder)
        index = tantivy.Index(SCHEMA, str(folder))
        if int(indexed) < revision:
            writer = index.writer(heap_size=30_000_000, num_threads=1)
            for row in edition.whole_since(connection, int(indexed)):
                writer.delete_documents_by_query(Query.term_query(SCHEMA, "id", row.id))
                if not row.purged:
                    writer.add_document(document(row))
            writer.commit()
            writer.wait_merging_threads()
            mark.write_text(f"{source} {revision}")
    index.config_reader("manual")
    return Search(index.searcher())


def _verify(folder: Path) -> None:
    """tantivy opens a damaged segment without complaint, and then gives wrong hits or panics."""
    for segment in json.loads((folder / "meta.json").read_bytes())["segments"]:
        for file in folder.glob(segment["segment_id"].replace("-", "") + ".*"):
            _verify_file(file, file.stat().st_mtime_ns)


@lru_cache(1000)  # a file never changes, so each is read once
def _verify_file(file: Path, modified: int) -> None:
    """It ends in a JSON footer with the CRC-32 of all before it, the footer's length, and a magic number."""
    content = memoryview(file.read_bytes())
    body = len(content) - 8 - int.from_bytes(content[-8:-4], "little")
    if json.loads(bytes(content[body:-8]))["crc"] != zlib.crc32(content[:body]):
        raise ValueError(f"{file.name} is damaged")
