"""A question through POST /turn, beside the peer. They take turns, article by article."""

import json
import shutil
import time
from collections import defaultdict

import numpy as np

from benchmarks.answers.peer import sentence_found
from benchmarks.measuring import megabytes, rows
from benchmarks.stock import stock
from newsnav.language.splitter import split
from newsnav.training.corpus import indexed
from tests.running import Server, run


def report(articles, data, folder, questions):
    asked = [article for article in articles if article.set == "newsqa"]
    timed = asked[: np.searchsorted(np.cumsum([len(article.questions) for article in asked]), questions) + 1]
    _ingest_background(data, folder / "large")
    sizes = {"small": asked, "large": timed}
    names = {}
    for home in sizes:
        with indexed(sizes[home], folder / home) as news:
            names[home] = f"newsnav, {len(news.articles):,} articles"
    seconds, right = defaultdict(list), defaultdict(list)
    with stock("reader") as peer, _serve(folder / "small") as small, _serve(folder / "large") as large:
        for article in timed:
            sentences = [piece.text for piece in split(article.text)]
            runs = {
                "the peer": (_timed(sentence_found, peer, article, each, sentences) for each in article.questions),
                names["small"]: _ask(small, article),
                names["large"]: _ask(large, article),
            }
            for name, results in runs.items():
                time.sleep(0.2)  # PyTorch's threads spin for a while after their work
                for each, (took, quote) in zip(article.questions, results, strict=True):
                    seconds[name].append(took)
                    right[name].append(article.answers(each, quote))
        memory = megabytes(large.process.pid, peak=True)
    print(f"\n{len(seconds['the peer'])} NewsQA questions")
    for name, took in seconds.items():
        median, ninth = np.percentile(took, [50, 90]) * 1e3
        ratio = np.median(seconds["the peer"]) / np.median(took)
        print(
            f"  {name}: median {median:.0f} ms ({ratio:.1f} times as fast), mean {np.mean(took) * 1e3:.0f} ms,", end=""
        )
        print(f" 90th percentile {ninth:.0f} ms, right {np.mean(right[name]):.3f}")
    print(f"  The larger server's peak memory: {memory:.0f} MB")


def _ingest_background(data, home):
    if not home.exists():
        home.mkdir(parents=True)
        articles = [article for name in ("bbc", "allsides") for article in rows(data / name / "articles.jsonl")]
        (home / "background.jsonl").write_text("".join(json.dumps(article) + "\n" for article in articles))
        run(home, "ingest", home / "background.jsonl").check_returncode()


def _serve(home):
    """From a copy, so that every run starts with listeners who have heard nothing."""
    copy = home.with_name(f"{home.name}-served")
    shutil.rmtree(copy, ignore_errors=True)
    return Server(shutil.copytree(home, copy), refresh_schedule="off")


def _ask(server, article):
    for each in article.questions:
        session = server.turn(open=article.url)["session_id"]
        took, reply = _timed(server.turn, session_id=session, text=each.question)
        yield took, reply["sources"][0]["quote"] if reply["sources"] else ""


def _timed(function, *arguments, **named):
    start = time.perf_counter()
    result = function(*arguments, **named)
    return time.perf_counter() - start, result
