from datetime import timedelta

import pytest

from newsnav import clock
from newsnav.ingest import subscriptions
from newsnav.ingest.files import ingest_file
from newsnav.ingest.refresh import refresh
from newsnav.storage import edition
from tests.ingest.publisher import Publisher


class Reader:
    """One home's subscriptions and articles."""

    def __init__(self, database, settings):
        self.database, self.settings = database, settings

    def subscribe(self, url, check=False, **labels):
        return subscriptions.subscribe(self.database, self.settings, url, check=check, **labels)[0]

    def refresh(self, **options):
        return refresh(self.database, self.settings, **options)

    def ingest(self, body, name="feed.xml", **options):
        path = self.settings.home / name
        path.write_bytes(body)
        return ingest_file(path, self.database, **options)

    @property
    def feeds(self):
        return subscriptions.listed(self.database)

    @property
    def rows(self):
        with self.database.read() as connection:
            return sorted(edition.whole_since(connection, 0), key=lambda row: row.id)

    @property
    def articles(self):
        return [row for row in self.rows if not row.purged]

    @property
    def titles(self):
        return [article.title for article in self.articles]


@pytest.fixture
def reader(database, settings):
    return Reader(database, settings)


def _publisher():
    publisher = Publisher()
    yield publisher
    publisher.close()


site = pytest.fixture(_publisher, name="site")
other_site = pytest.fixture(_publisher, name="other_site")


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on."""

    def move(**time):
        now = clock.now
        monkeypatch.setattr(clock, "now", lambda: now() + timedelta(**time))

    return move
