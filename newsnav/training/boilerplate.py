"""Fit the boilerplate model on written examples, and on a corpus that is labelled roughly by rule."""

import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from newsnav.english.boilerplate_hints import looks_like_boilerplate, looks_like_reporting
from newsnav.errors import BadInput
from newsnav.language import boilerplate
from newsnav.language.linear import LinearModel
from newsnav.language.splitter import split
from newsnav.paths import DATA
from newsnav.training.corpus import LabelledArticle
from newsnav.training.linear import fit, matrix

FILLINGS = 8  # of each written line
REPEATS = 3  # articles of one outlet that make a line boilerplate
MANY_REPEATS = 6  # the same for a line that is worded like reporting
FREEDOM = 30.0
MISLABELLED = -1.0  # log odds from a model that has not seen an unmarked line, above which it is left out
_PLACES = {"caption": ("top", "top", "middle"), "closing": ("end", "end", "end", "top")}
_ANYWHERE = ("top", "middle", "end")


class LabelledLine(NamedTuple):
    text: str
    place: str
    boilerplate: bool
    written: bool  # its label is sure


def train(articles: Sequence[LabelledArticle], folder: Path) -> None:
    if not articles:
        raise BadInput("Training needs a corpus of articles")
    fitted([*written_examples(), *rough_examples(articles)]).save(folder / boilerplate.FILE)


def fitted(examples: Sequence[LabelledLine]) -> LinearModel:
    """The rules miss much boilerplate, so unmarked lines that a first model takes for it are left out of the second."""
    chance = random.Random(0)
    rows = matrix(boilerplate.features(each.text, each.place if chance.random() < 0.8 else "") for each in examples)
    labels = np.array([each.boilerplate for each in examples])
    written = np.array([each.written for each in examples])
    weights = np.where(labels | written, 2.0, 1.0)
    half = np.array([zlib.crc32(each.text.encode()) % 2 == 0 for each in examples])
    kept = np.ones(len(examples), bool)
    for unseen in (half & ~written, ~half & ~written):
        first = fit(rows[~unseen], labels[~unseen], weights[~unseen], FREEDOM)
        kept[unseen & ~labels & (rows @ first.weights + first.bias > MISLABELLED)] = False
    return fit(rows[kept], labels[kept], weights[kept], FREEDOM)


def written_examples(file: Path = DATA / "boilerplate.txt") -> Iterator[LabelledLine]:
    sections: dict[str, list[str]] = defaultdict(list)
    section, chance = "", random.Random(0)
    for line in file.read_text("utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("# "):
            sections[section] += line.split(" | ")

    def filled(line: str) -> str:
        return re.sub(r"\{\w+\}", lambda slot: filled(chance.choice(sections[slot[0]])), line)

    for kind, lines in sections.items():
        for line in () if kind.startswith("{") else lines * FILLINGS:
            place = chance.choice(_PLACES.get(kind, _ANYWHERE))
            yield LabelledLine(filled(line).replace("..", "."), place, kind != "news", written=True)


def rough_examples(articles: Sequence[LabelledArticle]) -> list[LabelledLine]:
    """Each distinct line once. A line is boilerplate if a pattern says so, or if its outlet repeats it."""
    bodies = [(article, split(article.text)) for article in articles]
    printed = Counter((article.source, text) for article, body in bodies for text in {each.text for each in body})
    examples = {}
    for article, body in bodies:
        if article.title:
            examples[article.title] = LabelledLine(article.title, "", False, written=False)
        following = [*(each.text for each in body[1:]), ""]
        for sentence, place, after in zip(body, boilerplate.places(body), following, strict=False):
            text = sentence.text
            times = printed[article.source, text] if article.source else 1
            repeated = times >= (MANY_REPEATS if looks_like_reporting(text) else REPEATS)
            marked = repeated or looks_like_boilerplate(text, after, place)
            if marked or not (times > 1 or boilerplate.is_heading(sentence)):
                examples[text] = LabelledLine(text, place, marked, written=False)
    return list(examples.values())
