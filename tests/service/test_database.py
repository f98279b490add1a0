"""Databases that are set up awkwardly."""

import stat
import time
import uuid
from contextlib import closing, contextmanager

import psycopg
import pytest
from sqlalchemy import make_url

from newsnav.errors import BadInput, Unavailable
from newsnav.settings import Settings
from newsnav.storage.database import Database
from newsnav.storage.tokens import stored_tokens


@contextmanager
def administering(url):
    plain = make_url(url).set(drivername="postgresql").render_as_string(hide_password=False)
    with psycopg.connect(plain, autocommit=True) as connection:
        yield connection


def open_with(tmp_path, url, **changes):
    return Database(Settings(home=tmp_path, database_url=make_url(url).set(**changes).render_as_string(False)))


def test_the_database_is_private_in_a_folder_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    for _ in ("new", "left readable by an earlier release"):
        with closing(Database(Settings(home=tmp_path))):
            files = [tmp_path / f"newsnav.db{suffix}" for suffix in ("", "-wal", "-shm")]
            assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
        files[0].chmod(0o644)


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "newsnav.db").write_text("not a database" * 100)
    with pytest.raises(Unavailable, match="not a database"):
        Database(Settings(home=tmp_path))


def test_a_lock_outlasts_the_servers_limit_on_idle_transactions(postgres_url, tmp_path):
    with administering(postgres_url) as admin:
        admin.execute(f"ALTER DATABASE {admin.info.dbname} SET idle_in_transaction_session_timeout = 100")
    one, other = (open_with(tmp_path, postgres_url) for _ in range(2))
    with closing(one), closing(other), one.lock("refresh"):
        time.sleep(0.5)
        with other.lock("refresh", wait=False) as is_taken_twice:
            assert not is_taken_twice


def test_no_right_to_the_schema_is_named(postgres_url, tmp_path):
    role = f"guest_{uuid.uuid4().hex}"
    with administering(postgres_url) as admin:
        admin.execute(f"REVOKE CREATE ON SCHEMA public FROM PUBLIC; CREATE ROLE {role} LOGIN PASSWORD 'guest'")
        try:
            with pytest.raises(Unavailable, match="permission denied for schema"):
                open_with(tmp_path, postgres_url, username=role, password="guest")
        finally:
            admin.execute(f"DROP ROLE {role}")


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_narrow_encoding_is_named(postgres_url, tmp_path, encoding):
    with administering(postgres_url) as admin:
        name = f"{admin.info.dbname}_narrow"
        admin.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
        try:
            with pytest.raises(BadInput, match=f"{encoding}, and news needs UTF8"):
                open_with(tmp_path, postgres_url, database=name)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_a_database_that_cannot_be_written_is_unhealthy_until_it_can(postgres_url, tmp_path):
    with closing(open_with(tmp_path, postgres_url)) as database, administering(postgres_url) as admin:

        def set_read_only(state):
            admin.execute(f"ALTER DATABASE {admin.info.dbname} SET default_transaction_read_only = {state}")
            database.engine.dispose()

        set_read_only("on")
        with pytest.raises(Unavailable, match="read-only"):
            stored_tokens(database)
        with pytest.raises(Unavailable, match="read-only"):
            database.check()
        set_read_only("off")
        database.check()
        assert admin.execute("SELECT count(*) FROM jobs").fetchone() == (0,)
