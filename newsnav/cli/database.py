"""The database, for a command that needs no model."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from newsnav.settings import Settings
    from newsnav.storage.database import Database


@contextmanager
def opened(*, create: bool = True) -> Iterator[tuple[Settings, Database]]:
    from newsnav.settings import Settings
    from newsnav.storage.database import Database

    settings = Settings.from_environment()
    with closing(Database(settings, create=create)) as database:
        yield settings, database
