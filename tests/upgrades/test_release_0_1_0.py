"""What release 0.1.0 stored opens whole, and its sessions go on. `make_home.py` made the archive with that release."""

import json
import shutil
import tarfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from newsnav import Newsnav, Settings, clock
from newsnav.ingest.analyse import any_outdated
from newsnav.ingest.refresh import refresh
from newsnav.server.app import create_app
from newsnav.storage import feeds
from newsnav.storage.backup import restore
from newsnav.storage.database import Database
from tests.ingest.publisher import Publisher
from tests.running import eventually


@pytest.fixture
def old(tmp_path):
    """The archive's folder: `home`, `backup.db`, retrained `models`, and what that release said of them."""
    with tarfile.open(Path(__file__).with_name("0.1.0.tar.xz")) as archive:
        archive.extractall(tmp_path / "old", filter="tar")
    return tmp_path / "old"


@pytest.fixture
def expected(old, monkeypatch):
    """The clock is set to a minute after the archive was made, so that nothing in it expires."""
    expected, real = json.loads((old / "expected.json").read_text(encoding="utf-8")), clock.now
    shift = datetime.fromisoformat(expected["made"]) + timedelta(minutes=1) - real()
    monkeypatch.setattr(clock, "now", lambda: real() + shift)
    return expected


@pytest.fixture(params=["home", "backup into SQLite", "backup into PostgreSQL"])
def upgraded(request, old, expected, tmp_path):
    settings = Settings(home=old / "home")
    if request.param != "home":
        url = request.getfixturevalue("postgres_url") if "PostgreSQL" in request.param else None
        settings = Settings(home=tmp_path / "new", database_url=url)
        with closing(Database(settings)) as database:
            restore(old / "backup.db", database, replace=False)
    with Newsnav(settings) as product:
        yield product


def client_of(product, expected, role):
    tokens = dict(line.split("\t") for line in expected["tokens"].splitlines())
    return TestClient(create_app(product, "0.0.0.0"), headers={"Authorization": f"Bearer {tokens[role]}"})


def assert_holds(new, old, place):
    """A newer release may add fields, and may change none."""
    if isinstance(old, dict):
        for name, value in old.items():
            assert name in new, f"{place}.{name} is gone"
            assert_holds(new[name], value, f"{place}.{name}")
    elif isinstance(old, list):
        assert len(new) == len(old), place
        for number, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, f"{place}[{number}]")
    else:
        assert new == old, place


def quotes(*replies):
    return {source["quote"] for reply in replies for source in reply["sources"]}


def test_everything_that_was_stored_is_there(upgraded, expected):
    admin = client_of(upgraded, expected, "admin")
    for route, before in expected["routes"].items():
        assert_holds(admin.get(route).raise_for_status().json(), before, route)
    for name, turns in expected["sessions"].items():
        assert_holds(admin.get(f"/sessions/{turns[0]['session_id']}").json()["turns"], turns, name)
    assert admin.post("/policy/rollback").json()["version"] != expected["routes"]["/policy"]["version"]


def test_its_sessions_go_on(upgraded, expected):
    client, sessions = client_of(upgraded, expected, "talk"), expected["sessions"]

    def turn(**fields):
        return client.post("/turn", json=fields).raise_for_status().json()

    def say(session, text):
        return turn(session_id=sessions[session][0]["session_id"], text=text)

    before, more = sessions["mid-story"], say("mid-story", "tell me more")
    assert (more["action"], more["turn"], more["speed"]) == ("ST", len(before) + 1, before[-1]["speed"])
    assert more["story"]["id"] == before[-1]["story"]["id"] and quotes(more) and not quotes(more) & quotes(*before)
    rest = [say("mid-story", "next") for _ in range(6)]
    assert "Shares rise" not in str(quotes(*rest)) and not quotes(*rest) & quotes(*before)
    assert "ship's bell" in say("mid-story", "read my saved stories")["story"]["title"]

    assert quotes(say("offer", "repeat that")) == quotes(sessions["offer"][-1])
    assert "Stolen painting" in say("confirmation", "yes")["story"]["title"]
    assert not quotes(say("ended", "what's new?")) & quotes(*sessions["ended"])

    question = "How many cubs were filmed?"
    retried = turn(session_id=sessions["offer"][0]["session_id"], text=question, request_id=question)
    assert_holds(retried, sessions["offer"][1], "a retried request")
    chat = {"model": "newsnav:di", "messages": [*expected["chat"], {"role": "user", "content": "tell me more"}]}
    assert {source["title"] for source in client.post("/v1/chat/completions", json=chat).json()["sources"]} == {
        "Otters return to the River Arle after fifty years"
    }


def test_its_feed_is_refreshed_without_doubling_or_repeating_an_article(upgraded, expected):
    with closing(Publisher()) as site:
        with upgraded.database.write() as connection:
            feeds.change(connection, 1, url=site.serve("/feed", expected["feed"].encode() + b"\n"))
        outcome = refresh(upgraded.database, upgraded.settings, force=True).as_dict()
        assert site.asked("/feed")
    upgraded.catch_up()
    assert (outcome["added"], outcome["failed"]) == (0, [])
    assert len(upgraded.news.articles) == expected["routes"]["/articles"]["total"]
    talk = upgraded.conversation("ana")
    offered = [talk.start(), *(talk.say("next") for _ in range(5))]
    assert not any("Lighthouse keeper" in source.quote for reply in offered for source in reply.sources)


def test_the_server_redoes_the_old_analyses_and_keeps_every_story(old, expected):
    def stories(articles):
        return {article["id"]: article["story_id"] for article in articles["items"]}

    with Newsnav(Settings(home=old / "home")) as product:
        assert any_outdated(product.database)
        with client_of(product, expected, "admin") as client:
            eventually(lambda: not any_outdated(product.database))
            assert stories(client.get("/articles").json()) == stories(expected["routes"]["/articles"])


def test_a_home_with_retrained_models_opens_and_keeps_them(old, expected):
    models = shutil.copytree(old / "models", old / "home/models")
    files = {file: file.read_bytes() for file in models.glob("*/*")}
    with Newsnav(Settings(home=old / "home")) as product:
        talk = product.conversation("new")
        talk.open("https://valley.example/16")
        assert "three cubs" in talk.say("How many cubs were filmed?").text
        assert talk.say("tell me more").action == "ST"
    assert {file: file.read_bytes() for file in files} == files
