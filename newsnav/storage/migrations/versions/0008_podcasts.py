"""Each listener's podcast, its episodes and their audio."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "podcasts",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("listener", sa.Text, nullable=False),
        sa.Column("secret", sa.String(64), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_podcasts"),
        sa.ForeignKeyConstraint(["listener"], ["listeners.name"], name="fk_podcasts_listener", ondelete="CASCADE"),
        sa.UniqueConstraint("listener", name="uq_podcasts_listener"),
        sa.UniqueConstraint("secret", name="uq_podcasts_secret"),
    )
    op.create_table(
        "episodes",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("podcast_id", sa.String(32), nullable=False),
        sa.Column("made", sa.DateTime, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("contents", sa.LargeBinary, nullable=False),
        sa.Column("fetched", sa.DateTime),
        sa.Column("replaced", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_episodes"),
        sa.ForeignKeyConstraint(["podcast_id"], ["podcasts.id"], name="fk_episodes_podcast_id", ondelete="CASCADE"),
    )
    op.create_index("ix_episodes_podcast_id", "episodes", ["podcast_id"])
    op.create_table(
        "episode_audio",
        sa.Column("episode_id", sa.String(32), nullable=False),
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("block", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("episode_id", "number", name="pk_episode_audio"),
        sa.ForeignKeyConstraint(
            ["episode_id"], ["episodes.id"], name="fk_episode_audio_episode_id", ondelete="CASCADE"
        ),
    )
