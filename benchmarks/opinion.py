"""Opinion told from reporting, by cross-validation: `python -m benchmarks.opinion DATA_FOLDER`."""

import sys
from pathlib import Path

import numpy as np

from newsnav.language.opinion import reads_as_opinion
from newsnav.language.splitter import split
from newsnav.training.corpus import read_set
from newsnav.training.opinion import TEASER, Examples, distinct

SETS = ("opinion", "allsides", "bbc", "newsqa")
FOLDS = 8


def main(data: Path) -> None:
    articles = distinct([article for name in SETS for article in read_set(data / "news" / name)])
    examples = Examples(articles)
    labelled = np.flatnonzero([article.opinion is not None for article in articles])
    right: dict[tuple[str, bool], list[bool]] = {}
    for fold in range(FOLDS):
        unseen = labelled[fold::FOLDS]
        model = examples.fitted(~np.isin(np.arange(len(articles)), unseen))
        for article in (articles[row] for row in unseen):
            body = split(article.text)
            for view, sentences in (("full text", body), ("teaser", body[:TEASER])):
                judged = reads_as_opinion(article.title, sentences, model)
                right.setdefault((view, bool(article.opinion)), []).append(judged == article.opinion)
    for (view, is_opinion), found in sorted(right.items()):
        print(f"{view}, {'opinion marked' if is_opinion else 'reports left'}: {np.mean(found):.3f} of {len(found)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
