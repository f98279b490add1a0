"""Authors, tags, opinion, retractions and corrections, and the version of each analysis."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for column in (
        sa.Column("author", sa.Text),
        sa.Column("tags", sa.Text),
        sa.Column("feed_position", sa.Integer),
        sa.Column("opinion", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("notice", sa.String(16)),
        sa.Column("notice_at", sa.DateTime),
    ):
        op.add_column("articles", column)
    op.add_column("analyses", sa.Column("version", sa.String(32), nullable=False, server_default=""))
