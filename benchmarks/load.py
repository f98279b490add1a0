"""Many listeners at once: `python -m benchmarks.load DATA_FOLDER HOME`.

HOME is a home with news in it, and is copied. DATA_FOLDER holds `news/newsqa`, whose articles a feed on loopback
publishes during the run and whose questions make the burst, and `speech`.
"""

import argparse
import http.client
import json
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
from uuid import uuid4

import numpy as np

from benchmarks.measuring import megabytes, rows
from tests.running import Server

CHATTER = ["what's new?", "tell me more", "", "next story"]
ARTICLES_A_REFRESH = 40


class Client:
    """One connection. It is lighter than httpx, which would take a core from the server."""

    def __init__(self, server):
        self.link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        self.who = {"listener": uuid4().hex}
        self.statuses, self.seconds = Counter(), []

    def send(self, method, path, body=None, kind="application/json"):
        start = time.perf_counter()
        self.link.request(method, path, body, {"Content-Type": kind})
        response = self.link.getresponse()
        content = response.read()
        self.statuses[response.status] += 1
        self.seconds.append(time.perf_counter() - start)
        if response.status == 503:
            time.sleep(int(response.headers["Retry-After"]))
        return json.loads(content)

    def say(self, text):
        reply = self.send("POST", "/turn", json.dumps({**self.who, "text": text}).encode())
        if "session_id" in reply:
            self.who = {"session_id": reply["session_id"]}


def crowd(server, seconds, groups):
    """Run each group's clients, as fast as they are answered. `groups` is {name: (clients, step(client, n))}."""
    until = time.monotonic() + seconds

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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("home", type=Path)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--database-url", help="A PostgreSQL database that holds the news of HOME.")
    args = parser.parse_args()
    questions = cycle([row["question"] for row in rows(args.data / "news/newsqa/questions.jsonl")])
    clips = cycle([file.read_bytes() for file in sorted(args.data.glob("speech/*.flac"))])
    memory, jobs = [], {}

    def chatter(client, n):
        client.say(CHATTER[n % len(CHATTER)])

    def now_and_then(client, n):
        time.sleep(0.1)
        chatter(client, n)

    def health(client, _):
        time.sleep(0.2)
        client.send("GET", "/health")
        memory.append(megabytes(server.process.pid))

    def refresh(client, _):
        if not jobs or list(jobs.values())[-1] in ("done", "failed"):
            jobs[client.send("POST", "/refresh")["job_id"]] = "queued"
        time.sleep(1)
        latest = list(jobs)[-1]
        jobs[latest] = client.send("GET", f"/jobs/{latest}")["state"]

    with TemporaryDirectory() as scratch, publisher(rows(args.data / "news/newsqa/articles.jsonl")) as feed:
        home = shutil.copytree(args.home, Path(scratch) / "home")
        with Server(home, database_url=args.database_url) as server:
            print("Turns without questions")
            crowd(server, 20, {"listener": (100, chatter), "/health": (1, health)})

            print(f"The same for {args.seconds} s, with one refresh after another")
            server.http.post("/feeds", json={"url": feed}).raise_for_status()
            memory.clear()
            crowd(server, args.seconds, {"listener": (100, chatter), "/health": (1, health), "job": (1, refresh)})
            server.finished(list(jobs)[-1])
            print(f"  refreshes: {dict(Counter(jobs.values()))}")
            print(f"  MB in each fifth: {[round(part.mean()) for part in np.array_split(np.array(memory), 5)]}")

            print("A burst of questions and speech")
            burst = {
                "asker": (40, lambda client, _: client.say(next(questions))),
                "speaker": (10, lambda client, _: client.send("POST", "/turn/audio", next(clips), "audio/flac")),
            }
            crowd(server, 20, {**burst, "listener": (5, now_and_then), "/health": (1, health)})
            print(f"  peak MB: {max(memory):.0f}")


if __name__ == "__main__":
    main()
