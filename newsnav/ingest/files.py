"""Articles from a file on disk: a feed, or JSON Lines. Nothing is fetched."""

from dataclasses import dataclass
from pathlib import Path

from newsnav.errors import BadInput, TooLarge
from newsnav.ingest.entries import Contents
from newsnav.ingest.feed import read_feed
from newsnav.ingest.formats import is_json, is_json_feed
from newsnav.ingest.json_lines import read_lines, whole_value
from newsnav.ingest.store import store
from newsnav.storage.database import Database

LARGEST_FILE = 512 * 2**20


@dataclass(frozen=True)
class Report:
    file: str
    entries: int  # the sum of the next four
    added: int
    updated: int
    unchanged: int
    skipped: int
    problems: tuple[str, ...]
    unusable: bool  # every one of its entries is broken


def ingest_file(path: Path, database: Database, *, sample: bool = False) -> Report:
    """A broken entry is named in the report and the rest goes in. A file that can't be read at all raises."""
    try:
        contents = _read(path)
    except (BadInput, TooLarge) as error:
        raise type(error)(f"{path}: {error}") from None
    outcomes = store(contents, database, sample=sample)
    if outcomes["purged"] and not sample:
        contents.problems.append(f"{outcomes['purged']} of its articles were purged earlier, and stay purged")
    counts = outcomes["added"], outcomes["updated"], outcomes["unchanged"], contents.skipped + outcomes["purged"]
    unusable = bool(contents.skipped) and not contents.entries and not contents.refusal
    return Report(str(path), sum(counts), *counts, tuple(contents.problems), unusable)


def read_file(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            body = b"" if path.stat().st_size > limit else file.read(limit + 1)  # a pipe has no size
            if max(path.stat().st_size, len(body)) > limit:
                raise TooLarge(f"it is larger than {limit // 2**20} MiB")
    except OSError as error:
        raise BadInput(error.strerror or str(error)) from None
    return body


def _read(path: Path) -> Contents:
    body = read_file(path, LARGEST_FILE)
    if is_json(body):
        is_lines = not is_json_feed(whole_value(body))
    else:
        is_lines = path.suffix.lower() in (".jsonl", ".ndjson") and not body.startswith(b"\x1f\x8b")
    return read_lines(body, path.name) if is_lines else read_feed(body)
