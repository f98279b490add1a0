"""Kills, a full disk and an absent database. Every acknowledged turn survives, and the server recovers by itself."""

import os
import select
import shutil
import signal
import socket
import socketserver
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path

import httpx
import pytest
from sqlalchemy import make_url

from tests.running import Server, eventually, run

CHATTER = ["what's new?", "tell me more", "", "next story"]


def kept(server, replies):
    return server.http.get(f"/sessions/{replies[0]['session_id']}").json()["turns"][: len(replies)] == replies


def state_of(server, job_id):
    return server.http.get(f"/jobs/{job_id}").json()["state"]


def test_a_kill_during_turns_and_a_retrain(home):
    def chatter(replies):
        with suppress(httpx.TransportError):
            for text, _ in zip(cycle(CHATTER), range(2000)):
                replies.append(server.turn(session_id=replies[0]["session_id"], text=text))

    with Server(home) as server:
        shipped = server.http.get("/policy").json()["version"]
        dialogues = [[server.turn()] for _ in range(3)]
        job = server.http.post("/policy/retrain").json()["job_id"]
        with ThreadPoolExecutor(3) as pool:
            talking = pool.map(chatter, dialogues)
            eventually(lambda: state_of(server, job) != "queued" and min(map(len, dialogues)) > 3)
            server.kill()
            list(talking)
        server.start()
        assert all(kept(server, replies) for replies in dialogues)
        assert server.finished(job)["state"] == "done"
        assert server.http.get("/policy").json()["version"] != shipped


def test_a_job_whose_process_dies_fails_and_leaves_the_old_policy(server):
    def worker():
        children = " ".join(file.read_text() for file in Path(f"/proc/{server.process.pid}/task").glob("*/children"))
        return next(
            (int(pid) for pid in children.split() if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()), 0
        )

    if not Path("/proc/thread-self/children").exists():
        pytest.skip("finding the job's process needs Linux")
    before = server.http.get("/policy").json()["version"]
    eventually(lambda: not worker())
    job = server.http.post("/policy/retrain").json()["job_id"]
    os.kill(eventually(worker), signal.SIGKILL)
    assert server.finished(job)["state"] == "failed"
    assert server.http.get("/policy").json()["version"] == before


@pytest.fixture
def publisher():
    """An invented feed that counts its requests, and holds them while `gate` is clear."""

    class Feed(BaseHTTPRequestHandler):
        def do_GET(self):
            site.requests += 1
            site.gate.wait(120)
            item = "<item><title>Lighthouse keeper retires after forty years</title></item>"
            with suppress(ConnectionError):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(f'<rss version="2.0"><channel><title>Coast FM</title>{item}</channel></rss>'.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Feed) as site:
        site.requests, site.gate, site.url = 0, threading.Event(), f"http://127.0.0.1:{site.server_port}/feed"
        site.gate.set()
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.gate.set()
        site.shutdown()


def has_the_lighthouse(server):
    return any("Lighthouse" in story["title"] for story in server.http.get("/stories").json()["items"])


def test_an_overdue_refresh_starts_at_once_and_is_finished_after_a_kill(home, publisher):
    assert run(home, "feeds", "add", publisher.url).returncode == 0
    publisher.gate.clear()
    before = publisher.requests
    with Server(home, refresh_schedule="0 5 * * *") as server:
        eventually(lambda: publisher.requests > before)
        assert server.turn()["action"] == "TP"
        server.kill()
        publisher.gate.set()
        server.start()
        eventually(lambda: has_the_lighthouse(server))


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if not shutil.which("mount") or subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]).returncode:
        pytest.skip("a small disk can't be mounted here")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk(small_disk, sample_home):
    with Server(shutil.copytree(sample_home, small_disk / "home")) as server:
        replies = [server.turn()]
        with pytest.raises(OSError, match="No space"):
            (small_disk / "ballast").write_bytes(bytes(9 * 2**20))
        for _ in range(200):
            response = server.http.post("/turn", json={"session_id": replies[0]["session_id"], "text": "next"})
            if response.status_code != 200:
                break
            replies.append(response.json())
        assert response.status_code == 503 and "full" in response.json()["detail"]
        assert server.http.get("/health").status_code == 503

        (small_disk / "ballast").unlink()
        assert server.http.get("/health").status_code == 200
        replies.append(server.turn(session_id=replies[0]["session_id"], text="next"))
        assert [reply["turn"] for reply in replies] == list(range(1, len(replies) + 1))
        assert kept(server, replies)


def test_a_full_disk_while_the_search_index_is_rebuilt_is_named(small_disk, sample_home, tmp_path):
    home = shutil.copytree(sample_home, small_disk / "home", ignore=shutil.ignore_patterns("search", "newsnav.db"))
    url = f"sqlite:///{shutil.copy(sample_home / 'newsnav.db', tmp_path)}"
    with pytest.raises(OSError, match="No space"):
        (small_disk / "ballast").write_bytes(bytes(9 * 2**20))
    done = run(home, "chat", typed="", database_url=url)
    assert done.returncode == 1 and "full" in done.stderr and "Traceback" not in done.stderr
    (small_disk / "ballast").unlink()
    assert "Otters" in run(home, "chat", typed="anything on otters?\n", database_url=url).stdout


@pytest.fixture
def relay(postgres_url):
    """PostgreSQL behind a relay that drops every connection while `up` is false."""
    url = make_url(postgres_url)

    class Pipe(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection((url.host, url.port or 5432)) as database, suppress(ConnectionError):
                other = {self.request: database, database: self.request}
                while between.up:
                    for end in select.select(list(other), [], [], 0.05)[0]:
                        if not (data := end.recv(65536)) or not between.up:
                            return
                        other[end].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Pipe) as between:
        between.up, between.url = True, url.set(port=between.server_address[1]).render_as_string(hide_password=False)
        threading.Thread(target=between.serve_forever, daemon=True).start()
        yield between
        between.up = False
        between.shutdown()


def test_the_database_goes_away_and_comes_back(relay, tmp_path):
    with Server(tmp_path / "home", database_url=relay.url) as server:
        replies = [server.turn()]
        relay.up = False
        refused = server.http.post("/turn", json={"session_id": replies[0]["session_id"], "text": "tell me more"})
        assert refused.status_code == server.http.get("/health").status_code == 503
        relay.up = True
        replies.append(server.turn(session_id=replies[0]["session_id"], text="tell me more"))
        assert replies[1]["turn"] == 2 and kept(server, replies)
        assert server.finished(server.http.post("/refresh").json()["job_id"])["state"] == "done"


def test_two_replicas_share_a_dialogue_and_their_jobs_while_one_is_killed(postgres_url, tmp_path, publisher):
    with Server(tmp_path / "a", database_url=postgres_url) as a, Server(tmp_path / "b", database_url=postgres_url) as b:
        replies = [a.turn()]

        def say(replica, text):
            replies.append(replica.turn(session_id=replies[0]["session_id"], text=text))
            return replies[-1]

        for replica, text in zip(cycle([b, a]), CHATTER * 2):
            say(replica, text)
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(lambda replica: say(replica, "next"), [a, b] * 3))
        replies.sort(key=lambda reply: reply["turn"])

        retrained = b.finished(a.http.post("/policy/retrain").json()["job_id"])["result"]["version"]
        assert a.http.get("/policy").json()["version"] == b.http.get("/policy").json()["version"] == retrained
        assert (a.log.read_text() + b.log.read_text()).count('"job finished"') == 1

        a.kill()
        assert say(b, "tell me more")["story"] == replies[-2]["story"]
        assert [reply["turn"] for reply in replies] == list(range(1, len(replies) + 1)) and kept(b, replies)
        heard = [source["quote"] for reply in replies for source in reply["sources"]]
        assert len(heard) == len(set(heard))

        a.start()
        a.http.post("/feeds", json={"url": publisher.url}).raise_for_status()
        before = publisher.requests
        a.finished(b.http.post("/refresh").json()["job_id"])
        eventually(lambda: has_the_lighthouse(a) and has_the_lighthouse(b))
        assert publisher.requests == before + 1
