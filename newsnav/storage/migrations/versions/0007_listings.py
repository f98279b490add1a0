"""Which feeds list each article, removed feeds' articles, private links, and when a page was read."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("origins", sa.Column("page_read", sa.DateTime))
    op.add_column("origins", sa.Column("private_url", sa.Text))
    op.add_column("origins", sa.Column("removed_feed", sa.String(32)))
    op.create_index("ix_origins_removed_feed", "origins", ["removed_feed"])
    op.create_table(
        "listings",
        sa.Column("article_id", sa.Integer, nullable=False),
        sa.Column("feed_id", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("article_id", "feed_id", name="pk_listings"),
        sa.ForeignKeyConstraint(["article_id"], ["articles.id"], name="fk_listings_article_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["feed_id"], ["feeds.id"], name="fk_listings_feed_id", ondelete="CASCADE"),
    )
    op.create_index("ix_listings_feed_id", "listings", ["feed_id"])
    op.execute("INSERT INTO listings SELECT article_id, feed_id FROM origins WHERE feed_id IS NOT NULL")
