"""What a feed or a file of articles holds, whatever its format."""

from dataclasses import dataclass, field
from datetime import datetime

from newsnav.index.records import Extent

PARAGRAPH_BREAK = "\n\n"


@dataclass(frozen=True)
class Entry:
    guid: str | None
    url: str | None
    title: str | None
    text: str  # empty if only the headline is known
    extent: Extent
    published: datetime | None
    outlet: str | None
    category: str | None
    minor: bool = False  # a live blog, video or podcast item
    wants_page: bool = False  # the whole text may be on the page at `url`


@dataclass
class Contents:
    scope: str  # GUIDs and titles are unique only within this: a site, or a file
    is_feed: bool = True
    title: str | None = None
    outlet: str | None = None
    entries: list[Entry] = field(default_factory=list)
    skipped: int = 0  # entries that could not be used
    problems: list[str] = field(default_factory=list)
    refusal: str | None = None  # why the whole feed was skipped

    def skip(self, where: str, why: object) -> None:
        self.skipped += 1
        self.problems.append(f"{where}: {why}")
