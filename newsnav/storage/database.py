"""Connections, transactions and locks, on SQLite or PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from sqlite3 import Connection as SQLiteConnection
from zlib import crc32

from filelock import FileLock, Timeout
from sqlalchemy import Connection, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from newsnav.errors import BadInput, Unavailable
from newsnav.settings import Settings
from newsnav.storage.migrate import upgrade


class Database:
    """Opening one creates or upgrades its tables."""

    def __init__(self, settings: Settings) -> None:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        given = settings.database_url
        try:
            url = make_url(given.get_secret_value() if given else "sqlite://")
        except ArgumentError:
            raise BadInput("NEWSNAV_DATABASE_URL is not a database address") from None
        self.file: Path | None = None
        self._writer: AbstractContextManager[object] = nullcontext()
        if url.get_backend_name() == "sqlite":
            self.file = Path(url.database or settings.home / "newsnav.db")
            self.engine = create_engine(url.set(database=str(self.file)), connect_args={"timeout": 30}, pool_size=20)
            event.listen(self.engine, "connect", _configure_sqlite)
            self._writer = threading.Lock()  # queues this process's writers, which SQLite would have sleep and poll
        elif url.get_backend_name() in ("postgresql", "postgres"):
            url = url.set(drivername="postgresql+psycopg")
            self.engine = create_engine(url, connect_args={"connect_timeout": 5}, pool_pre_ping=True, pool_size=10)
        else:
            raise BadInput("NEWSNAV_DATABASE_URL must name SQLite or PostgreSQL")
        self.engine.hide_parameters = True  # errors are logged, and parameters hold what listeners said
        with self.lock("migration"), self.write() as connection:
            upgrade(connection)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (OperationalError, InterfaceError, PoolTimeout) as error:
            cause = error.orig if isinstance(error, DBAPIError) else "every connection is in use"
            raise Unavailable(f"The database can't be used: {str(cause).splitlines()[0]}") from error

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction: on the disk when the block ends, or undone if the block raises."""
        with self._writer, self.read() as connection, connection.begin():
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that all see one moment, while others go on writing."""
        with self.read() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN")
            yield connection if self.file else connection.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def lock(self, name: str, *, wait: bool = True) -> Iterator[bool]:
        """Exclude every other user of this database, and give whether that worked. A killed holder lets go."""
        if self.file:
            lock = FileLock(f"{self.file}.{name}.lock")
            try:
                lock.acquire(blocking=wait)
            except Timeout:
                yield False
                return
            try:
                yield True
            finally:
                lock.release()
        else:
            take = func.pg_advisory_xact_lock if wait else func.pg_try_advisory_xact_lock
            with self.read() as connection:
                yield connection.scalar(select(take(crc32(f"newsnav {name}".encode())))) is not False

    def scrub(self) -> None:
        """Leave no copy of deleted rows in SQLite's write-ahead log."""
        if self.file:
            with self.read() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


def _configure_sqlite(connection: SQLiteConnection, _record: object) -> None:
    connection.isolation_level = None  # `write` begins transactions itself
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
