"""Keeps the search index's files up with the database. They are derived data, and can be deleted at any time."""

import shutil
import zlib
from functools import lru_cache, partial
from pathlib import Path

import msgspec
import tantivy
from filelock import FileLock
from sqlalchemy import Connection

from newsnav.errors import Unavailable
from newsnav.index.documents import FORMAT, SCHEMA, document
from newsnav.storage import edition
from newsnav.storage.database import Database

MANIFEST = "manifest.json"


class Manifest(msgspec.Struct):
    source: str  # the format and the database's identity
    revision: int = 0
    checksums: dict[str, int] = {}  # CRC-32, by file name


def updated_searcher(folder: Path, database: Database) -> tantivy.Searcher:
    """Bring the files up to the database's revision, from nothing if they are missing or damaged."""
    try:
        with FileLock(folder.with_suffix(".lock")), database.read() as connection:
            identity, revision = edition.current(connection)
            source = f"{FORMAT} {identity}"
            index, indexed = _intact(folder, source, revision) or _empty(folder, source)
            if indexed < revision:
                _add_changes(index, connection, indexed)
                _write_manifest(folder, source, revision)
            index.config_reader("manual")
            return index.searcher()
    except (OSError, ValueError) as error:  # tantivy reports a failed write as a ValueError
        free = shutil.disk_usage(folder.parent).free // 10**6
        message = f"The search index in {folder} can't be written. Is the disk full? It has {free} MB free. ({error})"
        raise Unavailable(message) from error


def _intact(folder: Path, source: str, revision: int) -> tuple[tantivy.Index, int] | None:
    """The index and its revision, unless it is damaged or of another database.

    tantivy opens a damaged file without complaint, and then gives wrong hits or panics, so each has a checksum. It does
    notice a missing file, and a listed file may rightly be gone if an update was stopped after a merge.
    """
    try:
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
        if manifest.source != source or manifest.revision > revision or not tantivy.Index.exists(str(folder)):
            return None
        if any(manifest.checksums.get(name, checksum) != checksum for name, checksum in _checksums(folder).items()):
            return None
        return tantivy.Index(SCHEMA, str(folder)), manifest.revision
    except OSError, ValueError, msgspec.DecodeError:
        return None


def _empty(folder: Path, source: str) -> tuple[tantivy.Index, int]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700, exist_ok=True)  # it holds the words of private feeds
    index = tantivy.Index(SCHEMA, str(folder))
    _write_manifest(folder, source, 0)
    return index, 0


def _add_changes(index: tantivy.Index, connection: Connection, since: int) -> None:
    writer = index.writer(heap_size=30_000_000, num_threads=1)
    writer.garbage_collect_files()  # what a failed update left behind may be what fills the disk
    for row in edition.whole_since(connection, since):
        writer.delete_documents_by_query(tantivy.Query.term_query(SCHEMA, "id", row.id))
        if not row.purged:
            writer.add_document(document(row))
    writer.commit()
    writer.wait_merging_threads()


def _write_manifest(folder: Path, source: str, revision: int) -> None:
    draft = folder / f"new-{MANIFEST}"
    draft.write_bytes(msgspec.json.encode(Manifest(source, revision, _checksums(folder))))
    draft.replace(folder / MANIFEST)


def _checksums(folder: Path) -> dict[str, int]:
    """Of the files that tantivy writes once and never changes: all but its JSON and its locks."""
    files = (file for file in folder.iterdir() if file.suffix not in (".json", ".lock", ""))
    return {file.name: _checksum(file, file.stat().st_mtime_ns) for file in files}


@lru_cache(1000)  # so that a process reads each file once
def _checksum(file: Path, modified: int) -> int:
    checksum = 0
    with file.open("rb") as stream:
        for block in iter(partial(stream.read, 2**20), b""):
            checksum = zlib.crc32(block, checksum)
    return checksum
