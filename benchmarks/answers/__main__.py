"""python -m benchmarks.answers DATA_FOLDER [--only accuracy|speed] [--questions N] [--keep FOLDER]

DATA_FOLDER has a folder for each question set (see `newsnav.training.corpus`), and `bbc` and `allsides` with
`articles.jsonl` alone. Speed needs the `bench` extra.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from newsnav.training.corpus import read_corpus


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["accuracy", "speed"])
    parser.add_argument("--questions", type=int, default=120, help="how many are timed")
    parser.add_argument("--keep", type=Path, help="a folder for indexes and neural scores, to use again")
    options = parser.parse_args()
    passages = read_corpus(options.data)
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        if options.only != "speed":
            from benchmarks.answers import accuracy

            accuracy.report(passages, folder)
        if options.only != "accuracy":
            from benchmarks.answers import speed

            speed.report(passages, options.data, folder, options.questions)


if __name__ == "__main__":
    main()
