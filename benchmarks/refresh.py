"""A whole refresh beside a plain loop of the stock libraries: `python -m benchmarks.refresh DATA_FOLDER`.

Ours is timed as a command, from its start to its exit. The stock loop is timed once its models are loaded, on the
first few of the same feeds; it keeps no frames, stories or search index.
With `--growth HOME`, it times instead the adding of 100 articles to a small and to a large copy of that home.
"""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import newsstand
from benchmarks.measuring import rows
from benchmarks.scaling import resize
from benchmarks.stock import stock
from newsnav.ingest.opml import Outline, write_opml
from newsnav.language.pretrained import spacy_model


def start(home, *arguments):
    settings = {"HOME": str(home), "ONLY_HOSTS": "127.0.0.1", "ALLOW_PRIVATE_HOSTS": "127.0.0.1", "DATABASE_URL": ""}
    env = os.environ | {f"NEWSNAV_{name}": value for name, value in settings.items()}
    return subprocess.Popen([sys.executable, "-m", "newsnav", *map(str, arguments)], env=env, stdout=subprocess.PIPE)


def timed(home, *arguments, meanwhile=lambda: None):
    """The seconds that a command takes, and what it prints."""
    started = time.perf_counter()
    with start(home, *arguments) as process:
        meanwhile()
        printed = process.communicate()[0]
    if process.returncode:
        sys.exit(f"newsnav {arguments[0]} failed")
    return time.perf_counter() - started, printed


def subscribe(home, sites):
    (opml := home.with_suffix(".opml")).write_text(write_opml(Outline(site.feed, None, None) for site in sites))
    timed(home, "feeds", "import", opml)


def seconds_until_stored(home, counts):
    """When the database first held each of these numbers of headlines."""
    started, moments = time.perf_counter(), []
    with closing(sqlite3.connect(home / "newsnav.db")) as database:
        for count in counts:
            while database.execute("SELECT count(*) FROM articles").fetchone()[0] < count:
                if time.perf_counter() - started > 120:
                    sys.exit("The headlines did not come")
                time.sleep(0.05)
            moments.append(time.perf_counter() - started)
    return moments


def speed(arguments, folder):
    chosen = newsstand.articles(arguments.data)[: arguments.articles]
    sites, home, moments = newsstand.open_sites(arguments.data, chosen), folder / "home", []
    for site in sites:
        site.delay = arguments.delay
    subscribe(home, sites)
    watch = lambda: moments.extend(seconds_until_stored(home, (1, len(chosen))))  # noqa: E731
    first, printed = timed(home, "refresh", "--json", meanwhile=watch)
    again = min(timed(home, "refresh")[0] for _ in range(3))
    report = json.loads(printed)
    with closing(sqlite3.connect(home / "newsnav.db")) as database:
        words = sum(len(text.split()) for (text,) in database.execute("SELECT text FROM articles"))
    print(f"newsnav: {report['added']} articles, {report['pages']} from pages, {words} words, {first:.1f} s")
    print(f"  first headline stored after {moments[0]:.1f} s, the last after {moments[1]:.1f} s")
    print(f"  with nothing new {again:.2f} s, {again / first:.1%} of the first")
    if arguments.stock:
        with stock("refresh", str(spacy_model())) as loop:
            count, stock_words, seconds = loop([site.feed for site in sites[: arguments.stock]])
        ours, theirs = report["added"] / first, count / seconds
        print(f"stock loop: {count} articles, {stock_words} words, {seconds:.1f} s")
        print(f"articles a second: {ours:.1f} against {theirs:.1f}, {ours / theirs:.2f} times")
        print(f"words a second: {words / first / (stock_words / seconds):.2f} times")


def growth(arguments, folder):
    """The 100 are NewsQA articles, which have no titles of their own."""
    newsqa = rows(arguments.data / "news/newsqa/articles.jsonl")[:100]
    titled = [article | {"title": " ".join(article["text"].split()[:12])} for article in newsqa]
    sites, seconds = newsstand.open_sites(arguments.data, titled), []
    for size in (300, 3851):
        resize(arguments.growth, home := folder / f"home-{size}", size)
        subscribe(home, sites)
        seconds.append(timed(home, "refresh")[0])
        print(f"adding 100 articles to {size}: {seconds[-1]:.1f} s")
    print(f"{seconds[1] / seconds[0]:.2f} times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, default=480)
    parser.add_argument("--stock", type=int, default=2, help="how many of the feeds the stock loop reads")
    parser.add_argument("--delay", type=float, default=0, help="seconds that a site takes to answer")
    parser.add_argument("--growth", type=Path, metavar="HOME", help="a home of some thousand articles, with no feeds")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        (growth if given.growth else speed)(given, Path(scratch))
