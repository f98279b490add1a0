"""How surely an article is hard news, and how major its headline is."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for name in ("hard_news", "newsworthiness"):
        op.add_column("articles", sa.Column(name, sa.Float, nullable=False, server_default="0.5"))
