"""Group the reports of one event into a story."""

from newsnav.storage.database import Database


def group_pending(database: Database) -> None:
    """Give each newly analysed article its story."""
