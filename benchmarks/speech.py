"""How soon does a reply start, and how well is the listener heard?   python -m benchmarks.speech DATA_FOLDER [PART...]

The stock chain is faster-whisper on the same model in int8, newsnav's turn, then Piper on the whole first sentence.
DATA_FOLDER holds `speech`, `news/newsqa` and `utterances`. Only `speed` is timed.
"""

import argparse
import json
import re
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import numpy as np
from faster_whisper import WhisperModel
from piper import PiperVoice
from rapidfuzz.distance import Levenshtein
from websockets.sync.client import connect

from benchmarks.load import Client
from benchmarks.measuring import megabytes, rows
from benchmarks.voices import VOICES, spoken
from newsnav.language.pretrained import cached, download
from newsnav.service.app import Newsnav
from newsnav.settings import Settings
from newsnav.speech.activity import FRAME_SECONDS
from newsnav.speech.microphone import END, Microphone
from newsnav.speech.names import names_in
from newsnav.speech.recogniser import Recogniser
from newsnav.speech.sound import RATE, decode, to_pcm
from tests.running import Server
from tests.speaking import encoded, quiet

ARTICLES, TIMED, TIMED_LIVE, ASKED = 40, 14, 4, 90
COMMANDS = ["Tell me more.", "Next.", "Go on.", "Next story.", "What's new?", "Keep going.", "Skip this one."]
BEST_STOCK = "faster-whisper, English and VAD"
STOCK = {"faster-whisper, defaults": {}, BEST_STOCK: {"language": "en", "vad_filter": True}}


def stock_whisper():
    def build(folder):
        from ctranslate2.converters import TransformersConverter

        converter = TransformersConverter("openai/whisper-base", copy_files=["tokenizer.json"])
        converter.convert(str(folder), quantization="int8", force=True)

    model = WhisperModel(str(cached("benchmark-whisper-base", build)), compute_type="int8")
    return lambda samples, **options: "".join(segment.text for segment in model.transcribe(samples, **options)[0])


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


def newsroom(data, home):
    """Fills `home`, and gives (article's URL, question) from one article after another."""
    articles = rows(data / "news/newsqa/articles.jsonl")[:ARTICLES]
    urls = {article["id"]: f"https://news.example/{article['id']}" for article in articles}
    file = home.with_name("articles.jsonl")
    file.write_text("".join(json.dumps({"url": urls[a["id"]], "text": a["text"]}) + "\n" for a in articles))
    with Newsnav(Settings(home=home)) as product:
        product.ingest(file)
    questions = [row for row in rows(data / "news/newsqa/questions.jsonl") if row["article"] in urls]
    questions.sort(key=lambda row: int(row["id"].partition("#")[2]))
    return [(urls[row["article"]], row["question"]) for row in questions]


def speed(data, home):
    questions = newsroom(data, home)
    whisper, piper = stock_whisper(), stock_voice()

    def ours(client, samples, session):
        body = encoded(samples)
        start = time.perf_counter()
        reply = client.send("POST", f"/turn/audio?session_id={session}", body, "audio/wav")
        if reply["text"]:
            client.link.request("GET", reply["audio_url"])
            client.link.getresponse().read(4096)
        return time.perf_counter() - start, reply["heard"], reply["text"]

    def stock(client, samples, session, **options):
        start = time.perf_counter()
        heard = whisper(samples, **options)
        reply = client.send("POST", "/turn", json.dumps({"session_id": session, "text": heard}).encode())
        next(iter(piper.synthesize(reply["text"])), None)
        return time.perf_counter() - start, heard, reply["text"]

    chains = {"newsnav": (ours, {})} | {name: (stock, options) for name, options in STOCK.items()}
    said = [("warm-up", *questions[-1])]
    for n, (url, question) in enumerate(questions[:TIMED]):
        said += [("commands", url, COMMANDS[n % len(COMMANDS)]), ("questions", url, question)]
    seconds, transcripts = defaultdict(list), defaultdict(list)
    with Server(home) as server:
        for n, (kind, url, text) in enumerate(said):
            samples = spoken(text, VOICES[n // 2 % 2])
            for name, (chain, options) in chains.items():  # ours first, so that any cache of the turn's helps the stock
                client = Client(server)
                took, heard, reply = chain(client, samples, server.turn(open=url)["session_id"], **options)
                client.link.close()
                time.sleep(0.2)
                transcripts[name].append((text, heard))
                seconds[name, kind] += [took] if reply else []

        print("| Median to first sound | Commands | Questions | Word error rate |\n|---|---|---|---|")
        for name in chains:
            cells = []
            for kind in ("commands", "questions"):
                took = median(seconds[name, kind])
                cells.append(f"{took * 1e3:.0f} ms ({took / median(seconds['newsnav', kind]):.1f}×)")
            print(f"| {name} | {' | '.join(cells)} | {word_error_rate(transcripts[name]):.3f} |")

        print(f"\nLive, after the end-of-speech wait of {END * FRAME_SECONDS * 1e3:.0f} ms:")
        later = questions[TIMED : TIMED + TIMED_LIVE]
        for kind, texts in (("commands", COMMANDS), ("questions", [question for _, question in later])):
            waits = [live(server, url, spoken(text, VOICES[1])) for (url, _), text in zip(later, texts, strict=False)]
            print(f"{kind}: {median(waits) * 1e3:.0f} ms")
        print(f"The server's peak memory: {megabytes(server.process.pid, peak=True):.0f} MB")


def live(server, url, samples):
    """Seconds from the frame that ends the utterance to the reply's first sound. The microphone runs in real time."""
    microphone, pcm, frames = Microphone(), to_pcm(np.r_[quiet(0.3), samples, quiet(2)]), []
    for at in range(0, len(pcm), 1024):
        frames.append(pcm[at : at + 1024])
        if any(event.kind == "ended" for event in microphone.feed(frames[-1], None)):
            break
    with connect(f"ws://127.0.0.1:{server.port}/live?wait=600", proxy=None, max_queue=None) as socket:

        def until(kind):
            while not (isinstance(message := socket.recv(60), str) and json.loads(message)["type"] == kind):
                pass

        socket.send(json.dumps({"type": "turn", "open": url}))
        until("sound")
        time.sleep(1)
        socket.send(json.dumps({"type": "position", "turn": 1, "seconds": 600}))  # as if it had played
        until("spoken")
        socket.send(json.dumps({"type": "finished", "turn": 1}))
        start = time.perf_counter()
        for n, frame in enumerate(frames):
            time.sleep(max(start + n * len(frame) / 2 / RATE - time.perf_counter(), 0))
            socket.send(frame)
        start = time.perf_counter()
        until("sound")
        socket.recv(60)
        return time.perf_counter() - start


def accuracy(data, home):
    clips = [
        (row["text"], decode((data / "speech" / row["file"]).read_bytes()))
        for row in rows(data / "speech/transcripts.jsonl")
    ]
    questions, recogniser, whisper = newsroom(data, home)[:ASKED], Recogniser("base"), stock_whisper()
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
    for part in args.parts or PARTS:
        with TemporaryDirectory() as scratch:
            PARTS[part](args.data, Path(scratch) / "home")


if __name__ == "__main__":
    main()
