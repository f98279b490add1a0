"""Articles from a file on disk: a feed, or JSON Lines. Nothing is fetched."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from newsnav.errors import BadInput, TooLarge
from newsnav.ingest.entries import Contents
from newsnav.ingest.feed import is_json, is_json_feed, read_feed
from newsnav.ingest.identity import keys_of
from newsnav.ingest.lines import read_lines, whole_value
from newsnav.ingest.store import Intake, Outcome
from newsnav.storage.database import Database

LARGEST_FILE = 512 * 2**20
BATCH = 200  # articles a transaction; a turn that is being stored waits for no more than one


@dataclass(frozen=True)
class Report:
    file: str
    entries: int  # the sum of the next four
    added: int
    updated: int
    unchanged: int
    skipped: int
    problems: tuple[str, ...]


def ingest_file(path: Path, database: Database, *, sample: bool = False) -> Report:
    """A broken entry is named in the report and the rest goes in. A file that can't be read at all raises."""
    try:
        contents = _read(path)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    keyed = list(zip(contents.entries, keys_of(contents), strict=True))
    if not contents.is_feed:
        keyed = list({keys[0]: (entry, keys) for entry, keys in keyed}.values())  # a later line corrects an earlier
    outcomes: Counter[Outcome] = Counter({"unchanged": len(contents.entries) - len(keyed)})
    seen: set[int] = set()
    for start in range(0, len(keyed), BATCH):
        with database.write() as connection:
            outcomes += Intake(connection, sample=sample).store(keyed[start : start + BATCH], seen)
    if outcomes["purged"] and not sample:
        contents.problems.append(f"{outcomes['purged']} of its articles were purged earlier, and stay purged")
    counts = outcomes["added"], outcomes["updated"], outcomes["unchanged"], contents.skipped + outcomes["purged"]
    return Report(str(path), sum(counts), *counts, tuple(contents.problems))


def read_file(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            body = b"" if path.stat().st_size > limit else file.read(limit + 1)  # a pipe has no size
            if max(path.stat().st_size, len(body)) > limit:
                raise TooLarge(f"{path}: it is larger than {limit // 2**20} MiB; split it")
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
