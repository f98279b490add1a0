"""Subscriptions, and where each article came from."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "feeds",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("category", sa.Text),
        sa.Column("title", sa.Text),
        sa.Column("outlet", sa.Text),
        sa.Column("added", sa.DateTime, nullable=False),
        sa.Column("etag", sa.Text),
        sa.Column("last_modified", sa.Text),
        sa.Column("digest", sa.String(32)),
        sa.Column("parsed", sa.DateTime),
        sa.Column("checked", sa.DateTime),
        sa.Column("succeeded", sa.DateTime),
        sa.Column("error", sa.Text),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("not_before", sa.DateTime),
        sa.Column("stopped", sa.Boolean, nullable=False),
        sa.UniqueConstraint("url", name="uq_feeds_url"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pauses",
        sa.Column("host", sa.Text, primary_key=True),
        sa.Column("until", sa.DateTime, nullable=False),
    )
    op.create_table(
        "refreshes",
        sa.Column("finished", sa.DateTime, primary_key=True),
    )
    op.create_table(
        "origins",
        sa.Column("article_id", sa.Integer, sa.ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("feed_id", sa.Integer, sa.ForeignKey("feeds.id", ondelete="SET NULL"), index=True),
        sa.Column("digest", sa.String(32), nullable=False),
        sa.Column("teaser", sa.Text, nullable=False),
        sa.Column("last_seen", sa.DateTime, nullable=False),
        sa.Column("page_due", sa.DateTime, index=True),
        sa.Column("page_failures", sa.Integer, nullable=False),
    )
    op.create_table(
        "article_keys",
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column(
            "article_id", sa.Integer, sa.ForeignKey("articles.id", ondelete="CASCADE"), nullable=False, index=True
        ),
    )
