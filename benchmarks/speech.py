"""How soon does a reply start, and how well is the listener heard?   python -m benchmarks.speech DATA_FOLDER [PART...]

The stock chain is faster-whisper on the same model in int8, newsnav's turn, then Piper on the whole first sentence.
Both waits for the end of speech are counted in audio time; the stock chain's is newsnav's usual one, fixed.
DATA_FOLDER holds `speech`, `news/newsqa` and `utterances`. Only `speed` is timed.
"""

import argparse
import asyncio
import json
import re
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import numpy as np
from joblib import cpu_count
from piper_tts import PiperVoice
from rapidfuzz.distance import Levenshtein

from benchmarks.measuring import Client, megabytes, rows
from benchmarks.stock import stock
from benchmarks.voices import VOICES, spoken
from newsnav.language.pretrained import cached, download
from newsnav.paths import MODELS
from newsnav.service.app import Newsnav
from newsnav.settings import Settings
from newsnav.speech.activity import FRAME, FRAME_SECONDS
from newsnav.speech.completeness import Completeness
from newsnav.speech.names import names_in
from newsnav.speech.recogniser import Recogniser
from newsnav.speech.records import Transcript
from newsnav.speech.sound import RATE, decode, to_pcm
from newsnav.speech.utterances import Utterances
from tests.running import Server
from tests.speaking import encoded, quiet

ARTICLES, TIMED, ASKED = 40, 30, 90
COMMANDS = ["Tell me more.", "Next.", "Go on.", "Next story.", "What's new?", "Keep going.", "Skip this one."]
BEST_STOCK = "faster-whisper, English and VAD"
ENGLISH = {"language": "en", "vad_filter": True}
STOCK = {BEST_STOCK: ENGLISH, "the same, greedy": ENGLISH | {"beam_size": 1, "without_timestamps": True}}


def stock_voice():
    stem = "en/en_US/ljspeech/medium/en_US-ljspeech-medium"

    def build(folder):
        for ending in ("onnx", "onnx.json"):
            download("rhasspy/piper-voices", f"{stem}.{ending}", folder)

    return PiperVoice.load(cached("benchmark-piper", build) / f"{stem}.onnx")


def words(text):
    return re.findall(r"[a-z0-9]+", re.sub("['’]", "", text.lower()))


def word_error_rate(pairs):
    return sum(Levenshtein.distance(words(a), words(b)) for a, b in pairs) / sum(len(words(a)) for a, _ in pairs)


def newsroom(data, home, articles=ARTICLES):
    """Fills `home`, and gives (article's URL, question) from one article after another."""
    articles = rows(data / "news/newsqa/articles.jsonl")[:articles]
    urls = {article["id"]: f"https://news.example/{article['id']}" for article in articles}
    file = home.with_name("articles.jsonl")
    file.write_text("".join(json.dumps({"url": urls[a["id"]], "text": a["text"]}) + "\n" for a in articles))
    with Newsnav(Settings(home=home)) as product:
        product.ingest(file)
    questions = [row for row in rows(data / "news/newsqa/questions.jsonl") if row["article"] in urls]
    questions.sort(key=lambda row: int(row["id"].partition("#")[2]))
    return [(urls[row["article"]], row["question"]) for row in questions]


def speed(data, home, whisper):
    questions, piper = newsroom(data, home), stock_voice()

    def ours(client, samples, session):
        body = encoded(samples)
        start = time.perf_counter()
        reply = client.send("POST", f"/turn/audio?session_id={session}", body, "audio/wav")
        if reply["text"]:
            client.link.request("GET", reply["audio_url"])
            client.link.getresponse().read(4096)
        return time.perf_counter() - start, reply["heard"], reply["text"]

    def theirs(client, samples, session, **options):
        start = time.perf_counter()
        heard = whisper(samples, **options)
        reply = client.send("POST", "/turn", json.dumps({"session_id": session, "text": heard}).encode())
        next(iter(piper.synthesize(reply["text"])), None)
        return time.perf_counter() - start, heard, reply["text"]

    chains = {"newsnav": (ours, {})} | {name: (theirs, options) for name, options in STOCK.items()}
    said = [("warm-up", *questions[-1])]
    for n, (url, question) in enumerate(questions[:TIMED]):
        said += [("commands", url, COMMANDS[n % len(COMMANDS)]), ("questions", url, question)]
    seconds, totals, transcripts, recogniser = (
        defaultdict(list),
        defaultdict(list),
        defaultdict(list),
        Recogniser("base"),
    )
    with Server(home) as server:
        for n, (kind, url, text) in enumerate(said):
            samples = spoken(text, VOICES[n // 2 % 2])
            early, fixed = waits(samples, recogniser)
            for name, (chain, options) in chains.items():  # ours first, so that any cache of the turn's helps the stock
                client = Client(server)
                took, heard, reply = chain(client, samples, server.turn(open=url)["session_id"], **options)
                client.link.close()
                time.sleep(0.2)
                transcripts[name].append((text, heard))
                if reply:
                    seconds[name, kind].append(took)
                    totals[name, kind].append(took + (early if name == "newsnav" else fixed))

        for title, times in (("end of speech", totals), ("end of the wait", seconds)):
            print(f"\n| From the {title} to sound | {TIMED} commands | {TIMED} questions | Word error rate |")
            print("|---|---|---|---|")
            for name in chains:
                pairs = [
                    (median(times[name, kind]), median(times["newsnav", kind])) for kind in ("commands", "questions")
                ]
                cells = " | ".join(f"{took * 1e3:.0f} ms ({took / least:.1f}×)" for took, least in pairs)
                print(f"| {name} | {cells} | {word_error_rate(transcripts[name]):.3f} |")
        print(f"\nThe server's peak memory: {megabytes(server.process.pid, peak=True):.0f} MB")


def cut_at_end(samples):
    """Speech ends where it last comes within 30 dB of its loudest 10 ms. The product's own detector is not asked."""
    levels = samples[: len(samples) // 160 * 160].reshape(-1, 160).std(axis=1)
    end = (np.flatnonzero(levels > max(levels.max() / 31.6, 3 * np.quantile(levels, 0.1)))[-1] + 1) * 160
    return samples[:end], samples[end:]


def waits(samples, recogniser):
    """Seconds of audio from the end of speech to the end of the utterance: newsnav's, and with a fixed wait."""
    pcm, speech = to_pcm(np.r_[samples, quiet(2)]), len(cut_at_end(samples)[0]) / RATE

    async def wait(hear):
        utterances, ended = Utterances(lambda sound: asyncio.to_thread(hear, sound), Completeness(MODELS)), 0
        for n in range(len(pcm) // (2 * FRAME)):
            async for _ in utterances.feed(pcm[2 * FRAME * n :][: 2 * FRAME], None):
                ended = (n + 1) * FRAME_SECONDS
        return ended - speech

    return asyncio.run(wait(recogniser.hear)), asyncio.run(
        wait(lambda _: Transcript(""))
    )  # no words, so the usual wait


def accuracy(data, home, whisper):
    clips = [
        (row["text"], decode((data / "speech" / row["file"]).read_bytes()))
        for row in rows(data / "speech/transcripts.jsonl")
    ]
    questions, recogniser = newsroom(data, home)[:ASKED], Recogniser("base")
    with Newsnav(Settings(home=home)) as product:
        news = product.news
        names = {url: names_in(news, url and news.find(url).id) for url in (None, *(url for url, _ in questions))}
    asked = [(text, spoken(text, VOICES[n % 2]), url) for n, (url, text) in enumerate(questions)]
    systems = {
        "newsnav": lambda samples, url=None: recogniser.hear(samples, names[url]).text,
        "newsnav, told no names": lambda samples, url=None: recogniser.hear(samples).text,
        BEST_STOCK: lambda samples, url=None: whisper(samples, **STOCK[BEST_STOCK]),
    }

    print("| | Yes, no, stop | Noise as nothing | Read sentences, WER | News questions, WER |\n|---|---|---|---|---|")
    for name, hear in systems.items():
        by_length = defaultdict(list)
        for text, samples in clips:
            by_length[min(len(words(text)), 2)].append((text, hear(samples)))
        right = [mean(words(a) == words(b) for a, b in by_length[length]) for length in (1, 0)]
        errors = map(word_error_rate, (by_length[2], [(text, hear(samples, url)) for text, samples, url in asked]))
        print(f"| {name} | {' | '.join(f'{figure:.3f}' for figure in (*right, *errors))} |", flush=True)


PARTS = {"speed": speed, "accuracy": accuracy}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"of {', '.join(PARTS)}; all by default")
    args = parser.parse_args()
    with stock("whisper", cpu_count()) as whisper:
        for part in args.parts or PARTS:
            with TemporaryDirectory() as scratch:
                PARTS[part](args.data, Path(scratch) / "home", whisper)


if __name__ == "__main__":
    main()
