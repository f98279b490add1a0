"""Every kind of request, through HTTP, the socket and the terminal: `python -m benchmarks.turns HOME...`.

Each home is used in place. Before each timed request the listener asks for the next story, so that it is about an
article that no cache holds yet. The time is to the reply's text, and sound is not counted.
"""

import argparse
import json
import select
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median
from uuid import uuid4

from websockets.sync.client import connect

from benchmarks.measuring import Client
from tests.running import COMMAND, Server, environment

SUBJECTS = ["China", "the police", "Florida", "schools", "the Supreme Court", "Russia", "the election"]
NAMES = ["Fauci", "Pelosi", "Biden", "Cuomo", "Barr", "McConnell", "Putin"]
REQUESTS = {
    "Next": "next story",
    "Silence": "",
    "More": "tell me more",
    "A topic": "anything on {subject}?",
    "A question": "what did {name} say about it?",
    "The gist": "give me the gist",
    "The whole article": "read the whole article",
    "Other outlets": "what do the other outlets say?",
    "One outlet": "read me the Reuters version",
    "What came before": "what happened before this?",
    "Why it matters": "why does it matter?",
    "What happens next": "what happens next?",
    "Who is": "who is {name}?",
    "A word": "what does subpoena mean?",
    "A story by name": "go back to the story about {subject}",
    "A catch-up": "catch me up on {subject}",
    "The week": "summarise the week",
    "The top three": "the top three stories",
    "What I missed": "what did I miss?",
    "Two minutes": "give me two minutes",
    "The topics": "what topics are there?",
    "A mute": "mute {name}",
    "Undo": "undo",
}


@contextmanager
def over_http(server, home):
    yield Client(server).say


@contextmanager
def over_the_socket(server, home):
    with connect(f"ws://127.0.0.1:{server.port}/live?listener={uuid4().hex}&wait=600", proxy=None) as socket:

        def say(text):
            socket.send(json.dumps({"type": "turn", "text": text}))
            while isinstance(message := socket.recv(60), bytes) or json.loads(message)["type"] != "reply":
                pass

        yield say


@contextmanager
def in_the_terminal(server, home):
    command, pipes = [*COMMAND, "chat", "--listener", uuid4().hex], dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment(home), bufsize=0, **pipes) as chat:

        def say(text):
            while select.select([chat.stdout], [], [], 0)[0]:
                chat.stdout.read(2**16)
            chat.stdin.write(f"{text}\n".encode())
            chat.stdout.read(1)

        chat.stdout.read(1)
        yield say


WAYS = {"HTTP": over_http, "socket": over_the_socket, "terminal": in_the_terminal}


def timed(say, rounds, settle):
    """`settle` is the seconds that are left for the rest of the last reply to be sent."""
    times, subjects, names = defaultdict(list), cycle(SUBJECTS), cycle(NAMES)
    for _ in range(rounds):
        for kind, line in REQUESTS.items():
            if kind != "Undo":
                time.sleep(settle)
                say("any other news?")
            time.sleep(settle)
            start = time.perf_counter()
            say(line.format(subject=next(subjects), name=next(names)))
            times[kind].append(1e3 * (time.perf_counter() - start))
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("homes", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    args = parser.parse_args()
    columns = {}
    for home in args.homes:
        with Server(home) as server:
            for way in args.ways:
                with WAYS[way](server, home) as say:
                    columns[f"{home.name}, {way}"] = timed(say, args.rounds, 0 if way == "HTTP" else 0.03)
    print(f"| Median (slowest) ms | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for kind in REQUESTS:
        figures = (f"{median(times[kind]):.0f} ({max(times[kind]):.0f})" for times in columns.values())
        print(f"| {kind} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
