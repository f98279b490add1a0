"""How much of a page's article is found, and how little else: `python -m benchmarks.extraction DATA_FOLDER`.

DATA_FOLDER/pages holds gzipped pages and `truth.jsonl`, from Scrapinghub's article extraction benchmark.
The score is that benchmark's: precision and recall over runs of four words, averaged over pages.
"""

import gzip
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import harmonic_mean, mean
from time import process_time

import trafilatura

from benchmarks.measuring import rows
from newsnav.ingest.cleaning import without_boilerplate
from newsnav.ingest.extract import paragraphs_of

EXTRACTORS = {
    "trafilatura as it comes": lambda page: trafilatura.extract(page) or "",
    "newsnav, as extracted": lambda page: "\n".join(paragraphs_of(page)),
    "newsnav": lambda page: "\n".join(without_boilerplate(paragraphs_of(page))),
}


def pages(data):
    """Each page with its true text."""
    listed = rows(data / "pages/truth.jsonl")
    return [(gzip.decompress((data / "pages" / row["file"]).read_bytes()), row["text"]) for row in listed]


def shingles(text):
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + 4]) for start in range(max(1, len(words) - 3)) if words)


def score(found, truths):
    precisions, recalls = [], []
    for ours, gold in zip(map(shingles, found), map(shingles, truths), strict=True):
        precisions += [(ours & gold).total() / ours.total()] if ours else []
        recalls += [(ours & gold).total() / gold.total()] if gold else []
    return mean(precisions), mean(recalls), harmonic_mean([mean(precisions), mean(recalls)])


def main(data):
    bodies, truths = zip(*pages(data), strict=True)
    print(f"{len(bodies)} pages")
    for name, extract in EXTRACTORS.items():
        started = process_time()
        found = [extract(body) for body in bodies]
        each = (process_time() - started) / len(bodies) * 1000
        print(
            "{:30} precision {:.3f}  recall {:.3f}  F1 {:.3f}  {:.0f} ms a page".format(
                name, *score(found, truths), each
            )
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
