"""Fit what makes a headline major news, on the examples in `data/headlines.txt`."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score

from newsnav.language.embedder import embed
from newsnav.language.newsworthiness import FILE
from newsnav.paths import DATA

FREEDOM = 8.0  # the inverse of the penalty on large weights


def train(folder: Path) -> float:
    """Write the model, and give its cross-validated accuracy."""
    examples = (DATA / "headlines.txt").read_text("utf-8").partition("= major\n")[2].split("= minor\n")
    major, minor = (part.strip().splitlines() for part in examples)
    vectors, labels = embed(major + minor), np.arange(len(major + minor)) < len(major)
    model = LogisticRegression(C=FREEDOM).fit(vectors, labels)
    np.save(folder / FILE, np.append(model.coef_[0], model.intercept_).astype(np.float16))
    return float(cross_val_score(model, vectors, labels, cv=StratifiedKFold(5, shuffle=True, random_state=0)).mean())
