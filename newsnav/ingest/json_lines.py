"""Articles as JSON Lines. Their words are kept as given, so that every quote can be found in the file."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from newsnav.errors import BadInput
from newsnav.ingest import links, markup
from newsnav.ingest.dates import instant
from newsnav.ingest.entries import Contents, Entry

LONGEST = {"text": 500_000, "title": 1000, "id": 2500, "url": links.LONGEST_URL, "source": 200, "category": 200}

_UNDECODED = re.compile("[\udc80-\udcff]")


def whole_value(body: bytes) -> object:
    """What the file holds if it is one JSON value, as a JSON Feed or an array of articles is, else None."""
    with suppress(ValueError, RecursionError):
        return json.loads(body, strict=False)
    return None


def read_lines(body: bytes, name: str) -> Contents:
    contents = Contents(name, is_feed=False)
    for where, record in _records(body):
        try:
            entry, notes = _entry(_decoded(record) if isinstance(record, _Line) else record)
        except BadInput as error:
            contents.skip(where, error)
        else:
            contents.entries.append(entry)
            contents.problems += [f"{where}: {note}" for note in notes]
    if not contents.entries and not contents.skipped:
        contents.problems.append("it holds no articles")
    return contents


class _Line(str):
    """JSON that is not decoded yet."""


def _records(body: bytes) -> Iterator[tuple[str, object]]:
    whole = whole_value(body)
    if isinstance(whole, list):
        yield from ((f"item {number}", record) for number, record in enumerate(whole, 1))
    elif isinstance(whole, dict):
        yield "line 1", whole
    else:
        encoding = json.detect_encoding(body)
        text = body.decode(encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            if line := line.strip().lstrip("\ufeff"):  # joined files have a byte order mark each
                yield f"line {number}", _Line(line)


def _decoded(line: str) -> object:
    if _UNDECODED.search(line):
        raise BadInput("it is not UTF-8; save the file in that encoding")
    try:
        return json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        raise BadInput(f"it is not JSON ({error.msg}, column {error.colno})") from None
    except (ValueError, RecursionError):
        raise BadInput("it is nested too deeply, or has too long a number") from None


def _entry(record: object) -> tuple[Entry, list[str]]:
    """The article, and what had to be left out of it."""
    if not isinstance(record, dict):
        raise BadInput('an article is a JSON object, like {"text": "…"}')
    given = {name: _field(record, name) for name in LONGEST}
    if not any(map(str.isalnum, given["text"])):
        raise BadInput('it has no "text"')
    title, source, category = (" ".join(given[name].split()) or None for name in ("title", "source", "category"))
    url, published = links.web_link(given["url"]), instant(record.get("published"))
    notes = []
    if given["url"] and not url:
        notes.append('"url" is not an http or https address, so the article has no link')
    if record.get("published") and not published:
        notes.append('"published" is not a clear date like 2026-08-13T06:00:00Z, so the article counts as new now')
    guid = given["id"] or None if url else given["url"] or given["id"] or None
    return Entry(guid, url, title, given["text"], "full", published, source, category), notes


def _field(record: dict[str, object], name: str) -> str:
    value = record.get(name)
    if value is None:
        return ""
    if not isinstance(value, str) and (name == "text" or type(value) not in (int, float)):
        raise BadInput(f'"{name}" must be a string')
    if len(text := str(value)) > LONGEST[name]:
        raise BadInput(f'"{name}" is longer than {LONGEST[name]:,} characters')
    return markup.safe(text).strip()
