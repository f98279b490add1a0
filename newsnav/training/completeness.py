"""Fit the model that tells a whole request from its beginning."""

from collections import Counter
from pathlib import Path

import numpy as np

from newsnav.english.word_classes import word_class
from newsnav.speech.completeness import FILE, features, words_of
from newsnav.training.linear import fit, matrix
from newsnav.training.taggers.utterances import read_utterances

PAUSE = 0.25  # the weight of each beginning, where its whole request has 1
# "Next" is said alone far more often than it begins something longer, yet the data has it once and the others often.
ALSO_WHOLE = 0.005
FREEDOM = 1.0


def train(folder: Path) -> int:
    """From the shipped utterances, each whole and cut after each word. Gives the number of examples."""
    whole = dict.fromkeys(tuple(words_of(utterance.text)) for utterance in read_utterances())
    beginnings = Counter(words[:length] for words in whole for length in range(1, len(words)))
    examples = [(words, True, 1 + 12 / len(words) ** 2) for words in whole if words]  # short requests are said most
    for words, count in beginnings.items():
        stands_alone = words in whole and word_class(words[-1]) != "asking"
        examples.append((words, False, count * (ALSO_WHOLE if stands_alone else PAUSE)))
    texts, labels, weights = zip(*examples, strict=True)
    fit(matrix(map(features, texts)), np.array(labels), np.array(weights), FREEDOM).save(folder / FILE)
    return len(examples)
