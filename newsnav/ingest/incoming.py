"""What a feed or a file of articles holds, whatever its format."""

from dataclasses import dataclass, field
from datetime import datetime

from newsnav.english.notices import Notice
from newsnav.index.records import Extent

PARAGRAPH_BREAK = "\n\n"


@dataclass(frozen=True)
class IncomingArticle:
    """An article that has been read but not stored yet."""

    guid: str | None
    url: str | None  # as it may be cited
    title: str | None
    text: str  # empty if only the headline is known
    extent: Extent
    published: datetime | None
    outlet: str | None
    category: str | None
    minor: bool = False  # a live blog, video or podcast
    wants_page: bool = False  # the whole text may be on its page
    private_url: str | None = None  # the link as given, if it holds a key that `url` leaves out
    author: str | None = None
    tags: str | None = None  # one a line
    feed_position: int | None = None
    notice: Notice | None = None


@dataclass
class Contents:
    scope: str  # GUIDs and titles are unique only within this: a site, or a file
    is_feed: bool = True
    title: str | None = None
    outlet: str | None = None
    articles: list[IncomingArticle] = field(default_factory=list)
    skipped: int = 0  # articles that could not be used
    problems: list[str] = field(default_factory=list)
    refusal: str | None = None  # why the whole feed was skipped

    def skip(self, where: str, why: object) -> None:
        self.skipped += 1
        self.problems.append(f"{where}: {why}")
