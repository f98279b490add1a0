"""Full-text search over articles. The files are derived from the database and can be deleted at any time."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import tantivy
from filelock import FileLock

from newsnav.storage import edition
from newsnav.storage.database import Database

FORMAT = 1  # raise it when the schema or the terms change, and the files are built again


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("id", indexed=True, stored=True)
    for field in ("title", "text"):
        builder.add_text_field(field, tokenizer_name="en_stem")
    return builder.build()


SCHEMA = _schema()
_STEMMER = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    .filter(tantivy.Filter.lowercase())
    .filter(tantivy.Filter.stemmer("english"))
    .build()
)


def stems(text: str) -> list[str]:
    return _STEMMER.analyze(text)


class Search:
    """The index as it was when this was opened."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher

    def articles(self, words: Sequence[str], limit: int, *, every: bool = False) -> list[tuple[int, float]]:
        """Ids and BM25 scores of the articles that best match any of the words, or `every` one."""
        occur = tantivy.Occur.Must if every else tantivy.Occur.Should
        query = tantivy.Query.boolean_query([(occur, _anywhere(stem)) for word in words for stem in stems(word)])
        hits = self._searcher.search(query, limit, count=False).hits
        return [(self._searcher.doc(address)["id"][0], score) for score, address in hits]


def _anywhere(stem: str) -> tantivy.Query:
    fields = (tantivy.Query.term_query(SCHEMA, field, stem, "freq") for field in ("title", "text"))
    return tantivy.Query.boolean_query([(tantivy.Occur.Should, query) for query in fields])


def open_search(folder: Path, database: Database) -> Search:
    """Bring the files up to the database's revision, from nothing if they are missing or damaged."""
    with FileLock(folder.with_suffix(".lock")):
        try:
            return _catch_up(folder, database)
        except (OSError, ValueError):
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
        index = tantivy.Index(SCHEMA, str(folder))
        if int(indexed) < revision:
            writer = index.writer(heap_size=30_000_000, num_threads=1)
            for row in edition.whole_since(connection, int(indexed)):
                writer.delete_documents_by_query(tantivy.Query.term_query(SCHEMA, "id", row.id))
                if not row.purged:
                    writer.add_document(tantivy.Document(id=row.id, title=row.title, text=row.text))
            writer.commit()
            writer.wait_merging_threads()
            mark.write_text(f"{source} {revision}")
    index.config_reader("manual")
    return Search(index.searcher())
