"""Articles from a file on disk: a feed, JSON or CSV. Nothing is fetched."""

from dataclasses import dataclass
from pathlib import Path

from newsnav.errors import BadInput, TooLarge
from newsnav.ingest.csv_rows import csv_records, has_header
from newsnav.ingest.feed import read_feed
from newsnav.ingest.formats import is_json, is_json_feed
from newsnav.ingest.incoming import Contents
from newsnav.ingest.json_lines import json_records, whole_value
from newsnav.ingest.records import read_records
from newsnav.ingest.store import store
from newsnav.storage.database import Database

LARGEST_FILE = 512 * 2**20


@dataclass(frozen=True)
class FileResult:
    file: str
    entries: int  # the sum of the next four
    added: int
    updated: int
    unchanged: int
    skipped: int
    problems: tuple[str, ...]
    unusable: bool  # every one of its articles is broken


def ingest_file(path: Path, database: Database, *, sample: bool = False) -> FileResult:
    """A broken article is named in the result and the rest goes in. A file that can't be read at all raises."""
    try:
        contents = _read(path)
    except (BadInput, TooLarge) as error:
        raise type(error)(f"{path}: {error}") from None
    outcomes = store(contents, database, sample=sample)
    if outcomes["purged"] and not sample:
        contents.problems.append(f"{outcomes['purged']} of its articles were purged earlier, and stay purged")
    counts = outcomes["added"], outcomes["updated"], outcomes["unchanged"], contents.skipped + outcomes["purged"]
    unusable = bool(contents.skipped) and not contents.articles and not contents.refusal
    return FileResult(str(path), sum(counts), *counts, tuple(contents.problems), unusable)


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
    suffix = "" if body.startswith((b"\x1f\x8b", b"PK\x03\x04")) else path.suffix.lower()
    if is_json(body) and is_json_feed(whole_value(body)):
        return read_feed(body)
    if is_json(body) or suffix in (".jsonl", ".ndjson"):
        return read_records(json_records(body), path.name)
    if suffix in (".csv", ".tsv") or has_header(body):
        return read_records(csv_records(body), path.name)
    return read_feed(body)
