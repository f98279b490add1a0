"""Makes `0.1.0.tar.xz`: a small home and its backup, as release 0.1.0 stores them. All of its news is invented.

Run it from a checkout of that release: `PYTHONPATH=. python PATH/make_home.py PATH/0.1.0.tar.xz`.
"""

import json
import shutil
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from newsnav.understanding.corpus import read_utterances
from newsnav.understanding.training import train
from safetensors.numpy import load_file, save_file

from newsnav import clock
from newsnav.paths import DATA, MODELS
from tests.ingest.publisher import BODY, Publisher, item, rss
from tests.running import Server, run

SETTINGS = {"only_hosts": "127.0.0.1", "allow_private_hosts": "127.0.0.1", "refresh_schedule": "off"}
LIGHTHOUSE = (
    "Edda Marsh, the last keeper of the Norvik lighthouse, retired on Friday after forty years. "
    "She climbed its 212 steps twice a day. The lamp will now be run from the harbour office."
)
FEED = rss(
    item(link="https://norvikpost.example/bridge", text=" ".join(BODY), guid="bridge"),
    item("Lighthouse keeper retires after forty years", "https://norvikpost.example/keeper", LIGHTHOUSE, "keeper"),
)


def command(home, *arguments):
    done = run(home, *arguments, **SETTINGS)
    assert done.returncode == 0, done.stderr
    return done.stdout


def add_news(home, folder):
    lines = (DATA / "sample.jsonl").read_text(encoding="utf-8").splitlines()
    articles = [json.loads(lines[n]) | {"url": f"https://valley.example/{n}"} for n in (0, 1, 10, 16, 17, 20, 29)]
    (file := folder / "articles.jsonl").write_text("\n".join(map(json.dumps, articles)), encoding="utf-8")
    command(home, "ingest", file)
    site = Publisher()
    command(home, "feeds", "add", site.serve("/feed", FEED, etag='"1"'), "--category", "local")
    command(home, "refresh")
    site.close()


def talk(server, listener, *texts, **last):
    turns = [server.turn(listener=listener, text=texts[0])]
    turns += [server.turn(session_id=turns[0]["session_id"], text=text, request_id=text) for text in texts[1:]]
    return [*turns, server.turn(session_id=turns[0]["session_id"], **last)] if last else turns


def use(server):
    """What the server then says of all that it holds."""
    ana = ["anything on the ship's bell?", "save this for later", "anything on the lighthouse?", "follow this story"]
    sessions = {
        "mid-story": talk(server, "ana", *ana, "mute business", "slower", "anything on Alder Vale?", "tell me more"),
        "offer": talk(server, "bo", "anything on otters?", "How many cubs were filmed?"),
        "confirmation": talk(server, "cy", "what's new?", text="anything on the stolen painting?", confidence=0.3),
        "ended": talk(server, "default", "what's new?", "next", "goodbye"),
    }
    chat = [{"role": "user", "content": "anything on otters?"}]
    completion = server.http.post("/v1/chat/completions", json={"model": "newsnav:di", "messages": chat}).json()
    job_id = server.http.post("/policy/retrain", json={"rewards": {"QA+focus": {"QA": 41}}}).json()["job_id"]
    assert server.finished(job_id)["result"]["adopted"]
    routes = ["/articles", "/feeds", "/policy", f"/jobs/{job_id}", "/listeners/ana/preferences"]
    routes += [f"/listeners/{name}" for name in ("ana", "bo", "cy", "di", "default")]
    return {
        "made": clock.now().isoformat(),
        "feed": FEED.decode(),
        "sessions": sessions,
        "chat": [*chat, completion["choices"][0]["message"]],
        "job_id": job_id,
        "routes": {route: server.http.get(route).raise_for_status().json() for route in routes},
    }


def retrain(models):
    """To stay small, the taggers learn from few utterances, and the strategy's weights are rounded."""
    utterances = read_utterances()
    train(models / "taggers", utterances[::8], folds=2)
    (models / "ranker").mkdir()
    shutil.copy(MODELS / "ranker.json", models / "ranker")
    (models / "strategy").mkdir()
    weights = load_file(MODELS / "strategy.safetensors")
    rounded = {name: (np.round(array * 64) / 64).astype(array.dtype) for name, array in weights.items()}
    save_file(rounded, models / "strategy/strategy.safetensors")


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        add_news(home := folder / "home", folder)
        with Server(home, **SETTINGS) as server:
            expected = use(server)
        expected["tokens"] = command(home, "tokens")
        command(home, "backup", folder / "backup.db")
        retrain(folder / "models")
        (folder / "expected.json").write_text(json.dumps(expected, indent=1), encoding="utf-8")
        with tarfile.open(sys.argv[1], "w:xz") as archive:
            for name in ("expected.json", "home", "backup.db", "models"):
                archive.add(folder / name, name, filter=anonymous)
