"""Analysing what waits: in workers, under edits, overlaps and kills. All the text is invented."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import update

from newsnav.ingest import analyse
from newsnav.ingest.analyse import analyse_pending, any_outdated, redo_outdated
from newsnav.ingest.files import ingest_file
from newsnav.language import embedder, parser, version, workers
from newsnav.language.analysis import Analysis
from newsnav.storage import edition
from newsnav.storage.tables import analyses
from tests.running import eventually


@pytest.fixture
def add(database, tmp_path):
    def add(*articles):
        file = tmp_path / "articles.jsonl"
        file.write_text("".join(json.dumps(article) + "\n" for article in articles))
        ingest_file(file, database)

    return add


def stored(database):
    with database.read() as connection:
        return sorted(edition.whole_since(connection, 0), key=lambda row: row.id)


def numbered(count):
    return [
        {"id": n, "title": f"Boat {n} sails", "text": f"Boat {n} left at noon.", "published": f"2026-03-{n + 1:02}"}
        for n in range(count)
    ]


@pytest.mark.both_databases
def test_an_untitled_article_takes_its_headline(database, add):
    add({"text": "OSLO, Norway (CNN) -- Dr. Ruiz sailed on Monday. It took an hour."})
    assert analyse_pending(database) == 1
    assert stored(database)[0].title == "Dr. Ruiz sailed on Monday."
    assert analyse_pending(database) == 0


@pytest.mark.both_databases
def test_an_article_edited_meanwhile_gets_the_analysis_of_its_new_text(database, add, monkeypatch):
    add({"id": 1, "title": "Ferry", "text": "Two people were hurt."})
    real = workers.analyse_all

    def edited_meanwhile(texts):
        add({"id": 1, "title": "Ferry", "text": "Nobody was hurt."})
        return real(texts)

    monkeypatch.setattr(workers, "analyse_all", edited_meanwhile)
    assert analyse_pending(database) == 1
    assert Analysis.from_bytes(stored(database)[0].analysis).sentences[1].text == "Nobody was hurt."


def test_the_newest_is_committed_first(database, add, monkeypatch):
    add(*numbered(3))
    monkeypatch.setattr(analyse, "BATCH", 1)
    seen = []
    analyse_pending(database, lambda *counts: seen.append((counts, [bool(row.analysis) for row in stored(database)])))
    assert seen == [((1, 3), [False, False, True]), ((2, 3), [False, True, True]), ((3, 3), [True, True, True])]


@pytest.mark.both_databases
def test_overlapping_runs_do_the_work_once(database, add):
    add(*numbered(6))
    with ThreadPoolExecutor() as threads:
        assert sorted(threads.map(analyse_pending, [database] * 2)) == [0, 6]


def test_a_kill_takes_the_workers_along_and_the_next_run_finishes(database, settings, add):
    add(*numbered(12))
    code = """if True:
        import multiprocessing, time
        from newsnav.ingest import analyse
        from newsnav.settings import Settings
        from newsnav.storage.database import Database

        def stall(done, total):
            print(*(worker.pid for worker in multiprocessing.active_children()), flush=True)
            time.sleep(600)

        analyse.BATCH = analyse.WORTH_A_WORKER = 1
        analyse.MOST_WORKERS = 2
        analyse.analyse_pending(Database(Settings()), stall)
    """
    environment = {**os.environ, "NEWSNAV_HOME": str(settings.home)}
    with subprocess.Popen([sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE, text=True) as run:
        pids = run.stdout.readline().split()
        run.send_signal(signal.SIGKILL)
    assert pids
    eventually(lambda: not any(map(is_running, pids)))

    assert analyse_pending(database) == 11
    assert [row.analysis for row in stored(database)] == [
        parser.analyse(article["title"], article["text"]).to_bytes() for article in numbered(12)
    ]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_nothing_waiting_loads_no_model(database, settings):
    code = (
        "import sys; from newsnav.ingest.analyse import *; from newsnav.settings import Settings; "
        "analyse_pending(Database(Settings())); print(*{'spacy', 'onnxruntime', 'scipy'} & set(sys.modules), end='')"
    )
    environment = {**os.environ, "NEWSNAV_HOME": str(settings.home)}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == b""


def test_articles_left_for_later_go_on_waiting(database, add):
    add(*numbered(2))
    assert analyse_pending(database, later={stored(database)[0].id}) == 1
    assert [bool(row.analysis) for row in stored(database)] == [False, True]


@pytest.mark.both_databases
def test_outdated_analyses_serve_until_redone_newest_first_and_keep_their_stories(database, add, monkeypatch):
    add(*numbered(3))
    analyse_pending(database)
    assert not any_outdated(database)
    old = parser.analyse("Old", "").to_bytes()
    with database.write() as connection:
        connection.execute(update(analyses).values(analysis=old, version=""))
    before, seen = [row.story_id for row in stored(database)], []
    assert any_outdated(database)
    assert analyse_pending(database) == 0

    monkeypatch.setattr(analyse, "REDONE_AT_ONCE", 1)
    assert redo_outdated(database, lambda _: seen.append([row.analysis == old for row in stored(database)])) == 3
    assert seen == [[True, True, False], [True, False, False], [False, False, False]]
    assert [row.story_id for row in stored(database)] == before
    assert not any_outdated(database)


@pytest.mark.parametrize(("module", "name"), [(version, "CODE"), (version, "SPACY_VERSION"), (embedder, "REPOSITORY")])
def test_the_version_follows_the_code_and_the_models(module, name, monkeypatch):
    before = version.analysis_version()
    monkeypatch.setattr(module, name, 999)
    assert version.analysis_version.__wrapped__() != before


def test_a_line_that_an_outlet_repeats_is_dropped_but_repeated_background_is_not(database, add):
    motto, background = "Island news, made fresh for you.", "The old ferry sank in 2019, and nine people died."
    texts = [" ".join(f"Boat {n} called at pier {pier} before noon." for pier in range(6)) for n in range(7)]
    sources = [*["Post"] * 6, "Courier"]
    add(
        *({"title": f"Boat {n}", "source": sources[n], "text": f"{texts[n]} {background}\n\n{motto}"} for n in range(7))
    )
    analyse_pending(database)
    ends = [[each.boilerplate for each in Analysis.from_bytes(row.analysis).sentences[-2:]] for row in stored(database)]
    assert ends == [*[[False, True]] * 6, [False, False]]


@pytest.mark.both_databases
def test_analysis_marks_opinion_and_finds_its_author(database, add):
    text = "By Ana Ruiz\n\nThe ferry sailed on Monday. The crossing took an hour."
    add({"title": "Ferry", "url": "https://post.example/opinion/ferry", "text": text}, *numbered(1))
    analyse_pending(database)
    assert [(row.opinion, row.author) for row in stored(database)] == [(True, "Ana Ruiz"), (False, None)]


def test_after_a_long_gap_the_latest_day_has_its_stories_before_the_rest_is_analysed(database, add, monkeypatch):
    fire = {"title": "Fire destroys Bergen fish market", "published": "2026-03-09"}
    text = "A fire destroyed the fish market in Bergen on Monday, {} said."
    add(*numbered(2), *({**fire, "id": who, "source": who, "text": text.format(who)} for who in ("police", "owners")))
    monkeypatch.setattr(analyse, "BACKLOG", 1)
    monkeypatch.setattr(analyse, "BATCH", 1)
    stories = []
    analyse_pending(database, lambda *_: stories.append(len({row.story_id for row in stored(database)[2:]})))
    assert stories == [2, 2, 1, 1]
