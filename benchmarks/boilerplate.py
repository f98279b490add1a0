"""The boilerplate model on text that it has not seen: `python -m benchmarks.boilerplate DATA_FOLDER`."""

import sys
import zlib
from collections import defaultdict
from pathlib import Path

from newsnav.language import boilerplate
from newsnav.language.splitter import split
from newsnav.training.boilerplate import fitted, rough_examples, written_examples
from newsnav.training.corpus import read_set


def main(data: Path) -> None:
    articles = [article for name in ("allsides", "newsqa") for article in read_set(data / "news" / name)]
    halves = defaultdict(list)
    for article in articles:
        halves[zlib.crc32((article.source or "").encode()) % 2].append(article)
    model = fitted([*written_examples(), *rough_examples(halves[0])])
    marked = [each for each in rough_examples(halves[1]) if each.boilerplate]
    found = sum(model.log_odds(boilerplate.features(each.text, each.place)) > boilerplate.LIKELY for each in marked)
    print(f"Lines of unseen outlets that a pattern or repetition marks: {found} of {len(marked)} found by wording")

    # A sentence that answers a reader's question is surely part of its article.
    answers = lost = 0
    for article in (each for name in ("coqa", "onestop") for each in read_set(data / "news" / name)):
        body = split(article.text)
        for sentence, dropped in zip(body, boilerplate.find(body, {}), strict=True):
            if any(article.answers(question, sentence.text) for question in article.questions):
                answers, lost = answers + 1, lost + dropped
    print(f"Sentences that answer a reader's question: {lost} of {answers} lost by the shipped model")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
