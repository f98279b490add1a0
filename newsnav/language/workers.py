"""Processes that analyse articles. They import nothing but this package, and so start quickly."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from newsnav.english.labels import author_in
from newsnav.english.opinion_desks import is_labelled_opinion
from newsnav.errors import RULE_FAILURES
from newsnav.language import opinion
from newsnav.language.analysis import Analysis
from newsnav.language.news_value import news_value
from newsnav.language.parser import analyse
from newsnav.language.splitter import split

NEAR_AN_END = 5  # sentences, within which a byline or a note on the writer stands


class Task(NamedTuple):
    title: str | None
    text: str
    repeated: dict[str, int] | None = None  # lines that its outlet prints in other articles too
    filed_as_opinion: bool = False


class Findings(NamedTuple):
    headline: str
    analysis: bytes  # as it is stored
    opinion: bool
    author: str | None
    hard_news: float
    newsworthiness: float


def analyse_all(tasks: Sequence[Task]) -> list[Findings]:
    """A text that trips the rules keeps its headline alone. Left waiting, it would stop every later refresh."""
    found = []
    for task in tasks:
        try:
            found.append(_findings(task))
        except RULE_FAILURES:
            logging.getLogger(__name__).exception("an article could not be analysed")
            found.append(_findings(task._replace(title=task.title or task.text.strip().partition("\n")[0], text="")))
    return found


def _findings(task: Task) -> Findings:
    analysis = analyse(task.title, task.text, task.repeated)
    odds = opinion.log_odds(task.title, split(task.text))
    is_opinion = task.filed_as_opinion or is_labelled_opinion(task.title or "") or odds > 0
    value = news_value(analysis.sentences, analysis.vectors, odds)
    return Findings(
        analysis.sentences[0].spoken,
        analysis.to_bytes(),
        is_opinion,
        _author(analysis, is_opinion),
        0.0 if is_opinion else value.hard_news,
        value.newsworthiness,
    )


def _author(analysis: Analysis, is_opinion: bool) -> str | None:
    """A report may carry a note on somebody whom it interviews, so only its byline counts."""
    body = analysis.sentences[1:]
    lines = [each.text for each in (*body[:NEAR_AN_END], *body[-NEAR_AN_END:]) if each.boilerplate]
    notes = (author_in(line, note=is_opinion) for line in lines)
    return next(filter(None, notes), None)


def pool(workers: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start)


def _start() -> None:
    """A worker yields to turns, leaves Ctrl-C to its parent, and ends with it however that ends."""
    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(50_000)  # at its usual pace the collector walks spaCy's tables over and over


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
