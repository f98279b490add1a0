"""A backup is a SQLite file of every table, whichever database it came from and whichever it goes into."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from sqlalchemy import URL, Connection, MetaData, delete, func, insert, select, update

from newsnav.errors import BadInput
from newsnav.settings import Settings
from newsnav.storage.database import Database
from newsnav.storage.retention import retention
from newsnav.storage.tables import edition

SQLITE_HEADER = b"SQLite format 3\0"
NOT_DATA = (edition.name, retention.name)  # tables that get rows when a database is merely opened


def back_up(database: Database, file: Path) -> None:
    """One consistent moment of a database that may be in use. `file` appears whole or not at all."""
    if file.exists():
        raise BadInput(f"{file} exists already. Name a new file.")
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent} to put the backup in.")
    with database.read() as connection:
        if not _holds_data(connection):
            raise BadInput(
                f"{database.address} is empty, so no backup was made. Check NEWSNAV_HOME and NEWSNAV_DATABASE_URL."
            )
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / "backup.db"
        with closing(_sqlite(draft)) as copy, database.snapshot() as source, copy.write() as target:
            _copy(source, target)
        draft.rename(file)


def restore(file: Path, database: Database, *, replace: bool) -> None:
    """All or nothing. A backup from an earlier release is upgraded on the way, in a copy."""
    with file.open("rb") as stream:
        if stream.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            raise BadInput(f"{file} is not a newsnav backup.")
    with TemporaryDirectory() as folder:
        draft = Path(shutil.copyfile(file, Path(folder) / "backup.db"))
        if damage := _damage(draft):
            raise BadInput(f"{file} is damaged: {damage}")
        with closing(_sqlite(draft)) as backup, backup.read() as source, database.write() as target:
            if not _holds_data(source):
                raise BadInput(f"{file} holds no newsnav data.")
            if not replace and _holds_data(target):
                raise BadInput("This database is not empty. To discard what it holds, add --replace.")
            _copy(source, target)
            target.execute(update(edition).values(id=uuid4().hex))  # so that search indexes are built anew


def _damage(file: Path) -> str | None:
    try:
        with closing(sqlite3.connect(file)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


def _sqlite(file: Path) -> Database:
    url = URL.create("sqlite", database=str(file)).render_as_string()
    return Database(Settings.model_validate({"home": file.parent, "database_url": url}))


def _tables(connection: Connection) -> MetaData:
    tables = MetaData()
    tables.reflect(connection, only=lambda name, _: name != "alembic_version")
    return tables


def _holds_data(connection: Connection) -> bool:
    tables = (table for table in _tables(connection).sorted_tables if table.name not in NOT_DATA)
    return any(connection.execute(select(table).limit(1)).first() for table in tables)


def _copy(source: Connection, target: Connection) -> None:
    theirs, ours = _tables(source).tables, _tables(target).sorted_tables
    for table in reversed(ours):
        target.execute(delete(table))
    for table in ours:
        for rows in source.execute(select(theirs[table.name]).execution_options(yield_per=200)).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
        if target.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            target.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))
