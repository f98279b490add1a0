"""The tables of articles and dialogues. A change here needs a migration."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
)


class Instant(TypeDecorator[datetime]):
    """An aware time, kept as UTC because SQLite has no zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# One row. Every change to articles takes the next revision, so readers ask only for what is newer than theirs.
edition = Table(
    "edition",
    metadata,
    Column("id", String(32), primary_key=True),  # random: tells this database from another
    Column("revision", BigInteger, nullable=False),
)

articles = Table(
    "articles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("revision", BigInteger, nullable=False, index=True),
    Column("story_id", String(32), nullable=False, index=True),
    Column("url", Text),
    Column("title", Text, nullable=False),
    Column("titled", Boolean, nullable=False),  # false: `title` is the text's first sentence
    Column("outlet", Text),
    Column("category", Text),
    Column("published", Instant, nullable=False),  # `first_seen`, unless `dated`
    Column("dated", Boolean, nullable=False),
    Column("first_seen", Instant, nullable=False, index=True),
    Column("extent", String(8), nullable=False),  # full, summary or headline
    Column("minor", Boolean, nullable=False),
    Column("sample", Boolean, nullable=False),
    Column("purged", Boolean, nullable=False),  # the row stays, emptied, so that readers learn that it is gone
    Column("text", Text, nullable=False),
    Column("author", Text),
    Column("tags", Text),  # the publisher's own labels, one a line
    Column("feed_position", Integer),  # the highest place that it has had in its feed, from 0
    Column("opinion", Boolean, nullable=False, server_default=false()),  # decided when it is analysed
    Column("hard_news", Float, nullable=False, server_default="0.5"),  # this and the next are from its analysis too
    Column("newsworthiness", Float, nullable=False, server_default="0.5"),
    Column("notice", String(16)),  # retracted or corrected
    Column("notice_at", Instant),  # when newsnav learned of the notice
    Index(None, "purged", "published"),  # lists and counts the articles without reading their rows
)

# Derived from an article's title and text. An article without one is waiting to be analysed.
analyses = Table(
    "analyses",
    metadata,
    Column("article_id", ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("analysis", LargeBinary, nullable=False),
    Column("version", String(32), nullable=False, server_default="", index=True),  # of the code and models that made it
)

listeners = Table(
    "listeners",
    metadata,
    Column("name", Text, primary_key=True),
    Column("version", String(32), nullable=False),  # random, and new with each change to the listener's memory
    Column("preferences", JSON, nullable=False),
)

heard = Table(
    "heard",
    metadata,
    Column("listener", ForeignKey("listeners.name", ondelete="CASCADE"), primary_key=True),
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("article_id", Integer, nullable=False),
    Column("headline", Boolean, nullable=False),
    Column("words", Text, nullable=False),  # its content words, by which a rewording is known
    Column("at", Instant, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("listener", ForeignKey("listeners.name", ondelete="CASCADE"), nullable=False),
    Column("turn", Integer, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("updated", Instant, nullable=False),
    Index(None, "listener", "updated"),
)

turns = Table(
    "turns",
    metadata,
    Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("request_key", String(64)),  # a hash of `request_id` and the session or listener that it was sent for
    Column("said", Text),  # null also for words that were not meant for newsnav
    Column("rewind", LargeBinary),  # what it takes to undo the turn
    Column("reply", Text, nullable=False),  # JSON, as it was sent
    Column("at", Instant, nullable=False),
    UniqueConstraint("request_key"),
)

# Other names for a session, for clients that can't keep its id: a hash of their conversation's id or history.
aliases = Table(
    "aliases",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("turn", Integer),  # the turn that a history ends at; null for an alias that follows the session
)

tokens = Table(
    "tokens",
    metadata,
    Column("role", String(8), primary_key=True),
    Column("token", String(64), nullable=False),
)

policies = Table(
    "policies",
    metadata,
    Column("id", Integer, primary_key=True),  # the highest is in use; with no row, the shipped policy is
    Column("version", String(64), nullable=False),
    Column("policy", LargeBinary, nullable=False),
    Column("adopted", Instant, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("state", String(8), nullable=False, index=True),
    Column("arguments", JSON, nullable=False),
    Column("result", JSON),
    Column("created", Instant, nullable=False),
)
