"""Whether the words so far are a whole request, and so how long a pause has to be to end them."""

import re
from collections.abc import Sequence
from pathlib import Path

from newsnav.english.word_classes import word_class
from newsnav.language.linear import Features, LinearModel

FILE = "completeness.npz"


class Completeness:
    """A logistic regression that tells requests from their beginnings."""

    def __init__(self, folder: Path) -> None:
        self._model = LinearModel.load(folder / FILE)

    def log_odds(self, transcript: str) -> float:
        words = words_of(transcript)
        return self._model.log_odds(features(words)) if words else 0.0


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)?", text.lower().replace("’", "'"))


def features(words: Sequence[str]) -> Features:
    """How the words end, how they began, and the pattern between, since "who won" is whole and "who did" is not."""
    classes = [word_class(word) for word in words]
    last, length = words[-1], min(len(words), 8)
    found = [f"all {' '.join(words)}", f"pattern {' '.join(classes)}", f"suffix {last[-3:]}"]
    for count in (1, 2, 3):
        ending = " ".join(classes[-count:])
        found += [f"words {' '.join(words[-count:])}", f"classes {ending}", f"start {' '.join(classes[:2])} {ending}"]
    found += [f"length {length} {classes[-1]}", f"opening {' '.join(words[:2])} {length}"]
    found += [f"after {each} {classes[-1]}" for each in set(classes[:-1])]
    return dict.fromkeys(found, 1.0)
