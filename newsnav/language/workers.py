"""Processes that analyse articles. They import nothing but this package, and so start quickly."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor

from newsnav.language.analysis import Analysis
from newsnav.language.parser import analyse

Text = tuple[str | None, str]  # a title, if there is one, and a body
Result = tuple[str, bytes]  # the headline, and the analysis as it is stored


def analyse_all(texts: Sequence[Text]) -> list[Result]:
    analyses = (_analysed(title, text) for title, text in texts)
    return [(analysis.sentences[0].spoken, analysis.to_bytes()) for analysis in analyses]


def _analysed(title: str | None, text: str) -> Analysis:
    """A text that trips the rules keeps its headline alone. Left waiting, it would stop every later refresh."""
    try:
        return analyse(title, text)
    except (LookupError, ValueError, TypeError, AttributeError, StopIteration, RecursionError):
        logging.getLogger(__name__).exception("an article could not be analysed")
        return analyse(title or text.strip().partition("\n")[0], "")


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
