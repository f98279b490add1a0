"""Putting entries into the database: new ones are added, and edited ones are updated in place."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Literal
from uuid import uuid4

from sqlalchemy import Connection, Row

from newsnav import clock
from newsnav.ingest.entries import Contents, Entry
from newsnav.ingest.identity import digest, keys_of
from newsnav.language import boilerplate, splitter
from newsnav.storage import articles, feeds
from newsnav.storage.database import Database
from newsnav.storage.edition import next_revision

Outcome = Literal["added", "updated", "unchanged", "purged"]
BATCH = 200  # entries a transaction; a turn that is being stored waits for no more than one
CLOCK_SKEW = timedelta(minutes=10)  # a date further ahead than this is not believed


def store(
    contents: Contents, database: Database, *, feed_id: int | None = None, sample: bool = False
) -> Counter[Outcome]:
    """Of an article that is listed twice, a feed's first entry counts, and a file's last line."""
    keyed = list(zip(contents.entries, keys_of(contents), strict=True))
    if not contents.is_feed:
        keyed = list({keys[0]: (entry, keys) for entry, keys in keyed}.values())
    if sample:
        keyed = [(entry, [digest("sample", key) for key in keys]) for entry, keys in keyed]
    outcomes: Counter[Outcome] = Counter({"unchanged": len(contents.entries) - len(keyed)})
    seen: set[int] = set()
    for start in range(0, len(keyed), BATCH):
        with database.write() as connection:
            outcomes += _Batch(connection, feed_id, sample).store(keyed[start : start + BATCH], seen)
    return outcomes


class _Batch:
    """One transaction's entries."""

    def __init__(self, connection: Connection, feed_id: int | None, sample: bool) -> None:
        self._connection, self._feed_id, self._sample = connection, feed_id, sample
        self._now = clock.now()

    @cached_property
    def _revision(self) -> int:
        """Taken only if something changes, so that readers have nothing to do after a poll that found nothing."""
        return next_revision(self._connection)

    def store(self, keyed: Sequence[tuple[Entry, list[str]]], seen: set[int]) -> Counter[Outcome]:
        """`seen` gathers the articles that this feed or file has listed so far."""
        known = articles.known_by(self._connection, {key for _, keys in keyed for key in keys})
        if self._sample and articles.any_kept(self._connection, sample=False):
            return Counter({"purged": len(keyed)})
        if self._feed_id and not feeds.find(self._connection, self._feed_id):  # removed while it was being fetched
            return Counter()
        outcomes: Counter[Outcome] = Counter()
        new_keys: dict[str, int] = {}
        listed = set()
        for entry, keys in keyed:
            stored = next((known[key] for key in keys if key in known), None)
            article_id = stored.id if stored else next((new_keys[key] for key in keys if key in new_keys), None)
            if article_id is None:
                article_id = self._add(entry)
                outcomes["added"] += 1
            else:
                outcomes[self._update(stored, entry) if stored and article_id not in seen else "unchanged"] += 1
                listed.add(article_id)
            seen.add(article_id)
            new_keys |= {key: article_id for key in keys if key not in known and key not in new_keys}
        articles.add_keys(self._connection, new_keys)
        articles.note_seen(self._connection, listed, self._now)
        if outcomes["added"] and not self._sample:
            articles.purge_sample(self._connection, self._now)
        return outcomes

    def _add(self, entry: Entry) -> int:
        article = {"published": self._now, "dated": False, **self._described(entry)}
        article |= {"revision": self._revision, "story_id": uuid4().hex, "first_seen": self._now}
        article |= {"sample": self._sample, "purged": False}
        return articles.add(self._connection, article, self._origin(entry, self._feed_id))

    def _update(self, stored: Row[Any], entry: Entry) -> Outcome:
        if stored.purged:
            return "purged"
        if self._feed_id and stored.feed_id not in (None, self._feed_id):
            return self._update_from_another_feed(stored, entry)
        edited = stored.digest != _fingerprint(entry)
        if edited or (self._feed_id and not stored.feed_id):
            articles.change_origin(self._connection, stored.id, self._origin(entry, self._feed_id or stored.feed_id))
        if not edited:
            return "unchanged"
        values = self._described(entry)
        if stored.extent == "full" and entry.wants_page:  # the page's text stands until it is fetched again
            del values["text"], values["extent"]
        articles.change(self._connection, stored.id, self._revision, values)
        return "updated"

    def _update_from_another_feed(self, stored: Row[Any], entry: Entry) -> Outcome:
        """Two feeds word one article differently, and must not take turns at editing it. The second only fills gaps."""
        if stored.extent == "headline" and entry.text:
            articles.change_origin(self._connection, stored.id, self._origin(entry, self._feed_id))
            articles.change(self._connection, stored.id, self._revision, self._described(entry))
        elif entry.category and not stored.category:
            articles.change(self._connection, stored.id, self._revision, {"category": entry.category})
        else:
            return "unchanged"
        return "updated"

    def _described(self, entry: Entry) -> dict[str, object]:
        values: dict[str, object] = {
            "title": entry.title or _first_sentence(entry.text),
            "titled": bool(entry.title),
            "text": entry.text,
            "extent": entry.extent,
            "minor": entry.minor,
        }
        values |= {name: value for name in ("url", "outlet", "category") if (value := getattr(entry, name))}
        if entry.published and entry.published <= self._now + CLOCK_SKEW:
            values |= {"published": min(entry.published, self._now), "dated": True}
        return values

    def _origin(self, entry: Entry, feed_id: int | None) -> dict[str, str | int | datetime | None]:
        return {
            "feed_id": feed_id,
            "digest": _fingerprint(entry),
            "teaser": entry.text if entry.wants_page else "",
            "last_seen": self._now,
            "page_due": self._now if entry.wants_page and feed_id else None,
            "page_failures": 0,
        }


def _fingerprint(entry: Entry) -> str:
    """What counts as an edit. A new date alone doesn't: some feeds stamp every item with the time of the request."""
    return digest(entry.title, entry.text, entry.outlet, entry.category)


def _first_sentence(text: str) -> str:
    """The headline of an article that has none."""
    pieces = splitter.split(text[:3000])
    return boilerplate.tidy(pieces[boilerplate.headline_position(pieces)].text) if pieces else text[:200]
