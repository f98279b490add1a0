"""What is stored keeps opening: migrations, backups, expiry and indexes that are rebuilt."""

import shutil
from contextlib import closing
from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from newsnav import Newsnav, Settings, clock
from newsnav.errors import BadInput, NotFound
from newsnav.storage import episodes, household  # noqa: F401  (their tables join `metadata`)
from newsnav.storage.backup import back_up, restore
from newsnav.storage.database import Database
from newsnav.storage.tables import metadata
from tests.running import run
from tests.talking import new_listener, on_story, quotes, write_articles


@pytest.mark.both_databases
def test_the_migrations_make_the_tables_that_the_code_uses(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.both_databases
def test_a_database_from_a_newer_release_is_refused(database, settings):
    with database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(BadInput, match="from a newer newsnav"):
        Database(settings)


@pytest.mark.both_databases
def test_a_lock_has_one_holder(database, settings):
    with closing(Database(settings)) as other:
        with database.lock("job") as ours, other.lock("job", wait=False) as theirs:
            assert (ours, theirs) == (True, False)
        with other.lock("job", wait=False) as theirs:
            assert theirs


@pytest.mark.both_databases
def test_a_backup_made_while_serving_restores_into_either_database(server, settings, database_url, tmp_path):
    first = server.turn(listener=f"restored into {database_url}", text="anything on otters?")
    file = tmp_path / "backup.db"
    assert run(server.home, "backup", file).returncode == 0
    assert run(settings.home, "restore", file, database_url=database_url).returncode == 0

    with Newsnav(settings) as product:
        assert [reply.model_dump(mode="json") for reply in product.history(first["session_id"])] == [first]
        talk = product.conversation(f"restored into {database_url}")
        assert "Back to this story" in talk.say("anything on otters?").text
        product.ingest(write_articles(tmp_path / "new.jsonl", {"text": "A whale swam into Kelmouth harbour today."}))
        assert "whale" in talk.say("next").text

        back_up(product.database, tmp_path / "second.db")
        with pytest.raises(BadInput, match="not empty"):
            restore(file, product.database, replace=False)
        restore(file, product.database, replace=True)
        product.catch_up()
        assert len(product.news.articles) == 30
    with closing(Database(Settings(home=tmp_path / "third"))) as third:
        restore(tmp_path / "second.db", third, replace=False)
    with Newsnav(Settings(home=tmp_path / "third")) as product:
        assert [reply.turn for reply in product.history(talk.session_id)] == [1, 2]


def test_a_bad_backup_loses_nothing(home, tmp_path):
    good, cut, text = tmp_path / "good.db", tmp_path / "cut.db", tmp_path / "notes.txt"
    with Newsnav(Settings(home=home)) as product:
        back_up(product.database, good)
        with pytest.raises(BadInput, match="exists already"):
            back_up(product.database, good)
        cut.write_bytes(good.read_bytes()[: good.stat().st_size // 2])
        text.write_text("not a database")
        for bad in (cut, text):
            with pytest.raises(BadInput, match=bad.name):
                restore(bad, product.database, replace=True)
        assert on_story(product, "Otters").say("tell me more").action == "ST"


@pytest.mark.parametrize("damage", ["missing", "emptied", "scrambled"])
def test_the_search_index_is_rebuilt(home, damage):
    if damage == "missing":
        shutil.rmtree(home / "search")
    for file in (home / "search").glob("*.*"):
        content = file.read_bytes()
        if damage == "emptied":
            file.write_bytes(b"")
        elif file.suffix != ".json":
            file.write_bytes(bytes(len(content) // 2) + content[len(content) // 2 :])
    with Newsnav(Settings(home=home)) as product:
        assert "Otters" in new_listener(product).say("anything on otters?").story.title


@pytest.mark.both_databases
def test_dialogues_expire_and_what_was_heard_stays_heard(settings, tmp_path, monkeypatch):
    with closing(Database(settings)) as database:
        from newsnav.ingest.files import ingest_file

        ingest_file(write_articles(tmp_path / "a.jsonl", {"text": "A whale swam into Kelmouth harbour."}), database)
    with Newsnav(settings) as product:
        talk = new_listener(product)
        assert quotes(talk.start()) == ["A whale swam into Kelmouth harbour."]
        product.expire()
        assert len(product.history(talk.session_id)) == 1

        later = clock.now() + timedelta(days=settings.keep_dialogues_days + 1)
        monkeypatch.setattr(clock, "now", lambda: later)
        product.expire()
        with pytest.raises(NotFound):
            talk.say("next")
        assert not product.conversation(talk.listener).start().found
