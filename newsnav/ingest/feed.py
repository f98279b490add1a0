"""From a feed's raw articles to plain text, an outlet, a category, and how much of each article is known."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from newsnav.english import languages, publishing
from newsnav.english.notices import notice_in
from newsnav.ingest import cleaning, links, markup, naming
from newsnav.ingest.dates import instant
from newsnav.ingest.formats import Channel, RawArticle, read_channel
from newsnav.ingest.incoming import PARAGRAPH_BREAK, Contents, IncomingArticle
from newsnav.ingest.masking import MASK, FeedKeys

WHOLE_ARTICLE = 150  # words; a shorter text is taken for a teaser
LONGEST_TITLE = 500
FEWEST_TO_JUDGE = 3  # articles, by which to tell the language of a feed that doesn't declare it

_VIDEO_SITES = ("youtube.com", "youtu.be", "vimeo.com")
_AGGREGATORS = ("news.google.com",)  # their links lead to a script, and their texts are lists of other headlines
_CREDITED_TITLE = re.compile(r"(.+) [-|] ((?:[A-Z]\S*)(?: (?:[A-Z]\S*|of|the|&)){0,4})")


@dataclass(frozen=True)
class _Link:
    url: str | None
    forwarded: bool  # the feed's own link was a wrapper or a forum's thread


@dataclass(frozen=True)
class _Publisher:
    """What holds for all the articles of one feed."""

    host: str
    outlet: str | None
    section: str | None
    aggregates: bool  # it links to many sites
    credits: bool  # each headline ends in the name of its outlet
    keys: FeedKeys


def read_feed(body: bytes, url: str = "", subscribed_url: str = "") -> Contents:
    """`url` is where the feed was fetched from, and `subscribed_url` the address that led there.

    The charset in the answer's headers is not asked for, because it is so often wrong.
    """
    channel, keys = read_channel(body), FeedKeys(subscribed_url, url)
    site = links.web_link(channel.site, url)
    found = [_link(raw, url or site or "") for raw in channel.articles]
    own = next((link.url for link in found if link.url and not link.forwarded), None)
    site = site or own or links.web_link(url)
    title = keys.title(markup.line(channel.title)[:LONGEST_TITLE]) or None
    outlet = naming.outlet_name(title and re.sub(rf" ?(?:\([^()]*)?{re.escape(MASK)}.*", "", title), site)
    contents = Contents(links.host_of(site) if site else title or "", title=title, outlet=outlet)
    if channel.damage:
        contents.problems.append(channel.damage)
    sites = {".".join(links.host_of(link.url).split(".")[-2:]) for link in found if link.url}
    publisher = _Publisher(
        host=links.host_of(site or ""),
        outlet=outlet,
        section=naming.section_of_title(title) or naming.section_in(channel.labels) or naming.section_of_link(site),
        aggregates=len(sites) > max(2, len(found) / 2),
        credits=all(_CREDITED_TITLE.fullmatch(markup.line(raw.title)[:LONGEST_TITLE]) for raw in channel.articles),
        keys=keys,
    )
    pairs = enumerate(zip(channel.articles, found, strict=True))
    articles = [_article(raw, link, position, publisher) for position, (raw, link) in pairs]
    english = _in_english(channel, articles)
    if not any(english) and (refusal := _refusal(channel)):
        contents.refusal, contents.skipped = refusal, len(articles)
        contents.problems.append(refusal)
        return contents
    for number, (article, is_english) in enumerate(zip(articles, english, strict=True), 1):
        if not article.title and not article.text:
            contents.skip(f"item {number}", "it has neither a title nor a text")
        elif not is_english:
            contents.skip(f"item {number}", "it is not in English")
        else:
            contents.articles.append(article)
    return contents


def _in_english(channel: Channel, articles: list[IncomingArticle]) -> list[bool]:
    """Publishers' software often declares the wrong language, so plain evidence in the words wins."""
    texts = [f"{article.title or ''} {article.text}" for article in articles]
    english, foreign = list(map(languages.looks_english, texts)), list(map(languages.looks_foreign, texts))
    is_declared_foreign = languages.is_foreign_code(channel.language) and sum(english) <= len(texts) / 2
    is_mostly_foreign = len(texts) >= FEWEST_TO_JUDGE and sum(foreign) > len(texts) / 2
    verdicts = []
    for raw, looks_english, looks_foreign in zip(channel.articles, english, foreign, strict=True):
        if raw.language and raw.language != channel.language:
            is_english = looks_english or not languages.is_foreign_code(raw.language)
        else:  # a headline that is too short to tell is in the language of the others
            is_english = not is_declared_foreign and (looks_english or not is_mostly_foreign)
        verdicts.append(is_english and not looks_foreign)
    return verdicts


def _refusal(channel: Channel) -> str | None:
    """Why a feed with no English article is not worth polling."""
    if languages.is_foreign_code(channel.language):
        declared = markup.line(channel.language)[:20]
        return f"the feed says that its language is '{declared}', and newsnav reads only English"
    if len(channel.articles) >= FEWEST_TO_JUDGE and not languages.is_english_code(channel.language):
        return "the feed is in another language, and newsnav reads only English"
    return None


def _link(raw: RawArticle, base: str) -> _Link:
    given = links.web_link(raw.link, base)
    labelled = (markup.link_labelled(body, publishing.ARTICLE_LINK) for body in raw.bodies)
    url = links.web_link(next(filter(None, labelled), None), base) or given
    url = url and links.unwrapped(url)
    return _Link(url, url != given)


def _article(raw: RawArticle, link: _Link, position: int, publisher: _Publisher) -> IncomingArticle:
    url, outlet, keys = link.url, publisher.outlet, publisher.keys
    title, host = cleaning.without_hashtags(keys.text(markup.line(raw.title))[:LONGEST_TITLE]), links.host_of(url or "")
    bodies = [list(map(keys.text, markup.paragraphs(body))) for body in raw.bodies]
    texts = [cleaning.from_feed(body if title else map(cleaning.from_post, body)) for body in bodies]
    paragraphs, cut = max(texts, key=lambda text: sum(map(len, text[0])), default=([], False))
    is_elsewhere = publisher.aggregates or (link.forwarded and host != publisher.host)
    # A link blog's own words on another site's page. That page's text must not be credited to this feed.
    comments = is_elsewhere and any(paragraph != title for paragraph in paragraphs) and not link.forwarded
    if is_elsewhere and not comments:
        outlet = markup.line(raw.source) or naming.outlet_name(None, url) or outlet
    if host in _AGGREGATORS:
        headline, _, credited = title.rpartition(" - ")
        title, outlet, paragraphs, bodies = headline or title, markup.line(raw.source) or credited or outlet, [], []
    elif link.forwarded and publisher.credits and (parts := _CREDITED_TITLE.fullmatch(title)):
        title, outlet = parts.groups()
    paragraphs = [paragraph for paragraph in paragraphs if paragraph != title]
    long = sum(len(paragraph.split()) for paragraph in paragraphs) >= WHOLE_ARTICLE
    minor = bool(publishing.MINOR_PATH.search(urlsplit(url or "").path) or publishing.MINOR_TITLE.search(title))
    minor = minor or host in _VIDEO_SITES or (raw.recording and not _is_read_aloud(paragraphs))
    if minor and long:
        paragraphs = paragraphs[:2]
    whole = not cut and not minor and (long or not url)
    labels = [keys.text(markup.line(label)) for label in raw.labels]
    cited = url and keys.link(url)
    return IncomingArticle(
        guid=raw.guid.strip() or None,
        url=cited,
        title=title or None,
        text=PARAGRAPH_BREAK.join(paragraphs),
        extent="headline" if not paragraphs else "full" if whole else "summary",
        published=instant(markup.line(raw.date)),
        outlet=outlet and naming.shortened(keys.text(outlet)),
        category=(
            naming.section_of_link(url) or naming.section_in(labels) or publisher.section or naming.category_in(labels)
        ),
        minor=minor,
        wants_page=bool(url) and not (whole or minor or comments or host in _AGGREGATORS),
        private_url=url if url != cited else None,
        author=None if link.forwarded else naming.author_in(keys.text(markup.line(name)) for name in raw.authors),
        tags=naming.tags_in(labels),
        feed_position=position,
        notice=next(filter(None, map(notice_in, bodies)), None),
    )


def _is_read_aloud(paragraphs: list[str]) -> bool:
    """Newsletters attach a recording to an essay, which is then no podcast's notes."""
    return sum(len(paragraph.split()) for paragraph in paragraphs) >= 4 * WHOLE_ARTICLE
