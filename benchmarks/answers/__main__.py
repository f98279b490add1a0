"""python -m benchmarks.answers CORPUS [--only accuracy|peer|speed] [--questions N] [--every N] [--keep FOLDER]

CORPUS has a folder for each question set (see `newsnav.training.corpus`), and `bbc` and `allsides` with
`articles.jsonl` alone. Only the quarter of the articles that training keeps out is scored. The peer and the speed
need `make bench-tools`.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from newsnav.paths import MODELS
from newsnav.training.corpus import KEPT_OUT, read_question_sets


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", choices=["accuracy", "peer", "speed"])
    parser.add_argument("--models", type=Path, default=MODELS, help="a folder with another ranker")
    parser.add_argument("--questions", type=int, default=100, help="how many are timed, or put to the peer in each set")
    parser.add_argument("--every", type=int, default=1, help="score one in so many articles with listeners' questions")
    parser.add_argument("--keep", type=Path, help="a folder for indexes and neural scores, to use again")
    options = parser.parse_args()
    articles = [article for article in read_question_sets(options.corpus) if article.fold == KEPT_OUT]
    listeners = [article for article in articles if article.is_exhaustive][:: options.every]
    articles = [
        article for article in articles if not article.is_exhaustive and article.set != "coqa-spans"
    ] + listeners
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        if options.only in (None, "accuracy"):
            from benchmarks.answers import accuracy

            accuracy.report(articles, accuracy.answerer(options.models, folder), folder)
        if options.only in (None, "peer"):
            from benchmarks.answers import accuracy, peer

            peer.report(articles, accuracy.answerer(options.models, folder), folder, options.questions)
        if options.only in (None, "speed"):
            from benchmarks.answers import speed

            speed.report(articles, options.corpus, folder, options.questions)


if __name__ == "__main__":
    main()
