"""An index that finds outdated analyses without reading them all."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_index("ix_analyses_version", "analyses", ["version"])
