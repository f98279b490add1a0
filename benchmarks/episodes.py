"""How quickly is an episode recorded, and does it sound the same?   python -m benchmarks.episodes [PART...]

Each way records the same script of the sample edition, with the same voices and the same limiter and MP3 encoder, and
with its models loaded. `speed` and `turns` are timed, so they need a quiet machine.
"""

import argparse
import io
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory

import av
import numpy as np
from piper_tts import PiperVoice
from rapidfuzz.distance import Levenshtein

from newsnav import Newsnav, Settings, clock
from newsnav.conversation.memory import Memory
from newsnav.language.pretrained import cached, download
from newsnav.newsroom.listener_news import FeedCounts, ListenerNews
from newsnav.podcast import mp3
from newsnav.podcast.renderer import Renderer
from newsnav.podcast.script import programme_for, script_of
from newsnav.podcast.studio import Studio
from newsnav.selection.narrator import Narrator
from newsnav.speech.models import session, voice_folder
from newsnav.speech.reading import read_aloud
from newsnav.speech.recogniser import Recogniser
from newsnav.speech.voice import Planner, run
from tests.running import Server
from tests.speaking import at_16k
from tests.spectra import bands

ROUNDS = 3


def stock_file(name):
    stem = "/".join(("en", *name.split("-"), name))

    def build(folder):
        for ending in ("onnx", "onnx.json"):
            download("rhasspy/piper-voices", f"{stem}.{ending}", folder)

    return cached(f"benchmark-piper-{name}", build) / f"{stem}.onnx"


def speed(script, settings):
    lines = [line for chapter in script for line in chapter.lines]
    files = [stock_file(name) for name in (settings.voice, settings.quotation_voice)]
    usual = [PiperVoice.load(file) for file in files]
    single = [PiperVoice(session(file, threads=1), voice.config) for file, voice in zip(files, usual, strict=True)]

    def stock(voices, each):
        def say(line):
            sound = np.concatenate([chunk.audio_float_array for chunk in voices[line.quoted].synthesize(line.speech)])
            return np.pad(sound, (0, int(line.pause * mp3.RATE)))

        return mp3.encode(each(say, lines), "", [], 0)

    studios = [Studio(settings.voice, settings.quotation_voice, 1) for _ in range(ROUNDS)]  # each keeps its plans
    with ThreadPoolExecutor(2) as pool:
        ways = {
            "newsnav": lambda: studios.pop().record(script, "", lambda *_: None).mp3,
            "stock Piper": lambda: stock(usual, map),
            "stock Piper, two lines at once": lambda: stock(single, pool.map),
        }
        rates = {name: [] for name in ways}
        for _ in range(ROUNDS):
            for name, way in ways.items():
                wall, cpu = time.perf_counter(), time.process_time()
                seconds = av.open(io.BytesIO(way())).duration / av.time_base
                rates[name].append((seconds / (time.perf_counter() - wall), seconds / (time.process_time() - cpu)))
    medians = {name: np.median(rounds, axis=0) for name, rounds in rates.items()}
    for name, (wall, cpu) in medians.items():
        ratios = "newsnav is {:.2f} times as fast, on {:.2f} times less CPU".format(*medians["newsnav"] / (wall, cpu))
        print(f"{name}: {wall:.0f} times real time, {cpu:.0f} s a CPU second" + f"; {ratios}" * (name != "newsnav"))


def quality(script, settings):
    """Both renderers get the same plans. The MP3 encoder's own distance is given for scale."""
    planner, ours, recogniser = Planner(settings.voice), Renderer(settings.voice), Recogniser(settings.whisper_model)
    theirs = session(voice_folder(settings.voice) / "renderer.onnx")
    lines = [line for chapter in script for line in chapter.lines if len(line.speech) > 40]
    distances, errors = {"newsnav": [], "the MP3 encoder": []}, {"newsnav": 0, "stock Piper": 0}

    def words(speech):
        return re.findall(r"[a-z]+", speech.lower())

    for line in lines:
        plan = planner.plan(line.speech, 1)
        stock, fast = run(theirs, *plan)[0].ravel(), ours.render(plan)
        frames = av.open(io.BytesIO(mp3.encode([stock], "", [], 0))).decode(audio=0)
        encoded = np.concatenate([frame.to_ndarray()[0] for frame in frames])[: len(stock)]
        for name, sound in zip(distances, (fast, encoded * stock.std() / encoded.std()), strict=True):
            distances[name].append(abs(bands(sound) - bands(stock)).mean())
        for name, sound in zip(errors, (fast, stock), strict=True):
            heard = recogniser.hear(at_16k(sound, mp3.RATE), ()).text
            errors[name] += Levenshtein.distance(words(read_aloud(heard)), words(line.speech))
    print(f"{len(lines)} lines, {sum(len(words(line.speech)) for line in lines)} words; words misheard: {errors}")
    print(
        "decibels from stock Piper's spectrum:", {name: round(float(mean(each)), 2) for name, each in distances.items()}
    )


def turns(_, settings):
    def timed():
        time.sleep(0.05)
        start = time.perf_counter()
        server.turn()
        return 1000 * (time.perf_counter() - start)

    with Server(settings.home) as server:
        idle, busy = [timed() for _ in range(60)][20:], []
        start = time.perf_counter()
        job_id = server.http.post("/listeners/ana/episodes", json={"minutes": 10}).json()["job_id"]
        while (job := server.http.get(f"/jobs/{job_id}").json())["state"] in ("queued", "running"):
            busy.append(timed())
        print(f"an episode's job, from the request: {time.perf_counter() - start:.0f} s, {job['result']}")
    for name, times in (("idle", idle), ("while it is made", busy)):
        print(f"{len(times)} turns, {name}: median {median(times):.0f} ms, p95 {quantiles(times, n=20)[-1]:.0f} ms")


def main():
    parts = {part.__name__: part for part in (speed, turns, quality)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "turns"], help=", ".join(parts))
    parser.add_argument("--minutes", type=float, default=3)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        settings = Settings(home=Path(folder) / "home")
        with Newsnav(settings) as product:
            listener = ListenerNews(product.news, Memory(), clock.now(), (), FeedCounts(0, 0))
            script = script_of(programme_for(listener, Narrator.load(), options.minutes, clock.now()))
        for name in options.parts:
            parts[name](script, settings)


if __name__ == "__main__":
    main()
