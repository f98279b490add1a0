"""Putting articles into the database: new ones are added, and edited ones are updated in place."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cached_property
from typing import Any, Literal
from uuid import uuid4

from sqlalchemy import Connection, Row

from newsnav import clock
from newsnav.english.notices import Notice, marked_headline
from newsnav.english.tidying import tidy
from newsnav.ingest.dates import is_day_only
from newsnav.ingest.identity import LATER, Keys, digest, follows_at_same_link, keys_of
from newsnav.ingest.incoming import Contents, IncomingArticle
from newsnav.ingest.notices import notice_columns, with_notice
from newsnav.language import boilerplate, splitter
from newsnav.storage import articles, feeds, purging
from newsnav.storage.database import Database
from newsnav.storage.edition import next_revision

Outcome = Literal["added", "updated", "unchanged", "purged"]
BATCH = 200  # articles a transaction; a turn that is being stored waits for no more than one
CLOCK_SKEW = timedelta(minutes=10)  # a time further ahead than this is not believed
DAY_SKEW = timedelta(days=1)  # the same for a date without a time, whose day may have begun further east


def store(
    contents: Contents, database: Database, *, feed_id: int | None = None, sample: bool = False
) -> Counter[Outcome]:
    """Of an article that is listed twice, a feed's first listing counts, and a file's last line."""
    keyed = list(zip(contents.articles, keys_of(contents), strict=True))
    if not contents.is_feed:
        keyed = list({keys.every[0]: (article, keys) for article, keys in keyed}.values())
    if sample:
        keyed = [(one, replace(keys, every=[digest("sample", key) for key in keys.every])) for one, keys in keyed]
    outcomes: Counter[Outcome] = Counter({"unchanged": len(contents.articles) - len(keyed)})
    seen: set[int] = set()
    for start in range(0, len(keyed), BATCH):
        with database.write() as connection:
            batch = _Batch(connection, feed_id, sample=sample, is_feed=contents.is_feed)
            outcomes += batch.store(keyed[start : start + BATCH], seen)
    return outcomes


class _Batch:
    """One transaction's articles."""

    def __init__(self, connection: Connection, feed_id: int | None, *, sample: bool, is_feed: bool) -> None:
        self._connection, self._feed_id, self._sample, self._is_feed = connection, feed_id, sample, is_feed
        self._now = clock.now()

    @cached_property
    def _revision(self) -> int:
        """Taken only if something changes, so that readers have nothing to do after a poll that found nothing."""
        return next_revision(self._connection)

    def store(self, keyed: Sequence[tuple[IncomingArticle, Keys]], seen: set[int]) -> Counter[Outcome]:
        """`seen` gathers the articles that this feed or file has listed so far."""
        known = articles.known_by(self._connection, {key for _, keys in keyed for key in keys.every}, self._feed_id)
        if self._sample and articles.any_kept(self._connection, sample=False):
            return Counter({"purged": len(keyed)})
        if self._feed_id and not feeds.find(self._connection, self._feed_id):  # removed while it was being fetched
            return Counter()
        outcomes: Counter[Outcome] = Counter()
        new_keys: dict[str, int] = {}
        listed_again, newly_listed = set(), set()
        for article, keys in keyed:
            stored, superseded = self._find(article, keys, known)
            article_id = stored.id if stored else next((new_keys[key] for key in keys.every if key in new_keys), None)
            if article_id is None:
                article_id = self._add(article)
                outcomes["added"] += 1
                for earlier in superseded:  # the page at their link now holds this article
                    articles.change_origin(self._connection, earlier, {"page_due": None, "page_read": None})
            else:
                outcomes[self._update(stored, article) if stored and article_id not in seen else "unchanged"] += 1
                listed_again.add(article_id)
            if not (stored and stored.listed):
                newly_listed.add(article_id)
            seen.add(article_id)
            free = (key for key in keys.every if key not in known or (not stored and known[key].id in superseded))
            new_keys |= {key: article_id for key in free if key not in new_keys}
        articles.set_keys(self._connection, new_keys)
        articles.note_seen(self._connection, listed_again, self._now)
        if self._feed_id:
            articles.add_listings(self._connection, self._feed_id, newly_listed)
        if outcomes["added"] and not self._sample:
            purging.purge_sample(self._connection, self._now)
        return outcomes

    def _find(
        self, article: IncomingArticle, keys: Keys, known: Mapping[str, Row[Any]]
    ) -> tuple[Row[Any] | None, set[int]]:
        """The stored article that this one is, and the ids of earlier ones that only had its link."""
        superseded: set[int] = set()
        for stored in (known[key] for key in keys.every if key in known):
            its_keys = {key for key in keys.every if key in known and known[key].id == stored.id}
            new_guid = keys.guid is not None and keys.guid not in its_keys
            if keys.words in its_keys or not self._supersedes(article, stored, new_guid):
                return stored, superseded
            superseded.add(stored.id)
        return None, superseded

    def _supersedes(self, article: IncomingArticle, stored: Row[Any], new_guid: bool) -> bool:
        """Another feed's words and GUIDs differ anyway, and a notice is about the article that it replaces."""
        is_same_feed = stored.listed if self._feed_id else self._is_feed and stored.outlet in (None, article.outlet)
        if not is_same_feed or stored.digest == _fingerprint(article):
            return False
        if (notice := with_notice(article, stored.title).notice) and (notice.kind == "retracted" or not notice.text):
            return False
        published = stored.published if stored.dated else None
        if stored.purged and not stored.removed_feed:  # its words are gone
            is_later = bool(published and article.published and article.published - published >= LATER)
            return new_guid or (is_later and bool(stored.digest))
        text = stored.teaser or (articles.text_of(self._connection, stored.id) if article.text else "")
        return follows_at_same_link(article, stored.title, text, published, new_guid=new_guid)

    def _add(self, given: IncomingArticle) -> int:
        self._retract_named(given)
        article = with_notice(given)
        values = {"published": self._now, "dated": False, **self._described(article)}
        values |= {"revision": self._revision, "story_id": uuid4().hex, "first_seen": self._now}
        values |= {"sample": self._sample, "purged": False, "feed_position": article.feed_position}
        values |= notice_columns(article.notice, None, "", self._now)
        return articles.add(self._connection, values, self._origin(given, article, self._feed_id))

    def _retract_named(self, article: IncomingArticle) -> None:
        """A retraction may come as an article of its own, under the old headline with a mark."""
        if not (mark := marked_headline(article.title or "")) or mark.kind != "retracted" or not article.outlet:
            return
        text = article.notice.text if article.notice and article.notice.kind == "retracted" else ""
        for old in articles.headlined(self._connection, mark.headline, article.outlet):
            values = {"title": article.title, "text": text, "extent": "full" if text else "headline"}
            columns = notice_columns(Notice("retracted", text), old.notice, "", self._now)
            articles.change(self._connection, old.id, self._revision, {**values, **columns})
            articles.change_origin(self._connection, old.id, {"page_due": None, "page_read": None})

    def _update(self, stored: Row[Any], given: IncomingArticle) -> Outcome:
        if stored.removed_feed:  # its feed was removed, and this feed or file brings it back
            articles.change(self._connection, stored.id, self._revision, {"purged": False})
            articles.change_origin(self._connection, stored.id, {"removed_feed": None, "feed_id": self._feed_id})
        elif stored.purged:
            return "purged"
        self._fill_details(stored, given)
        article = with_notice(given, None if stored.notice else stored.title)
        if self._feed_id and stored.feed_id not in (None, self._feed_id):
            # Two feeds word one article differently, and must not take turns at editing it. The second fills gaps.
            is_retraction = article.notice and article.notice.kind == "retracted" and article.outlet == stored.outlet
            if stored.notice != "retracted" and (is_retraction or (stored.extent == "headline" and article.text)):
                return self._edit(stored, given, article)
            if article.category and not stored.category:
                articles.change(self._connection, stored.id, self._revision, {"category": article.category})
                return "updated"
        elif stored.digest != _fingerprint(given):
            return self._edit(stored, given, article)
        elif self._feed_id and not stored.feed_id:
            articles.change_origin(self._connection, stored.id, self._origin(given, article, self._feed_id))
        return "added" if stored.purged else "unchanged"

    def _edit(self, stored: Row[Any], given: IncomingArticle, article: IncomingArticle) -> Outcome:
        articles.change_origin(
            self._connection, stored.id, self._origin(given, article, self._feed_id or stored.feed_id)
        )
        values, old_text = self._described(article), articles.text_of(self._connection, stored.id)
        columns = notice_columns(article.notice, stored.notice, old_text, self._now)
        # The page's text stands until it is fetched again, unless a new notice says that it is wrong.
        # A retraction stands until the page or the feed gives the whole article again.
        is_retracted = stored.notice == "retracted"
        keeps_page = article.wants_page and stored.extent == "full" and not columns.get("notice")
        keeps_retraction = is_retracted and (article.extent != "full" or bool(marked_headline(article.title or "")))
        if (keeps_retraction and not (article.notice and article.notice.text)) if is_retracted else keeps_page:
            del values["text"], values["extent"]
        else:
            values |= columns
        articles.change(self._connection, stored.id, self._revision, values)
        return "updated"

    def _fill_details(self, stored: Row[Any], article: IncomingArticle) -> None:
        """These change without an edit."""
        values = {
            name: value
            for name in ("author", "tags")
            if not getattr(stored, name) and (value := getattr(article, name))
        }
        position = article.feed_position
        if position is not None and (stored.feed_position is None or position < stored.feed_position):
            values["feed_position"] = position
        if values:
            articles.change(self._connection, stored.id, self._revision, values)

    def _described(self, article: IncomingArticle) -> dict[str, object]:
        values: dict[str, object] = {
            "title": article.title or _first_sentence(article.text),
            "titled": bool(article.title),
            "text": article.text,
            "extent": article.extent,
            "minor": article.minor,
        }
        optional = ("url", "outlet", "category", "author", "tags")
        values |= {name: value for name in optional if (value := getattr(article, name))}
        if (published := article.published) and published - self._now <= (
            DAY_SKEW if is_day_only(published) else CLOCK_SKEW
        ):
            values |= {"published": min(published, self._now), "dated": True}
        return values

    def _origin(self, given: IncomingArticle, article: IncomingArticle, feed_id: int | None) -> dict[str, object]:
        """`article` is `given` with its notice applied."""
        return {
            "feed_id": feed_id,
            "digest": _fingerprint(given),
            "teaser": article.text if article.wants_page else "",
            "private_url": article.private_url,
            "last_seen": self._now,
            "page_due": self._now if article.wants_page and feed_id else None,
            "page_failures": 0,
            **({} if article.wants_page else {"page_read": None}),
        }


def _fingerprint(article: IncomingArticle) -> str:
    """What counts as an edit. A new date alone doesn't: some feeds stamp everything with the time of the request."""
    notice = [article.notice.text] if article.notice else []
    return digest(article.title, article.text, article.outlet, article.category, *notice)


def _first_sentence(text: str) -> str:
    """The headline of an article that has none."""
    sentences = splitter.split(text[:3000])
    return tidy(sentences[boilerplate.headline_position(sentences)].text) if sentences else text[:200]
