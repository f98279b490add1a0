"""Which entries are one article. No GUID, link or title can be trusted alone, so an entry has a key for each."""

from collections import defaultdict
from hashlib import blake2b
from urllib.parse import urlsplit

from newsnav.ingest.entries import Contents, Entry
from newsnav.ingest.links import canonical, web_link


def digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=16).hexdigest()


def keys_of(contents: Contents) -> list[list[str]]:
    """For each entry its keys, the surest first. Any stored article that has one of them is the same article."""
    by_link, by_guid = defaultdict(list), defaultdict(list)
    for entry in contents.entries:
        by_link[_page(entry, contents)].append(entry)
        by_guid[entry.guid].append(entry)
    links = {link for link, entries in by_link.items() if link and _are_one(entries)}
    guids = {guid for guid, entries in by_guid.items() if guid and _are_one(entries) and _share_a_page(entries)}
    offered = [
        _keys(entry, contents, _page(entry, contents) in links, entry.guid in guids) for entry in contents.entries
    ]

    # A title that different entries share, like "Corrections", identifies none of them.
    holders = defaultdict(set)
    for sure, likely in offered:
        for key in likely:
            holders[key].add(sure[0])
    return [sure + [key for key in likely if len(holders[key]) == 1] for sure, likely in offered]


def _keys(entry: Entry, contents: Contents, by_link: bool, by_guid: bool) -> tuple[list[str], list[str]]:
    """The keys that are surely this entry's alone, and those that probably are."""
    sure: list[str] = []
    likely: list[str] = []
    page = _page(entry, contents)
    if by_link:
        sure.append(digest("link", page))
    if by_guid and entry.guid:
        is_counter = entry.guid.isdigit() and len(entry.guid) < 5  # other files and later feeds count from 1 again
        if not contents.is_feed:
            sure.append(digest("id", page, entry.outlet, contents.scope if is_counter else "", entry.guid))
        elif not (is_counter and by_link):
            sure.append(digest("guid", contents.scope, entry.guid))
    scope = contents.scope if contents.is_feed else entry.outlet
    if not by_link:
        words = digest("words", scope, page, entry.title, entry.text)
        (likely if sure else sure).append(words)
        if entry.title and (contents.is_feed or not by_guid):
            likely.append(digest("title", scope, page, entry.title, entry.published and entry.published.date()))
        if contents.is_feed and len(entry.text) > 100:
            likely.append(digest("text", scope, page, entry.text, entry.published))
    elif contents.is_feed and entry.title and (entry.published or entry.text):  # its link and GUID may both change
        likely.append(digest("item", scope, entry.title, entry.text, entry.published))
    return sure, likely


def _page(entry: Entry, contents: Contents) -> str | None:
    if not entry.url:
        return None
    return canonical(entry.url) + ("" if contents.is_feed else urlsplit(entry.url).fragment)


def _are_one(entries: list[Entry]) -> bool:
    """A feed may list an article twice, even under two headlines. More than that, and it gives all one link or GUID."""
    headlines = {entry.title or entry.text for entry in entries}
    guids = {canonical(link) if (link := web_link(entry.guid)) else entry.guid for entry in entries}
    fragments = {urlsplit(entry.url or "").fragment for entry in entries}
    if len(headlines) == 1:
        return True
    return len(headlines) == 2 and len(guids) == len(fragments) == 1 and _share_words(*headlines)


def _share_a_page(entries: list[Entry]) -> bool:
    return len({entry.url and canonical(entry.url) for entry in entries}) == 1


def _share_words(one: str, other: str) -> bool:
    first, second = ({word for word in text.lower().split() if len(word) > 3} for text in (one, other))
    return len(first & second) > min(len(first), len(second)) / 4
