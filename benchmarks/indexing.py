"""Words indexed per CPU second, with our entity decoder and with spaCy's.

Usage: python -m benchmarks.indexing DATA_FOLDER
"""

import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from unittest.mock import patch

from spacy.tokens import Doc

from newsnav.ingest import analyse
from newsnav.language import syntax
from newsnav.language.entities import Label
from newsnav.training.corpus import LabelledArticle, indexed, read_set

ARTICLES, ROUNDS = 20, 2


class StockRecogniser:
    def labels(self, docs: Sequence[Doc]) -> Iterator[list[Label]]:
        for doc in syntax.pipeline().get_pipe("ner").pipe(docs):
            yield [(token.ent_type_, token.ent_iob_ == "B") for token in doc]


def seconds(articles: Sequence[LabelledArticle]) -> float:
    """From a file to a searchable index, all in this process."""
    start = time.process_time()
    with patch.object(analyse, "MOST_WORKERS", 1), indexed(articles):
        return time.process_time() - start


def main(data: Path) -> None:
    articles = read_set(data / "news/allsides")[:ARTICLES]
    words = sum(len(article.text.split()) for article in articles)
    seconds(articles)  # loads the models
    ours, stock = [], []
    for _ in range(ROUNDS):
        ours.append(seconds(articles))
        with patch.object(syntax, "_recogniser", StockRecogniser):
            stock.append(seconds(articles))
    print(f"{len(articles)} articles, {words} words")
    print(f"newsnav: {words / min(ours):.0f}; with spaCy's entity decoder: {words / min(stock):.0f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
