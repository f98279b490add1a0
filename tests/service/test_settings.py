"""The home's settings file, and commands that run without the server's environment."""

import os
import sqlite3
import tarfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from newsnav import Newsnav, Settings, clock
from newsnav import settings as settings_module
from newsnav.errors import BadInput
from newsnav.ingest.files import ingest_file
from newsnav.ingest.refresh import refresh
from newsnav.storage import last_server, retention
from newsnav.storage.database import Database
from tests.running import Server, run
from tests.talking import write_articles


def days_kept(home, **given):
    with closing(Database(settings := Settings(home=home, **given))) as database, database.read() as connection:
        return retention.of_articles(connection, settings).days


@pytest.mark.parametrize(
    "text", ["pause_after = 3\n", "\ufeff# Mine\r\nNEWSNAV_PAUSE_AFTER=3\r\n", 'pause_after = "3"']
)
def test_the_file_is_read_however_it_was_saved(tmp_path, text, monkeypatch):
    (tmp_path / "settings.toml").write_bytes(text.encode())
    monkeypatch.setenv("NEWSNAV_HOME", str(tmp_path))
    assert Settings().pause_after == 3
    monkeypatch.setenv("NEWSNAV_PAUSE_AFTER", "5")
    assert Settings().pause_after == 5


@pytest.mark.parametrize("hosts", ['["A.example", "b.example"]', '"a.example, B.example"'])
def test_hosts_are_a_list_or_a_string(tmp_path, hosts):
    (tmp_path / "settings.toml").write_text(f"public_hosts = {hosts}")
    assert Settings(home=tmp_path).public_hosts == {"a.example", "b.example"}


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"keep_article_days = 365", "keep_article_days"),
        (b"\nkeep_articles_days: 365", "line 2"),
        (b"keep_articles_days = 0", "keep_articles_days in settings.toml"),
        ("pause_after = 3".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_fault_in_the_file_is_named(tmp_path, monkeypatch, content, named):
    (tmp_path / "settings.toml").write_bytes(content)
    monkeypatch.setenv("NEWSNAV_HOME", str(tmp_path))
    with pytest.raises(BadInput, match=named):
        Settings.from_environment()


def test_a_command_reads_the_file(tmp_path):
    (tmp_path / "settings.toml").write_text('talk_token = "a token of my very own"')
    assert "talk\ta token of my very own" in run(tmp_path, "tokens").stdout


@pytest.mark.both_databases
def test_a_refresh_or_a_chat_without_the_servers_retention_deletes_nothing(settings, tmp_path, monkeypatch):
    given = {"home": settings.home, "database_url": settings.database_url}
    with closing(Database(servers := Settings(**given, keep_articles_days=365, keep_dialogues_days=365))) as database:
        ingest_file(write_articles(tmp_path / "a.jsonl", {"text": "A whale swam into Kelmouth harbour."}), database)
    with Newsnav(servers) as product:
        session_id = product.conversation().start().session_id
    start = clock.now()
    with Newsnav(settings) as product:
        monkeypatch.setattr(clock, "now", lambda: start + timedelta(days=300))
        product.expire()
        assert refresh(product.database, settings).purged == 0 and product.history(session_id)
        monkeypatch.setattr(clock, "now", lambda: start + timedelta(days=366))
        assert refresh(product.database, settings).purged == 1


def test_a_period_can_be_shortened_but_a_short_one_is_not_remembered(tmp_path):
    periods = [{}, {"keep_articles_days": 365}, {}, {"keep_articles_days": 7}, {}]
    assert [days_kept(tmp_path, **given) for given in periods] == [30, 365, 365, 7, 30]


@pytest.mark.parametrize(("first_seen", "days"), [("-20 days", 30), ("-200 days", 36_500)])
def test_an_old_home_that_kept_articles_longer_loses_none_before_its_server_starts(tmp_path, first_seen, days):
    with tarfile.open(Path(__file__).parents[1] / "upgrades/0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, filter="tar")
    with closing(sqlite3.connect(tmp_path / "home/newsnav.db")) as old, old:
        old.execute("UPDATE articles SET first_seen = datetime(first_seen, ?) WHERE id = 1", [first_seen])
    assert days_kept(tmp_path / "home") == days


def test_a_backup_of_a_mistyped_home_is_refused_and_makes_nothing(tmp_path):
    done = run(tmp_path / "hmoe", "backup", tmp_path / "backup.db")
    assert done.returncode == 1 and "NEWSNAV_HOME" in done.stderr and not list(tmp_path.iterdir())
    Database(Settings(home=tmp_path / "unused", keep_articles_days=60)).close()
    done = run(tmp_path / "unused", "backup", tmp_path / "backup.db")
    assert done.returncode == 1 and "is empty" in done.stderr and not (tmp_path / "backup.db").exists()


def test_a_command_without_the_servers_database_or_token_does_not_use_others(home, tmp_path):
    url, token = f"sqlite:///{(home / 'newsnav.db').rename(tmp_path / 'elsewhere.db')}", "a token of my very own"
    with Server(home, database_url=url, talk_token=token):
        done = run(home, "tokens")
        assert done.returncode == 1 and "elsewhere.db" in done.stderr and not (home / "newsnav.db").exists()
        done = run(home, "tokens", database_url=url)
        assert done.stdout.startswith("admin\t") and "NEWSNAV_TALK_TOKEN" in done.stderr
    assert token not in (home / last_server.NOTE).read_text()


def test_commands_use_the_services_home_where_there_is_one(tmp_path, monkeypatch):
    unit = (Path(__file__).parents[2] / "deploy/newsnav.service").read_text()
    assert f"NEWSNAV_HOME={settings_module.SERVICE_HOME.as_posix()}" in unit
    monkeypatch.delenv("NEWSNAV_HOME")
    monkeypatch.setattr(settings_module, "SERVICE_HOME", tmp_path / "service")
    monkeypatch.setattr(settings_module, "user_data_path", lambda name: tmp_path / "mine")
    assert Settings().home == tmp_path / "mine"
    (tmp_path / "service").mkdir()
    assert Settings().home == tmp_path / "service"


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
def test_root_does_not_write_into_another_users_served_home(tmp_path):
    last_server.write(tmp_path, last_server.LastServer())
    os.chown(tmp_path / last_server.NOTE, 10001, -1)
    with pytest.raises(BadInput, match="sudo -u"):
        Database(Settings(home=tmp_path))
