"""Fit which sentence opens a story and what an article's news value is, on the labels in `data/news_value.txt`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from newsnav.errors import BadInput
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence
from newsnav.language import news_value, openings, opinion
from newsnav.language.analysis import Parsed, Vectors
from newsnav.language.linear import Features, LinearModel
from newsnav.language.parser import analyse
from newsnav.language.splitter import split
from newsnav.paths import DATA
from newsnav.training.linear import fit, matrix

FREEDOM = {"openings": 0.7, "hard_news": 1.5, "newsworthiness": 3.0}  # the inverse of the penalty on large weights
LEADING = {1: 0.03, 2: 0.6, 3: 1.0}  # by grade, the chance that a report would lead a bulletin
LABELLED = 5  # sentences from the top, which were read for a label
WRITTEN = 0.7  # the weight of an invented headline, beside a real article
FOLDS, FEWEST = 5, 200  # labelled articles that the index must have


class Label(NamedTuple):
    grade: int  # 0 for comment or a feature, 1 for a minor report, 2 for solid news and 3 for a lead
    openings: frozenset[str] | None  # the sentences that could open it, or None if they were not read


class _Example(NamedTuple):
    features: Features
    chance: float
    outlet: str  # the folds keep outlets apart
    weight: float = 1.0


def name(key: int) -> str:
    """How the labels name a headline or a sentence, without holding its words."""
    return f"{key % 2**40:010x}"


def labels() -> dict[str, Label]:
    lines = (line.split() for line in (DATA / "news_value.txt").read_text("utf-8").splitlines() if line[0] != "#")
    return {key: Label(int(grade), frozenset(rest) - {"-"} if rest else None) for key, grade, *rest in lines}


def train(news: News, folder: Path) -> Iterator[str]:
    """Write the three models, and give their cross-validated scores."""
    known = labels()
    labelled = {each: label for each in news.articles.values() if (label := known.get(name(each.title_key)))}
    if len(labelled) < FEWEST:
        raise BadInput(f"The index has only {len(labelled)} of the labelled articles. See models/README.md.")
    examples = [each for article, label in labelled.items() for each in _sentences(article, label, news)]
    opening = _fit("openings", examples)
    opening.save(folder / openings.FILE)
    yield _score("openings", examples)

    graded = [(_features(each, news, opening), label.grade, each.outlet or "") for each, label in labelled.items()]
    reports = [_Example(found, grade > 0, outlet) for found, grade, outlet in graded]
    leading = [_Example(found, LEADING[grade], outlet) for found, grade, outlet in graded if grade]
    invented = list(_invented(opening))
    reports += [each for each in invented if each.chance]  # a minor headline may or may not be a report
    for file, real in zip(news_value.FILES, (reports, leading + invented), strict=True):
        _fit(Path(file).stem, real).save(folder / file)
        yield _score(Path(file).stem, real)


def _analysis(sentences: Sequence[Sentence]) -> tuple[list[Parsed], Vectors]:
    return [each.parsed for each in sentences], np.array([each.vector for each in sentences])


def _sentences(article: Article, label: Label, news: News) -> Iterator[_Example]:
    sentences = news.sentences(article)
    if label.openings is not None:
        for position, found in list(openings.features(*_analysis(sentences)).items())[:LABELLED]:
            yield _Example(found, name(sentences[position].key) in label.openings, article.outlet or "")


def _features(article: Article, news: News, opening: LinearModel) -> Features:
    sentences = news.sentences(article)
    odds = opinion.log_odds(article.title, split("\n".join(each.parsed.text for each in sentences[1:])))
    return news_value.features(*_analysis(sentences), odds, opening)


def _invented(opening: LinearModel) -> Iterator[_Example]:
    kinds = (DATA / "headlines.txt").read_text("utf-8").partition("= major\n")[2].split("= minor\n")
    for is_major, headlines in zip((True, False), kinds, strict=True):
        for headline in headlines.strip().splitlines():
            analysis, odds = analyse(headline, ""), opinion.log_odds(headline, [])
            yield _Example(
                news_value.features(analysis.sentences, analysis.vectors, odds, opening), is_major, "", WRITTEN
            )


def _fit(model: str, examples: Sequence[_Example]) -> LinearModel:
    """An example counts as a positive and as a negative, in the shares that its chance gives."""
    sides = [(each, side) for each in examples for side in (True, False) if each.chance != (not side)]
    weights = np.array([each.weight * (each.chance if side else 1 - each.chance) for each, side in sides])
    truths: NDArray[np.bool_] = np.array([side for _, side in sides])
    return fit(matrix(each.features for each, _ in sides), truths, weights, FREEDOM[model])


def _score(model: str, examples: Sequence[_Example]) -> str:
    """On real articles, each by a model that saw none of its outlet's."""
    real = [each for each in examples if each.outlet]
    chances = np.zeros(len(real))
    for seen, unseen in GroupKFold(FOLDS).split(real, groups=[each.outlet for each in real]):
        fitted = _fit(model, [*(real[n] for n in seen), *(each for each in examples if not each.outlet)])
        chances[unseen] = [fitted.chance(real[n].features) for n in unseen]
    truths = np.array([each.chance > 0.5 for each in real])
    accuracy, area = np.mean((chances > 0.5) == truths), roc_auc_score(truths, chances)
    return f"{model}: accuracy {accuracy:.2f} and area under the curve {area:.2f}, on {len(real)} cases"
