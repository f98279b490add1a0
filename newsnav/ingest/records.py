"""From the records of a JSON or CSV file to articles. Their words stay as given, so every quote is in the file."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache

from newsnav.english.field_names import FIELD_NAMES
from newsnav.english.notices import notice_of
from newsnav.errors import BadInput
from newsnav.ingest import links, markup, naming
from newsnav.ingest.dates import instant
from newsnav.ingest.incoming import PARAGRAPH_BREAK, Contents, IncomingArticle
from newsnav.ingest.masking import FeedKeys

LONGEST = {"text": 500_000, "summary": 500_000, "title": 1000, "id": 2500, "url": links.LONGEST_URL}
LONGEST_LABEL = 200
MOST_NAMED = 20  # unknown fields

Located = tuple[str, object]  # where a record is, with the record, the `BadInput` that it gave, or a `Warning`

_FIELDS = {name: (field, rank) for field, names in FIELD_NAMES.items() for rank, name in enumerate(names.split())}
_UNDECODED = re.compile("[\udc80-\udcff]")
_NO_VALUE = ("null", "NULL", "None", "NaN", "nan", "NA", "N/A", "n/a", "#N/A")  # what exports write in an empty cell


def decoded(body: bytes) -> str:
    encoding = json.detect_encoding(body)
    return body.decode(encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")


def has_text(record: object) -> bool:
    return isinstance(record, dict) and any(_field_named(name)[0] in ("text", "summary") for name in record)


def read_records(records: Iterable[Located], name: str) -> Contents:
    contents, unknown = Contents(name, is_feed=False), dict[str, None]()
    for where, record in records:
        if isinstance(record, Warning):
            contents.problems.append(f"{where}: {record}")
            continue
        try:
            article, notes = _article(record)
        except BadInput as error:
            contents.skip(where, error)
        else:
            contents.articles.append(article)
            contents.problems += [f"{where}: {note}" for note in notes]
        if isinstance(record, dict):
            unknown |= dict.fromkeys(name for name in record if not _field_named(name)[0])
    if unknown:
        names = ", ".join(json.dumps(name[:50]) for name in list(unknown)[:MOST_NAMED])
        contents.problems.append(f"these fields are not read: {names}. The fields are {', '.join(FIELD_NAMES)}")
    if not contents.articles and not contents.skipped:
        contents.problems.append("it holds no articles")
    return contents


@lru_cache(1024)
def _field_named(name: str) -> tuple[str, int]:
    """Whatever its case, spaces and underscores. An unknown name gives an empty string."""
    return _FIELDS.get(re.sub(r"[\W_]", "", name.lower()), ("", 0))


def _article(record: object) -> tuple[IncomingArticle, list[str]]:
    """The article, and what had to be left out of it."""
    if isinstance(record, BadInput):
        raise record
    if not isinstance(record, dict):
        raise BadInput('an article is a JSON object, like {"text": "…"}')
    names: dict[str, str] = {}
    for name in sorted(record, key=_field_named):
        if record[name] not in (None, "", *_NO_VALUE):
            names.setdefault(_field_named(name)[0], name)
    given = {
        field: _value(field, names[field], record[names[field]]) if field in names else "" for field in FIELD_NAMES
    }
    text = given["text"] or given["summary"]
    if names.get("text", "").strip().lower() != "text" and markup.has_tags(text):  # other names often hold HTML
        text = PARAGRAPH_BREAK.join(markup.paragraphs(text))
    if not any(map(str.isalnum, text)):
        raise BadInput('it has no "text"')
    title, source, category = (" ".join(given[field].split()) or None for field in ("title", "source", "category"))
    url, published = links.web_link(given["url"]), instant(given["published"])
    notes = []
    if given["url"] and not url:
        notes.append(f'"{names["url"]}" is not an http or https address, so the article has no link')
    if given["published"] and not published:
        unclear = f'"{names["published"]}" is {given["published"][:40]!r}, not a clear date like 2026-08-13'
        notes.append(f"{unclear}, so the article counts as new now")
    return IncomingArticle(
        guid=given["id"] or None if url else given["url"] or given["id"] or None,
        url=url and FeedKeys().link(url),
        title=title,
        text=text,
        extent="full" if given["text"] else "summary",
        published=published,
        outlet=source,
        category=category,
        author=naming.author_in(map(markup.squeezed, given["author"].splitlines())),
        tags=naming.tags_in(map(markup.squeezed, re.split(r"[\n,;|]", given["tags"]))),
        notice=notice_of(text),
    ), notes


def _value(field: str, name: str, value: object) -> str:
    """A source or an author may be an object with a name, and there may be several authors or tags."""
    is_label = field in ("source", "category", "author", "tags")
    if is_label and isinstance(value, list | dict):
        several = value if isinstance(value, list) else [value]
        named = [one.get("name") if isinstance(one, dict) else one for one in several]
        labels = [label for label in named if isinstance(label, str)]
        value = "\n".join(labels if field in ("author", "tags") else labels[:1])
    if not isinstance(value, str) and (field == "text" or type(value) not in (int, float)):
        if field in ("text", "title", "url", "id"):
            raise BadInput(f'"{name}" must be a string')
        value = value if field == "published" else ""  # an unclear date is named later
    longest = LONGEST_LABEL if field in ("source", "category") else LONGEST.get(field, LONGEST["text"])
    if len(text := str(value)) > longest:
        raise BadInput(f'"{name}" is longer than {longest:,} characters')
    if _UNDECODED.search(text):
        raise BadInput("it is not UTF-8; save the file in that encoding")
    return markup.safe(text).strip()
