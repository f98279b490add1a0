"""A question through POST /turn, beside the stock pipeline in this process. They take turns, article by article."""

import json
import shutil
import time
from collections import defaultdict

import numpy as np
import torch
from sentence_transformers import CrossEncoder
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from benchmarks.measuring import megabytes, rows
from newsnav.language import reranker
from newsnav.language.splitter import split
from newsnav.training.corpus import index
from tests.running import Server, run

STOCK_READER = "distilbert/distilbert-base-cased-distilled-squad"
SMALL = 300  # articles


class Stock:
    """Rerank every sentence, then read the best five."""

    def __init__(self):
        self.reranker = CrossEncoder(reranker.REPOSITORY, device="cpu")
        self.tokenizer = AutoTokenizer.from_pretrained(STOCK_READER)
        self.reader = AutoModelForQuestionAnswering.from_pretrained(STOCK_READER).eval()

    @torch.inference_mode()
    def __call__(self, question, sentences):
        scores = self.reranker.predict([(question, sentence) for sentence in sentences], show_progress_bar=False)
        best = [sentences[n] for n in sorted(np.argsort(-scores)[:5])]
        pair = self.tokenizer(question, " ".join(best), truncation=True, return_tensors="pt")
        logits, inside = self.reader(**pair), torch.tensor([part == 1 for part in pair.sequence_ids()])
        spans = logits.start_logits[0, :, None] + logits.end_logits[0]
        spans[~(inside[:, None] & inside).triu().tril(30)] = -torch.inf
        start = pair.token_to_chars(int(spans.argmax()) // len(spans)).start
        return best[np.searchsorted(np.cumsum([len(sentence) + 1 for sentence in best]), start, side="right")]


def report(passages, data, folder, questions):
    asked = [passage for passage in passages if passage.set == "newsqa"][:SMALL]
    timed = asked[: np.searchsorted(np.cumsum([len(passage.questions) for passage in asked]), questions) + 1]
    _ingest_background(data, folder / "large")
    sizes = {"small": asked, "large": timed}
    names = {home: f"newsnav, {len(index(sizes[home], folder / home).articles):,} articles" for home in sizes}
    stock, seconds, right = Stock(), defaultdict(list), defaultdict(list)
    stock("Who?", ["Nobody."])
    with _serve(folder / "small") as small, _serve(folder / "large") as large:
        for passage in timed:
            sentences = [piece.text for piece in split(passage.text)]
            runs = {
                "stock PyTorch": (_timed(stock, each.question, sentences) for each in passage.questions),
                names["small"]: _ask(small, passage),
                names["large"]: _ask(large, passage),
            }
            for name, results in runs.items():
                time.sleep(0.2)  # PyTorch's threads spin for a while after their work
                for each, (took, quote) in zip(passage.questions, results, strict=True):
                    seconds[name].append(took)
                    right[name].append(passage.answers(each, quote))
        memory = megabytes(large.process.pid, peak=True)
    print(f"\n{len(seconds['stock PyTorch'])} NewsQA questions (the shipped ranker was fitted on them)")
    for name, took in seconds.items():
        median, ninth = np.percentile(took, [50, 90]) * 1e3
        ratio = np.median(seconds["stock PyTorch"]) / np.median(took)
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


def _ask(server, passage):
    for each in passage.questions:
        session = server.turn(open=passage.url)["session_id"]
        took, reply = _timed(server.turn, session_id=session, text=each.question)
        yield took, reply["sources"][0]["quote"] if reply["sources"] else ""


def _timed(function, *arguments, **named):
    start = time.perf_counter()
    result = function(*arguments, **named)
    return time.perf_counter() - start, result
