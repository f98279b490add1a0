"""Whether an article is known already. No GUID, link or title can be trusted alone, so it has a key for each."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import blake2b
from urllib.parse import urlsplit

from newsnav.ingest.incoming import Contents, IncomingArticle
from newsnav.ingest.links import canonical, web_link

LATER = timedelta(hours=3)  # a date that has moved less than this may only mark an edit


@dataclass(frozen=True)
class Keys:
    every: list[str]  # the surest first
    guid: str | None  # if the GUID says more than the link does
    words: str  # of its link, headline and text together


def digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=16).hexdigest()


def keys_of(contents: Contents) -> list[Keys]:
    """Each article's keys. A stored article with one of them is the same, unless `follows_at_same_link`."""
    by_link, by_guid = defaultdict(list), defaultdict(list)
    for article in contents.articles:
        by_link[_page(article, contents)].append(article)
        by_guid[article.guid].append(article)
    links = {link for link, articles in by_link.items() if link and _are_one(articles)}
    guids = {guid for guid, articles in by_guid.items() if guid and _are_one(articles) and _share_a_page(articles)}
    offered = [
        _keys(article, contents, _page(article, contents) in links, article.guid in guids)
        for article in contents.articles
    ]

    # A title that different articles share, like "Corrections", identifies none of them.
    holders = defaultdict(set)
    for sure, likely in offered:
        for key in likely:
            holders[key].add(sure[0])
    return [
        Keys(
            every=sure + [key for key in likely if len(holders[key]) == 1],
            guid=_own_guid(article, contents, sure),
            words=_words_key(article, contents),
        )
        for article, (sure, likely) in zip(contents.articles, offered, strict=True)
    ]


def follows_at_same_link(
    article: IncomingArticle, title: str, text: str, published: datetime | None, *, new_guid: bool
) -> bool:
    """Whether it is the next alert or bulletin, and not an edit of the one with that title, text and date."""
    gap = article.published - published if article.published and published else None
    is_later, is_same_time = gap is not None and gap >= LATER, gap is not None and not gap
    new_title, new_text = article.title != title, article.text != text or not text
    other_subject = new_title and not _share_words(article.title or "", title)
    other_text = not _share_words(article.text, text) and (new_title or bool(article.text))
    if new_guid:
        return (new_title and new_text and (other_subject or not is_same_time)) or (is_later and article.text != text)
    return is_later and other_text and (other_subject or not new_title) and not article.minor


def _own_guid(article: IncomingArticle, contents: Contents, sure: list[str]) -> str | None:
    link, key = web_link(article.guid), digest("guid", contents.scope, article.guid)
    is_link = link and article.url and canonical(link) == canonical(article.url)
    return key if key in sure and not is_link else None


def _words_key(article: IncomingArticle, contents: Contents) -> str:
    scope = contents.scope if contents.is_feed else article.outlet
    return digest("words", scope, _page(article, contents), article.title, article.text)


def _keys(article: IncomingArticle, contents: Contents, by_link: bool, by_guid: bool) -> tuple[list[str], list[str]]:
    """The keys that are surely this article's alone, and those that probably are."""
    sure: list[str] = []
    likely: list[str] = []
    page = _page(article, contents)
    if by_link:
        sure.append(digest("link", page))
    if by_guid and article.guid:
        is_counter = article.guid.isdigit() and len(article.guid) < 5  # other files and later feeds count from 1 again
        if not contents.is_feed:
            sure.append(digest("id", page, article.outlet, contents.scope if is_counter else "", article.guid))
        elif not (is_counter and by_link):
            sure.append(digest("guid", contents.scope, article.guid))
    scope = contents.scope if contents.is_feed else article.outlet
    if not by_link:
        (likely if sure else sure).append(_words_key(article, contents))
        if article.title and (contents.is_feed or not by_guid):
            likely.append(digest("title", scope, page, article.title, article.published and article.published.date()))
        if contents.is_feed and len(article.text) > 100:
            likely.append(digest("text", scope, page, article.text, article.published))
    elif (
        contents.is_feed and article.title and (article.published or article.text)
    ):  # its link and GUID may both change
        likely.append(digest("item", scope, article.title, article.text, article.published))
    if by_link and contents.is_feed:
        likely.append(_words_key(article, contents))
    return sure, likely


def _page(article: IncomingArticle, contents: Contents) -> str | None:
    if not article.url:
        return None
    return canonical(article.url) + ("" if contents.is_feed else urlsplit(article.url).fragment)


def _are_one(articles: list[IncomingArticle]) -> bool:
    """A feed may list an article twice, even under two headlines. More than that, and it gives all one link or GUID."""
    headlines = {article.title or article.text for article in articles}
    guids = {canonical(link) if (link := web_link(article.guid)) else article.guid for article in articles}
    fragments = {urlsplit(article.url or "").fragment for article in articles}
    if len(headlines) == 1:
        return True
    return len(headlines) == 2 and len(guids) == len(fragments) == 1 and _share_words(*headlines)


def _share_a_page(articles: list[IncomingArticle]) -> bool:
    return len({article.url and canonical(article.url) for article in articles}) == 1


def _share_words(one: str, other: str) -> bool:
    first, second = ({word for word in text.lower().split() if len(word) > 3} for text in (one, other))
    return len(first & second) > min(len(first), len(second)) / 4
