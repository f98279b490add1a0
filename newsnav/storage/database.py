"""Connections, transactions and locks, on SQLite or PostgreSQL."""

import stat
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from secrets import token_hex
from sqlite3 import Connection as SQLiteConnection
from typing import Any
from zlib import crc32

from filelock import FileLock, Timeout
from sqlalchemy import Connection, create_engine, delete, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DatabaseError, DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from newsnav import clock
from newsnav.errors import BadInput, Unavailable
from newsnav.settings import Settings
from newsnav.storage import jobs, last_server, retention, tables
from newsnav.storage.migrate import upgrade

FILE = "newsnav.db"
TRIAL_BYTES = 2**17  # more than a long turn writes
WAITING_LIMITS = ("statement_timeout", "lock_timeout")  # a refresh may wait minutes for another one's lock
# PostgreSQL's codes, by prefix, for faults of its set-up: read-only, no schema, no right, a narrow encoding.
SET_UP_FAULTS = ("25", "3F", "42501", "22P05")


class Database:
    """Opening one creates or upgrades its tables. With `create` false, a SQLite file that is missing is an error."""

    def __init__(self, settings: Settings, *, create: bool = True) -> None:
        last_server.check(settings)
        given = settings.database_url
        try:
            url = make_url(given.get_secret_value() if given else "sqlite://")
        except ArgumentError, ValueError:
            raise BadInput("NEWSNAV_DATABASE_URL is not a database address") from None
        self.file: Path | None = None
        self._writer: AbstractContextManager[object] = nullcontext()
        self._write_failed = False
        if url.get_backend_name() == "sqlite":
            self.file = Path(url.database or settings.home / FILE)
            if not create and not self.file.exists():
                raise BadInput(f"There is no database at {self.file}. Check NEWSNAV_HOME and NEWSNAV_DATABASE_URL.")
            self.engine = create_engine(url.set(database=str(self.file)), connect_args={"timeout": 30}, pool_size=20)
            event.listen(self.engine, "connect", _configure_sqlite)
            self._writer = threading.Lock()  # queues this process's writers, which SQLite would have sleep and poll
        elif url.get_backend_name() in ("postgresql", "postgres"):
            url = url.set(drivername="postgresql+psycopg")
            options = {"connect_timeout": 5, "client_encoding": "utf8"}
            self.engine = create_engine(url, connect_args=options, pool_pre_ping=True, pool_size=10)
            event.listen(self.engine, "connect", _configure_postgresql)
        else:
            raise BadInput("NEWSNAV_DATABASE_URL must name SQLite or PostgreSQL")
        self.engine.hide_parameters = True  # errors are logged, and parameters hold what listeners said
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self.file:
            _make_private(self.file)
        with self.lock("migration"), self.write() as connection:
            upgrade(connection)
            retention.remember(connection, settings)

    @property
    def address(self) -> str:
        """For messages: it leaves out the password."""
        url = self.engine.url
        return url.set(drivername=url.get_backend_name(), query={}).render_as_string(hide_password=True)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except PoolTimeout as error:
            raise Unavailable("The database can't be used: every connection is in use") from error
        except DBAPIError as error:
            if not _is_fault_of_the_database(error):
                raise
            raise Unavailable(f"The database can't be used: {str(error.orig).splitlines()[0]}") from error

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction: on the disk when the block ends, or undone if the block raises."""
        try:
            with self._writer, self.read() as connection, connection.begin():
                if self.file:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        except Unavailable as error:
            self._write_failed |= isinstance(error.__cause__, DBAPIError)
            raise

    def check(self) -> None:
        """Raise `Unavailable` if the database can't be read, or if a write has failed and a trial write fails too."""
        with self.read() as connection:
            connection.execute(select(tables.edition))
        if self._write_failed:
            with self.write() as connection:
                jobs.add(connection, trial := token_hex(16), "trial", {"": token_hex(TRIAL_BYTES // 2)}, clock.now())
                connection.execute(delete(tables.jobs).where(tables.jobs.c.id == trial))
            self._write_failed = False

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
                connection.execute(select(*(func.set_config(limit, "0", True) for limit in WAITING_LIMITS)))
                yield connection.scalar(select(take(crc32(f"newsnav {name}".encode())))) is not False

    def scrub(self) -> None:
        """Leave no copy of deleted rows in SQLite's write-ahead log."""
        if self.file:
            with self.read() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


def _is_fault_of_the_database(error: DBAPIError) -> bool:
    """As opposed to a fault of the statement. SQLite reports a damaged file as a plain `DatabaseError`."""
    is_set_up = (getattr(error.orig, "sqlstate", None) or "").startswith(SET_UP_FAULTS)
    return is_set_up or isinstance(error, OperationalError | InterfaceError) or type(error) is DatabaseError


def _make_private(file: Path) -> None:
    """SQLite gives its other files the database's mode. A mode that shares with a group alone was chosen, and stays."""
    if not file.exists():
        file.touch(mode=0o600)
    for part in (file, Path(f"{file}-wal"), Path(f"{file}-shm")):
        with suppress(FileNotFoundError, PermissionError):
            if part.stat().st_mode & stat.S_IROTH:
                part.chmod(0o600)


def _configure_postgresql(connection: Any, _record: object) -> None:
    """A lock, a backup and an index each hold a transaction while they work, and the server must not end it."""
    connection.execute(
        "SELECT set_config(name, '0', false) FROM pg_settings"
        " WHERE name IN ('idle_in_transaction_session_timeout', 'transaction_timeout')"
    )
    connection.commit()


def _configure_sqlite(connection: SQLiteConnection, _record: object) -> None:
    connection.isolation_level = None  # `write` begins transactions itself
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
