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
_MEMBER = articles.c["id", "story_id", "published", "dated", "outlet"]
_QUEUE = (
    select(*articles.c["id", "published", "feed_position"], func.length(articles.c.text).label("length"))
    .where(_KEPT)
    .order_by(articles.c.published.desc(), articles.c.id)
)


def waiting(connection: Connection) -> Sequence[AnyRow]:
    """The articles that have no analysis, the newest first."""
    query = _QUEUE.outerjoin(analyses).where(analyses.c.article_id.is_(None))
    return connection.execute(query).all()


def outdated(connection: Connection, version: str, limit: int) -> Sequence[AnyRow]:
    """Articles whose analysis is of another version, the newest first."""
    others = select(analyses.c.article_id).where(analyses.c.version != version)  # read from an index alone
    return connection.execute(_QUEUE.where(articles.c.id.in_(others)).limit(limit)).all()


def texts(connection: Connection, ids: Sequence[int]) -> Sequence[AnyRow]:
    columns = articles.c["id", "revision", "title", "titled", "text", "url", "outlet", "category", "tags", "author"]
    return connection.execute(select(*columns).where(_KEPT, articles.c.id.in_(ids))).all()


def latest_texts(connection: Connection, outlet: str, limit: int) -> Sequence[AnyRow]:
    """The ids and texts of an outlet's latest articles."""
    query = select(*articles.c["id", "text"]).where(_KEPT, articles.c.outlet == outlet)
    return connection.execute(query.order_by(articles.c.published.desc(), articles.c.id).limit(limit)).all()


def store_analysis(
    connection: Connection, read: AnyRow, analysis: bytes, version: str, changes: Mapping[str, object]
) -> bool:
    """Store it, and the `changes` to its article, only if that is still as it was `read`. Give whether it was."""
    unchanged = update(articles).where(articles.c.id == read.id, articles.c.revision == read.revision)
    if not connection.execute(unchanged.values(dict(changes))).rowcount:
        return False
    connection.execute(delete(analyses).where(analyses.c.article_id == read.id))
    connection.execute(insert(analyses), {"article_id": read.id, "analysis": analysis, "version": version})
    connection.execute(update(signatures).where(signatures.c.article_id == read.id).values(signature=None))
    return True


def unsigned(connection: Connection, limit: int) -> Sequence[AnyRow]:
    """Analysed articles that need a signature, the oldest first. `grouped` ones have their story already."""
    grouped = signatures.c.article_id.is_not(None).label("grouped")
    query = select(*_MEMBER, analyses.c.analysis, grouped)
    query = query.select_from(articles.join(analyses).outerjoin(signatures))
    query = query.where(_KEPT, signatures.c.signature.is_(None))
    return connection.execute(query.order_by(articles.c.published, articles.c.id).limit(limit)).all()


def signed(connection: Connection) -> Iterator[AnyRow]:
    query = select(*_MEMBER, signatures.c.signature)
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
