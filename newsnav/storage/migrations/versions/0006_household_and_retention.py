"""Listeners' own tokens, the turn that an alias names, and the remembered periods of retention."""

from datetime import timedelta

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

PAST_THE_DEFAULT = timedelta(days=31)
FOR_GOOD = 36_500  # days


def upgrade() -> None:
    op.create_table(
        "household",
        sa.Column("listener", sa.Text, nullable=False),
        sa.Column("token_hash", sa.String(64)),
        sa.Column("invited", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("listener", name="pk_household"),
        sa.ForeignKeyConstraint(["listener"], ["listeners.name"], name="fk_household_listener", ondelete="CASCADE"),
        sa.UniqueConstraint("token_hash", name="uq_household_token_hash"),
    )
    op.add_column("aliases", sa.Column("turn", sa.Integer))
    retention = op.create_table(
        "retention",
        sa.Column("setting", sa.String(32), nullable=False),
        sa.Column("days", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("setting", name="pk_retention"),
    )
    # Rows that have outlived the default show that a longer period was in use. Until a process that knows the period
    # opens the database, nothing of that kind is deleted.
    oldest_article = "SELECT min(first_seen) AS at FROM articles WHERE NOT purged AND NOT sample"
    for setting, oldest, last_deletion in (
        ("keep_articles_days", oldest_article, "SELECT max(finished) AS at FROM refreshes"),
        ("keep_dialogues_days", "SELECT min(at) AS at FROM turns", "SELECT max(at) AS at FROM turns"),
    ):
        start, end = (op.get_bind().scalar(sa.text(query).columns(at=sa.DateTime)) for query in (oldest, last_deletion))
        if start and end and end - start > PAST_THE_DEFAULT:
            op.bulk_insert(retention, [{"setting": setting, "days": FOR_GOOD}])
