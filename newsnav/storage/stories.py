"""What is derived from an article after it is stored: its analysis, its signature and its story."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Column, Connection, ForeignKey, LargeBinary, Row, Table, delete, func, insert, select, update

from newsnav.storage.tables import analyses, articles, metadata

# An article with a row here has been given its story, and keeps it.
signatures = Table(
    "signatures",
    metadata,
    Column("article_id", ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("signature", LargeBinary),  # null: the article was analysed again since
)

AnyRow = Row[*tuple[Any, ...]]

_KEPT = ~articles.c.purged
_REPORT = articles.c["id", "story_id", "published", "dated", "outlet"]


def waiting(connection: Connection) -> Sequence[AnyRow]:
    """The id and the length of each article that has no analysis, the newest first."""
    query = select(articles.c.id, func.length(articles.c.text).label("length")).outerjoin(analyses)
    query = query.where(_KEPT, analyses.c.article_id.is_(None))
    return connection.execute(query.order_by(articles.c.published.desc(), articles.c.id)).all()


def texts(connection: Connection, ids: Sequence[int]) -> Sequence[AnyRow]:
    columns = articles.c["id", "revision", "title", "titled", "text"]
    return connection.execute(select(*columns).where(_KEPT, articles.c.id.in_(ids))).all()


def store_analysis(connection: Connection, read: AnyRow, title: str, analysis: bytes, revision: int) -> bool:
    """Store it only if the article is still as it was `read`, and give whether it was."""
    unchanged = update(articles).where(articles.c.id == read.id, articles.c.revision == read.revision)
    if not connection.execute(unchanged.values(title=title, revision=revision)).rowcount:
        return False
    connection.execute(insert(analyses), {"article_id": read.id, "analysis": analysis})
    connection.execute(update(signatures).where(signatures.c.article_id == read.id).values(signature=None))
    return True


def unsigned(connection: Connection, limit: int) -> Sequence[AnyRow]:
    """Analysed articles that need a signature, the oldest first. `grouped` ones have their story already."""
    grouped = signatures.c.article_id.is_not(None).label("grouped")
    query = select(*_REPORT, analyses.c.analysis, grouped)
    query = query.select_from(articles.join(analyses).outerjoin(signatures))
    query = query.where(_KEPT, signatures.c.signature.is_(None))
    return connection.execute(query.order_by(articles.c.published, articles.c.id).limit(limit)).all()


def signed(connection: Connection) -> Iterator[AnyRow]:
    query = select(*_REPORT, signatures.c.signature)
    yield from connection.execute(query.join(signatures).where(_KEPT, signatures.c.signature.is_not(None)))


def store_signatures(connection: Connection, by_article: Mapping[int, bytes]) -> None:
    connection.execute(delete(signatures).where(signatures.c.article_id.in_(by_article)))
    rows = [{"article_id": article_id, "signature": signature} for article_id, signature in by_article.items()]
    connection.execute(insert(signatures), rows)


def move(connection: Connection, article_id: int, story_id: str, revision: int) -> None:
    connection.execute(update(articles).where(articles.c.id == article_id).values(story_id=story_id, revision=revision))


def forget_purged(connection: Connection) -> None:
    purged = select(articles.c.id).where(articles.c.purged)
    connection.execute(delete(signatures).where(signatures.c.article_id.in_(purged)))
