"""Outlets, categories, authors and tags, in the few words that a listener would use for them."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from newsnav.english import publishing
from newsnav.ingest.links import host_of

LONGEST_NAME = 60
MOST_AUTHORS = 4
MOST_TAGS = 30
SUBFOLDER = " / "  # between the folders of a subscription's category

# Outlets whose feeds' titles don't give their spoken names, and those that aggregators often link to.
_OUTLETS = {
    "abc.net.au": "ABC News Australia",
    "apnews.com": "The Associated Press",
    "bbc.co.uk": "BBC News",
    "bbc.com": "BBC News",
    "cbc.ca": "CBC News",
    "dailymail.co.uk": "The Daily Mail",
    "dw.com": "DW",
    "fda.gov": "The FDA",
    "ft.com": "The Financial Times",
    "latimes.com": "The Los Angeles Times",
    "npr.org": "NPR",
    "nytimes.com": "The New York Times",
    "skysports.com": "Sky Sports",
    "theguardian.com": "The Guardian",
    "washingtonpost.com": "The Washington Post",
    "wsj.com": "The Wall Street Journal",
}
_SEPARATOR = re.compile(r" [-–—|>»·•/:]+ |: ")


def outlet_name(title: str | None, site: str | None) -> str | None:
    """ "Latest articles - The Japan Times" gives "The Japan Times": the part that is most like the site's address."""
    host = host_of(site) if site else ""
    known = next((name for domain, name in _OUTLETS.items() if f".{host}".endswith(f".{domain}")), None)
    parts = [publishing.FEED_WORDS.sub("", part).strip() for part in _SEPARATOR.split((title or "")[:300])]
    names = [part for part in parts if part and not publishing.GENERIC_LABEL.fullmatch(part) and "://" not in part]
    if known or not names:
        return known or host or None
    name = max(names, key=lambda name: (_likeness(name, host), not publishing.SECTION.fullmatch(name)))
    if host and publishing.SECTION.fullmatch(name) and not _likeness(name, host):
        return host
    name = _named_by(name, host) or name
    return shortened(name[0].upper() + name[1:])


def _likeness(name: str, host: str) -> int:
    words = [word for word in re.findall(r"[a-z0-9]+", name.lower()) if word not in ("the", "news", "com")]
    initials = "".join(word[0] for word in words)
    return any(len(word) > 2 and word in host for word in words) or (len(initials) > 1 and initials in host.split("."))


def _named_by(name: str, host: str) -> str | None:
    """The first words of a long title, if they spell the site: "Medscape" of "Medscape Family Medicine"."""
    words = name.split()
    for count in range(1, len(words) - 1):
        if "".join(words[:count]).lower() in host.split(".")[:-1]:
            return " ".join(words[:count])
    return None


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME].rsplit(" ", 1)[0]


def section_in(labels: Iterable[str]) -> str | None:
    """The first label that is a common newspaper section, under that section's one name."""
    found = (publishing.SECTION.fullmatch(label.strip()) for label in labels)
    return next((match.lastgroup for match in found if match), None)


def section_of_link(url: str | None) -> str | None:
    return section_in(re.sub("[-_]", " ", part) for part in urlsplit(url or "").path.split("/")[1:3])


def section_of_title(title: str | None) -> str | None:
    return section_in(_SEPARATOR.split(title or "")) or section_in((title or "").split()[-1:])


def category_in(labels: Iterable[str]) -> str | None:
    """The first label that says something, unlike "News" or "Uncategorized"."""
    telling = (
        label
        for label in labels
        if label and len(label) <= LONGEST_NAME and not publishing.GENERIC_LABEL.fullmatch(label)
    )
    return next(telling, None)


def author_in(written: Iterable[str]) -> str | None:
    """The names, without "By" or addresses. RSS writes an author as "ana@news.example (Ana Berg)"."""
    names = (re.sub(r"^\S+@\S+ \((.*)\)$|[<(]?\S*(?:@|://)\S*", r"\1", name[:200]).strip() for name in written)
    people = (publishing.BYLINE_PREFIX.sub("", name) for name in names)
    distinct = dict.fromkeys(name for name in people if name and not publishing.NO_AUTHOR.fullmatch(name))
    return ", ".join(list(distinct)[:MOST_AUTHORS]) or None


def tags_in(labels: Iterable[str]) -> str | None:
    """One a line, as they are stored."""
    distinct = dict.fromkeys(label for label in labels if 0 < len(label) <= LONGEST_NAME)
    return "\n".join(list(distinct)[:MOST_TAGS]) or None
