"""How long articles and dialogues are kept.

The database remembers the periods that it was last given, so that a command which runs without those settings does
not fall back to the default and delete what the server keeps.
"""

from datetime import timedelta

from sqlalchemy import Column, Connection, Integer, String, Table, delete, insert, select

from newsnav.settings import Settings
from newsnav.storage.tables import metadata

SETTINGS = ("keep_articles_days", "keep_dialogues_days")

retention = Table(
    "retention",
    metadata,
    Column("setting", String(32), primary_key=True),
    Column("days", Integer, nullable=False),
)


def of_articles(connection: Connection, settings: Settings) -> timedelta:
    return _period(connection, settings, "keep_articles_days")


def of_dialogues(connection: Connection, settings: Settings) -> timedelta:
    return _period(connection, settings, "keep_dialogues_days")


def remember(connection: Connection, settings: Settings) -> None:
    """Store the periods that `settings` gives explicitly."""
    for setting in settings.model_fields_set.intersection(SETTINGS):
        if _stored(connection, setting) != (days := getattr(settings, setting)):
            connection.execute(delete(retention).where(retention.c.setting == setting))
            connection.execute(insert(retention).values(setting=setting, days=days))


def _period(connection: Connection, settings: Settings, setting: str) -> timedelta:
    """A remembered period only ever lengthens the default, so one short purge is not repeated by accident."""
    days = getattr(settings, setting)
    return timedelta(days if setting in settings.model_fields_set else max(days, _stored(connection, setting) or 0))


def _stored(connection: Connection, setting: str) -> int | None:
    days: int | None = connection.scalar(select(retention.c.days).where(retention.c.setting == setting))
    return days
