"""From the end of speech to sound, over the live socket.   python -m benchmarks.end_of_speech DATA_FOLDER

DATA_FOLDER holds `speech`, `news/newsqa` and `utterances`. The questions are not in the training data.
Where an utterance ends does not depend on the machine's speed, so only the delays need a quiet one.
"""

import argparse
import json
import time
import uuid
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

import numpy as np
from websockets.sync.client import connect

from benchmarks.measuring import rows
from benchmarks.speech import COMMANDS, cut_at_end, newsroom, words
from benchmarks.voices import VOICES, spoken
from newsnav.speech.activity import FRAME, FRAME_SECONDS
from newsnav.speech.sound import decode, to_pcm
from tests.running import Server
from tests.speaking import quiet

RECORDED, SYNTHETIC, QUESTIONS, PAUSED = 15, 21, 36, 30
PAUSES = (0.25, 0.9)  # seconds, at any gap between two words
LONGEST_QUESTION = 9  # words
IN_REAL_TIME = 8  # frames before the end of speech; what comes earlier is sent at once, to keep the run short


class Clip(NamedTuple):
    kind: str
    text: str
    samples: np.ndarray  # up to the end of speech
    after: np.ndarray  # the rest of a recording
    url: str


class Result(NamedTuple):
    seconds: float | None  # to the first sound, if the reply has any
    heard: list[str]  # by each turn that was taken
    turns: int  # that the session has kept
    cut_short: bool  # it became two turns, or a part that came after the last turn was lost


def clips(data, questions):
    dice = Random(0)
    questions = [(url, text) for url, text in questions if 2 < len(text.split()) <= LONGEST_QUESTION]
    urls = [url for url, _ in questions]
    recorded = [row for row in rows(data / "speech/transcripts.jsonl") if len(words(row["text"])) == 1]
    for row in dice.sample(recorded, RECORDED):
        samples = decode((data / "speech" / row["file"]).read_bytes())
        yield Clip("commands", row["text"], *cut_at_end(samples), dice.choice(urls))
    written = [row["text"] for row in rows(data / "utterances/written.jsonl")]
    for n, text in enumerate([*COMMANDS, *dice.sample(written, SYNTHETIC - len(COMMANDS))]):
        yield Clip("commands", text, *cut_at_end(spoken(text, VOICES[n % 2])), dice.choice(urls))
    for n, (url, text) in enumerate(questions[:QUESTIONS]):
        yield Clip("questions", text, *cut_at_end(spoken(text, VOICES[n % 2])), url)
    for n, (url, text) in enumerate(questions[QUESTIONS : QUESTIONS + PAUSED]):
        parts = text.rstrip("? ").split()
        gap = dice.randrange(1, len(parts))
        first, second = (spoken(part, VOICES[n % 2]) for part in (f"{' '.join(parts[:gap])},", " ".join(parts[gap:])))
        samples = np.r_[cut_at_end(first)[0], quiet(dice.uniform(*PAUSES)), second]
        yield Clip("questions with a pause", text, *cut_at_end(samples), url)


class Listener:
    """A client that notes when each message comes."""

    def __init__(self, socket):
        self.socket, self.messages = socket, []
        Thread(target=self._receive, daemon=True).start()

    def _receive(self):
        for message in self.socket:
            self.messages.append((time.perf_counter(), json.loads(message) if isinstance(message, str) else {}))

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def of(self, kind):
        return [message for _, message in self.messages if message.get("type") == kind]

    def wait(self, condition):
        deadline = time.monotonic() + 300
        while not condition():
            assert time.monotonic() < deadline, self.messages[-3:]
            time.sleep(0.005)

    def catch_up(self):
        """The server answers a bad message once it has dealt with all before it."""
        errors = len(self.of("error"))
        self.send("nonsense")
        self.wait(lambda: len(self.of("error")) > errors)

    def first_sound(self):
        """The time of the last reply's first sound, if it has come."""
        kinds = [message.get("type") for _, message in self.messages]
        last = max((n for n, kind in enumerate(kinds) if kind in ("reply", "overheard")), default=len(kinds))
        started = kinds.index("sound", last) if "sound" in kinds[last:] else len(kinds)
        return next((at for at, message in self.messages[started:] if not message), None)


def say(server, clip):
    """The story is opened over HTTP, so no reply is playing and none has been prepared."""
    name = uuid.uuid4().hex
    session = server.turn(open=clip.url, listener=name)["session_id"]
    address = f"ws://127.0.0.1:{server.port}/live?wait=600&session_id={session}&listener={name}"
    with connect(address, proxy=None, max_queue=None) as socket:
        listener = Listener(socket)
        lead = quiet(1)[: 6 * FRAME + -len(clip.samples) % FRAME]
        pcm = to_pcm(np.r_[lead, clip.samples, clip.after, quiet(2)])
        frames = [pcm[at : at + 2 * FRAME] for at in range(0, len(pcm), 2 * FRAME)]
        end = (len(lead) + len(clip.samples)) // FRAME
        for frame in frames[: end - IN_REAL_TIME]:
            socket.send(frame)
        listener.catch_up()
        ended_at = time.perf_counter() + IN_REAL_TIME * FRAME_SECONDS
        for n, frame in enumerate(frames[end - IN_REAL_TIME :], 1 - IN_REAL_TIME):
            time.sleep(max(ended_at + n * FRAME_SECONDS - time.perf_counter(), 0))
            socket.send(frame)
            states = [(at, message["on"]) for at, message in listener.messages if message.get("type") == "hearing"]
            if n > 0 and states and not states[-1][1] and states[-1][0] > ended_at + IN_REAL_TIME * FRAME_SECONDS / 2:
                break
        listener.catch_up()
        turns = [message for _, message in listener.messages if message.get("type") in ("reply", "overheard")]
        if speaks := turns and turns[-1]["text"]:
            listener.wait(listener.first_sound)
        seconds = listener.first_sound() - ended_at if speaks else None
        kept = turns[-1]["turn"] - 1 if turns else 0
        steps = [message for _, message in listener.messages if message.get("on") or message in turns]
        return Result(seconds, [turn["heard"] for turn in turns], kept, kept > 1 or bool(kept and steps[-1].get("on")))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--verbose", action="store_true", help="show each clip")
    args = parser.parse_args()
    results = defaultdict(list)
    with TemporaryDirectory() as scratch:
        home = Path(scratch) / "home"
        said = list(clips(args.data, newsroom(args.data, home, articles=15)))
        with Server(home) as server:
            say(server, said[-1]._replace(samples=spoken("What happened there?", VOICES[0])))  # loads the models
            for clip in said:
                results[clip.kind].append(result := say(server, clip))
                if args.verbose:
                    print(clip.text, result, flush=True)
    results["all"] = [each for kind in results.values() for each in kind]
    print("| | Clips | Median to sound | 9 in 10 within | Answered early, then taken back | Cut short |")
    print("|---|---|---|---|---|---|")
    for kind, group in results.items():
        delays = [result.seconds * 1e3 for result in group if result.seconds is not None]
        taken_back = sum(len(result.heard) > result.turns for result in group)
        times = f"{median(delays):.0f} ms | {np.quantile(delays, 0.9):.0f} ms"
        print(f"| {kind} | {len(group)} | {times} | {taken_back} | {sum(result.cut_short for result in group)} |")


if __name__ == "__main__":
    main()
