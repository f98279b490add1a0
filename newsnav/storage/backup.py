"""A backup is a SQLite file of every table, whichever database it came from and whichever it goes into."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from sqlalchemy import URL, Connection, MetaData, delete, func, insert, select, update
from sqlalchemy.exc import DatabaseError

from newsnav.errors import BadInput
from newsnav.settings import Settings
from newsnav.storage.database import Database
from newsnav.storage.tables import edition

SQLITE_HEADER = b"SQLite format 3\0"


def back_up(database: Database, file: Path) -> None:
    """One consistent moment of a database that may be in use. `file` appears whole or not at all."""
    if file.exists():
        raise BadInput(f"{file} exists already. Name a new file.")
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / "backup.db"
        draft.touch(mode=0o600)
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
        try:
            with closing(_sqlite(draft)) as backup, backup.read() as source, database.write() as target:
                if not _holds_data(source):
                    raise BadInput(f"{file} holds no newsnav data.")
                if not replace and _holds_data(target):
                    raise BadInput("This database is not empty. To discard what it holds, add --replace.")
                _copy(source, target)
                target.execute(update(edition).values(id=uuid4().hex))  # so that search indexes are built anew
        except DatabaseError as error:
            raise BadInput(f"{file} is damaged: {error.orig}") from error


def _sqlite(file: Path) -> Database:
    url = URL.create("sqlite", database=str(file)).render_as_string()
    return Database(Settings.model_validate({"home": file.parent, "database_url": url}))


def _tables(connection: Connection) -> MetaData:
    tables = MetaData()
    tables.reflect(connection, only=lambda name, _: name != "alembic_version")
    return tables


def _holds_data(connection: Connection) -> bool:
    tables = (table for table in _tables(connection).sorted_tables if table.name != edition.name)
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
