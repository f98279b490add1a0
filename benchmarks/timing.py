"""Time and peak memory of each command, route and module: `python -m benchmarks.timing DATA_FOLDER HOME...`.

Each home is used in place, and gains a few articles and dialogues. `benchmarks.scaling` makes homes of any size.
"""

import argparse
import json
import os
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

from benchmarks.measuring import Client, megabytes, rows
from tests.running import COMMAND, Server, environment

DIALOGUES = 25
TOPICS = ["any sport?", "anything on china?", "news about the police", "any business news?", "anything on films?"]


def command(home, *arguments):
    start = time.perf_counter()
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], env=environment(home), **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return f"{time.perf_counter() - start:.2f} s, {usage.ru_maxrss / 1024:.0f} MB"


def commands(home, data, scratch):
    batch, mark = scratch / "batch.jsonl", uuid4().hex
    articles = rows(data / "news/newsqa/articles.jsonl")[:100]
    batch.write_text(
        "".join(
            json.dumps({"url": f"https://news.example/{mark}/{a['id']}", "text": a["text"]}) + "\n" for a in articles
        )
    )
    for arguments in (["--help"], ["feeds", "list"], ["refresh"], ["policy", "show"], ["train", "policy"], ["chat"]):
        yield f"`{' '.join(arguments)}`", command(home, *arguments)
    yield "`backup`", command(home, "backup", scratch / "backup.db")
    yield "`ingest`, 100 articles", command(home, "ingest", batch)


def routes(home, data):
    times = defaultdict(list)
    start = time.perf_counter()
    with Server(home) as server:
        yield "`serve`, until healthy", f"{time.perf_counter() - start:.1f} s"
        for n in range(DIALOGUES):
            client = Client(server)

            def say(label, client=client, **fields):
                reply = client.turn(**fields)
                times[f"Turn: {label or reply['action']}"].append(client.seconds[-1])
                return reply

            say(None, text="hello")
            say("TP on a subject", text=TOPICS[n % len(TOPICS)])
            page = client.send("GET", f"/articles?limit=1&offset={n * 11}")["items"][0]
            question = next(iter(say("open", open=page["story_id"])["suggestions"]), "Who said that?")
            for text in ("tell me more", question, "", "lights off", "next", "tell me more", "", "what's the news?"):
                last = say(None, text=text)
            for path in ("/health", "/articles", "/stories", "/feeds", "/policy", f"/sessions/{last['session_id']}"):
                client.send("GET", path)
                times[f"`GET /{path.split('/')[1]}`"].append(client.seconds[-1])
        yield "Server's peak, text only", f"{megabytes(server.process.pid, peak=True):.0f} MB"

        client = Client(server)
        for clip in sorted(data.glob("speech/yes_*.wav"))[:7]:
            reply = client.send("POST", "/turn/audio", clip.read_bytes(), "audio/wav")
            times["`POST /turn/audio`, one word"].append(client.seconds[-1])
        server.http.get(reply["audio_url"]).raise_for_status()
        yield "Server's peak, with speech", f"{megabytes(server.process.pid, peak=True):.0f} MB"
    for name, seconds in sorted(times.items()):
        yield name, f"{median(seconds) * 1e3:.1f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("homes", type=Path, nargs="+")
    args = parser.parse_args()
    table = defaultdict(list)
    for home in args.homes:
        with TemporaryDirectory() as scratch:
            for name, figure in [*routes(home, args.data), *commands(home, args.data, Path(scratch))]:
                table[name].append(figure)
    print(f"| | {' | '.join(home.name for home in args.homes)} |\n{'|---' * (len(args.homes) + 1)}|")
    for name, figures in table.items():
        print(f"| {name} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
