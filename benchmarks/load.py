"""Many listeners at once: `python -m benchmarks.load DATA_FOLDER HOME [PART...]`.

HOME is a home with news in it, and is copied. DATA_FOLDER holds `news/newsqa`, whose articles a feed on loopback
publishes during the run and whose questions are asked, and `speech`. Each part has a server of its own.
"""

import argparse
import json
import random
import shutil
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measuring import Client, cpu_seconds, megabytes, rows
from benchmarks.turns import NAMES, REQUESTS, SUBJECTS
from tests.running import Server

CHATTER = ["what's new?", "tell me more", "", "next story"]
ARTICLES_A_REFRESH = 40
# The paced run:
LISTENERS, PAUSE = 16, 4.0  # at a time, and the seconds after each reply
VISIT = 40  # turns, after which another listener comes
MINUTES_A_REFRESH = 4


def crowd(server, seconds, groups):
    """Run each group's clients, as fast as they are answered. `groups` is {name: (clients, step(client, n))}."""
    until, used = time.monotonic() + seconds, cpu_seconds(server.process.pid)

    def run(client, step):
        for n in count():
            if time.monotonic() > until:
                return
            step(client, n)

    clients = {name: [Client(server) for _ in range(size)] for name, (size, _) in groups.items()}
    with ThreadPoolExecutor(sum(map(len, clients.values()))) as pool:
        running = [pool.submit(run, client, groups[name][1]) for name in groups for client in clients[name]]
    for future in running:
        future.result()
    for name, group in clients.items():
        times = np.concatenate([client.seconds for client in group]) * 1e3
        statuses = dict(sum((client.statuses for client in group), Counter()))
        print(
            f"  {len(group)} × {name}: {len(times) / seconds:.0f} a second, median {np.median(times):.0f} ms, "
            f"99th percentile {np.percentile(times, 99):.0f} ms, statuses {statuses}",
            flush=True,
        )
    requests = sum(len(client.seconds) for group in clients.values() for client in group)
    print(f"  the server's CPU time: {(cpu_seconds(server.process.pid) - used) / requests * 1e3:.2f} ms a request")
    print(f"  its peak: {megabytes(server.process.pid, peak=True):.0f} MB")


@contextmanager
def publisher(articles):
    """The address of a feed that has new articles at every poll."""
    numbered = enumerate(cycle(articles))

    class Feed(BaseHTTPRequestHandler):
        def do_GET(self):
            items = [
                {"id": str(n), "title": f"{' '.join(a['text'].split()[4:14])} ({n})", "content_text": a["text"]}
                for n, a in islice(numbered, ARTICLES_A_REFRESH)
            ]
            self.send_response(200)
            self.end_headers()
            feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Wire", "items": items}
            self.wfile.write(json.dumps(feed).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Feed) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/feed"
        site.shutdown()


def chatter(client, n):
    client.say(CHATTER[n % len(CHATTER)])


def health(client, _):
    time.sleep(0.2)
    client.send("GET", "/health")


def questions_in(data):
    return cycle([row["question"] for row in rows(data / "news/newsqa/questions.jsonl")])


@contextmanager
def refreshing(server, data):
    """Gives a function that has the server read new articles, and waits until it has."""
    states = Counter()

    def refresh():
        job = server.http.post("/refresh").raise_for_status().json()["job_id"]
        while (state := server.http.get(f"/jobs/{job}").json()["state"]) not in ("done", "failed"):
            time.sleep(1)
        states[state] += 1

    with publisher(rows(data / "news/newsqa/articles.jsonl")) as feed:
        server.http.post("/feeds", json={"url": feed}).raise_for_status()
        yield refresh
    print(f"  refreshes: {dict(states)}")


def turns(server, options):
    """Turns without questions"""
    crowd(server, options.seconds, {"listener": (100, chatter), "/health": (1, health)})


def refreshes(server, options):
    """Turns without questions, with one refresh after another"""
    with refreshing(server, options.data) as refresh:

        def again(client, n):
            refresh()
            health(client, n)

        crowd(server, options.seconds, {"listener": (100, chatter), "/health": (1, health), "refresher": (1, again)})


def burst(server, options):
    """A burst of questions and speech"""
    questions = questions_in(options.data)
    clips = cycle([file.read_bytes() for file in sorted(options.data.glob("speech/*.flac"))])

    def now_and_then(client, n):
        time.sleep(0.1)
        chatter(client, n)

    groups = {
        "asker": (40, lambda client, _: client.say(next(questions))),
        "speaker": (10, lambda client, _: client.send("POST", "/turn/audio", next(clips), "audio/flac")),
    }
    crowd(server, options.seconds, {**groups, "listener": (5, now_and_then), "/health": (1, health)})


def memory(server, options):
    """Memory by the minute, with every kind of request at a steady pace, new listeners and refreshes"""
    questions, chance, start = questions_in(options.data), random.Random(0), time.monotonic()
    total = server.http.get("/articles?limit=0").json()["total"]

    def listener(client, n):
        """Each visit starts at an article from anywhere in the index, so that the caches keep turning over."""
        time.sleep(chance.uniform(0, 2 * PAUSE))
        client.link.close()  # the server drops a connection that is idle for long
        if n % VISIT == 0:
            client.who = Client(server).who
        if n % 10 == 0:
            (article,) = client.send("GET", f"/articles?limit=1&offset={chance.randrange(total)}")["items"]
            client.turn(open=article["story_id"])
        elif n % 20 == 1:
            client.say(next(questions))
        else:
            line = chance.choice(list(REQUESTS.values()) if n % 3 == 0 else CHATTER)
            client.say(line.format(subject=chance.choice(SUBJECTS), name=chance.choice(NAMES)))

    def wait_for(minute):
        time.sleep(max(0, start + 60 * min(minute, options.minutes) - time.monotonic()))

    def each_minute(client, n):
        wait_for(n + 1)
        client.link.close()
        health(client, n)
        whole, mapped = (megabytes(server.process.pid, mapped=only) for only in (False, True))
        print(f"  minute {n + 1}: {whole:.0f} MB, of which {mapped:.0f} are mapped files", flush=True)

    with refreshing(server, options.data) as refresh:

        def refresher(client, n):
            refresh()
            wait_for((n + 1) * MINUTES_A_REFRESH)
            client.link.close()
            health(client, n)

        groups = {"listener": (LISTENERS, listener), "/health": (1, each_minute), "refresher": (1, refresher)}
        crowd(server, start + 60 * options.minutes - time.monotonic(), groups)


PARTS = {part.__name__: part for part in (turns, refreshes, burst, memory)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("home", type=Path)
    parser.add_argument("parts", nargs="*", choices=PARTS, help="all by default")
    parser.add_argument("--seconds", type=int, default=30, help="for each part but `memory`")
    parser.add_argument("--minutes", type=int, default=20, help="for `memory`")
    parser.add_argument("--database-url", help="A PostgreSQL database that holds the news of HOME.")
    options = parser.parse_args()
    for part in map(PARTS.get, options.parts or PARTS):
        with TemporaryDirectory() as scratch:
            home = shutil.copytree(options.home, Path(scratch) / "home")
            with Server(home, database_url=options.database_url, refresh_schedule="off") as server:
                print(part.__doc__)
                part(server, options)


if __name__ == "__main__":
    main()
