"""B-cubed F1 of story grouping on ECB+ and BASIL in one index: `python -m benchmarks.stories DATA_FOLDER`.

There are no dates or outlets to go by. Each article is scored by a likeness that was fitted on other topics.
"""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances

from benchmarks import measuring
from newsnav.index.grouping.likeness import Likeness, signature
from newsnav.index.grouping.linkage import SignedArticle, assign
from newsnav.language.analysis import Analysis
from newsnav.language.parser import analyse
from newsnav.training.stories import fit, teaser

SETS, FOLDS = ("ecbplus", "basil"), 4


def b_cubed(events: np.ndarray, labels: Callable[[int], np.ndarray]) -> float:
    """`labels(n)` is the grouping by which article n is scored."""
    scores = []
    for n, event in enumerate(events):
        ours, gold = labels(n) == labels(n)[n], events == event
        scores.append(((ours & gold).sum() / ours.sum(), (ours & gold).sum() / gold.sum()))
    precision, recall = np.mean(scores, axis=0)
    return 2 * precision * recall / (precision + recall)


def grouped(signatures: Sequence[bytes], likeness: Likeness, at_a_time: int) -> np.ndarray:
    known: list[SignedArticle] = []
    for start in range(0, len(signatures), at_a_time):
        new = [SignedArticle(str(n), each) for n, each in enumerate(signatures[start : start + at_a_time], start)]
        known += [old._replace(story_id=story) for old, story in zip(new, assign(new, known, likeness), strict=True)]
    return np.array([report.story_id for report in known])


def report(rows: Sequence[dict], analyses: Sequence[Analysis]) -> None:
    events = np.array([row["event"] for row in rows])
    topics = [row["event"].removesuffix("-ecb").removesuffix("-ecbplus") for row in rows]  # look-alikes stay together
    fold = np.unique(topics, return_inverse=True)[1] % FOLDS
    members = [np.flatnonzero([row["set"] == name for row in rows]) for name in SETS]

    def scores(by_fold: Sequence[np.ndarray]) -> list[float]:
        return [b_cubed(events[of], lambda n, of=of: by_fold[fold[of[n]]][of]) for of in members]

    def show(name: str, figures: Sequence[float]) -> None:
        print(f"{name:52}", *(f"{figure:8.3f}" for figure in figures))

    print(f"{'':52}", *(f"{name:>8}" for name in SETS))
    fitted = [fit([analyses[n] for n in np.flatnonzero(fold != k)], events[fold != k]) for k in range(FOLDS)]
    for extent, texts in {"full texts": analyses, "teasers": [*map(teaser, analyses)]}.items():
        signatures = [signature(each) for each in texts]
        for pace, at_a_time in {"all at once": len(rows), "50 at a time": 50}.items():
            show(f"{extent}, {pace}", scores([grouped(signatures, each, at_a_time) for each in fitted]))
        words = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(
            " ".join(sentence.text for sentence in each.sentences) for each in texts
        )
        tree = linkage(cosine_distances(words)[np.triu_indices(len(rows), 1)], "average")
        tries = [scores([fcluster(tree, cut, "distance")] * FOLDS) for cut in np.arange(0.6, 0.96, 0.02)]
        show(f"{extent}, TF-IDF at each set's best threshold", np.max(tries, axis=0))


def load(folder: Path) -> list[dict]:
    rows = [{**row, "set": name} for name in SETS for row in measuring.rows(folder / "news" / name / "articles.jsonl")]
    return sorted(rows, key=lambda row: row["text"][::-1])  # the files' order gives the events away


if __name__ == "__main__":
    articles = load(Path(sys.argv[1]))
    report(articles, [analyse(row["title"], row["text"]) for row in articles])
