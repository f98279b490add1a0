"""Fit what marks a consequence and a next step, on written examples and on a corpus that is labelled by wording."""

import random
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import numpy as np

from newsnav.english.implications import ENOUGH
from newsnav.errors import BadInput
from newsnav.language.implications import FILES, WORDINGS, features
from newsnav.language.splitter import split
from newsnav.paths import DATA
from newsnav.training.corpus import LabelledArticle
from newsnav.training.linear import fit, matrix

FREEDOM = 1.0
WRITTEN = 3.0  # the weight of a written example, beside a corpus sentence
MOST_MARKED, MOST_UNMARKED = 300, 6000  # sentences of the corpus


def written_examples(file: Path = DATA / "implications.txt") -> dict[str, str]:
    """Each sentence with its kind."""
    sections = (section.strip().splitlines() for section in file.read_text("utf-8").split("\n= ")[1:])
    return {line: kind for kind, *lines in sections for line in lines}


def train(articles: Sequence[LabelledArticle], folder: Path) -> None:
    """A sentence with some of the known wordings, but not enough, could be either and is left out."""
    corpus = sorted({sentence.text for article in articles for sentence in split(article.text)})
    if not corpus:
        raise BadInput("Training needs a corpus of articles")
    random.Random(0).shuffle(corpus)
    written = written_examples()
    for kind, file in FILES.items():
        evidence = {text: WORDINGS[kind](text) for text in corpus}
        marked = [text for text in corpus if evidence[text] >= ENOUGH][:MOST_MARKED]
        unmarked = [text for text in corpus if not evidence[text]][:MOST_UNMARKED]
        examples = [(text, each == kind, WRITTEN) for text, each in written.items()]
        # Real sentences are longer than the written ones, and the model must not learn that.
        padded = zip(examples, cycle(unmarked), strict=False)
        examples += [(f"{text[:-1]}, {other}", label, weight) for (text, label, weight), other in padded]
        examples += [(text, True, 1.0) for text in marked] + [(text, False, 1.0) for text in unmarked]
        texts, labels, weights = zip(*examples, strict=True)
        fit(matrix(map(features, texts)), np.array(labels), np.array(weights), FREEDOM).save(folder / file)
