"""The stored articles as readers follow them: by revision."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select, update

from newsnav.storage.tables import analyses, articles, edition

_DESCRIPTION = [column for column in articles.c if column.name != "text"]
_WITH_ANALYSIS = select(articles, analyses.c.analysis).outerjoin(analyses)
_ONE = _WITH_ANALYSIS.where(articles.c.id == bindparam("id"))


def current(connection: Connection) -> tuple[str, int]:
    """The database's identity and its revision."""
    identity, revision = connection.execute(select(edition)).one()
    return identity, revision


def next_revision(connection: Connection) -> int:
    """What every article that this transaction changes must carry. The row's lock keeps commits in its order."""
    bump = update(edition).values(revision=edition.c.revision + 1).returning(edition.c.revision)
    revision: int = connection.execute(bump).scalar_one()
    return revision


def columns_since(connection: Connection, names: Sequence[str], revision: int) -> Sequence[Row[*tuple[Any, ...]]]:
    """Of the articles changed after `revision`, purged ones too."""
    columns = [articles.c[name] for name in names]
    return connection.execute(select(*columns).where(articles.c.revision > revision)).all()


def whole_since(connection: Connection, revision: int) -> Iterator[Row[Any]]:
    """The same, streamed, each with its text and its analysis if it has one."""
    changed = _WITH_ANALYSIS.where(articles.c.revision > revision)
    yield from connection.execute(changed.execution_options(yield_per=100))


def whole(connection: Connection, article_id: int) -> Row[Any] | None:
    return connection.execute(_ONE, {"id": article_id}).first()


def page(connection: Connection, limit: int, offset: int) -> tuple[int, Sequence[Row[Any]]]:
    """How many articles there are, and some of them, the newest first."""
    kept = ~articles.c.purged
    total = connection.execute(select(func.count()).where(kept)).scalar_one()
    newest = select(*_DESCRIPTION).where(kept).order_by(articles.c.published.desc(), articles.c.id)
    return total, connection.execute(newest.limit(limit).offset(offset)).all()
