"""PersonaChat's dialogues as tokens, and a frozen vector for every word."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from newsnav.language.embedder import embed

Tokens = tuple[str, ...]
PAD, START, END = range(3)
WIDTH = 128  # of a word's vector
_TOKEN = re.compile(r"\w+(?=n't)|n't|'\w+|\w+|[.,?!]")
_FILLERS = {"like", "love", "favorite", "enjoy", "m", "s", "t", "ve"}  # in too many personas to identify a line


@dataclass(frozen=True)
class Dialogue:
    personas: tuple[tuple[Tokens, ...], ...]  # the first speaker's, then the second's
    turns: tuple[Tokens, ...]


def tokenise(text: str) -> Tokens:
    return tuple(_TOKEN.findall(text))


def read(path: Path) -> list[Dialogue]:
    rows = map(json.loads, path.read_text().splitlines())
    return [
        Dialogue(tuple(tuple(map(tokenise, lines)) for lines in row["personas"]), tuple(map(tokenise, row["turns"])))
        for row in rows
    ]


def non_stop(tokens: Tokens) -> frozenset[str]:
    return frozenset(token for token in tokens if token.isalnum() and token not in STOP_WORDS)


def keywords(tokens: Tokens) -> frozenset[str]:
    return non_stop(tokens) - _FILLERS


def triples(dialogues: list[Dialogue]) -> list[tuple[Tokens, Tokens, Tokens]]:
    """(utterance, knowledge, response). The knowledge is the line that the response expresses, or empty if none."""
    found = []
    for dialogue in dialogues:
        for turn, response in enumerate(dialogue.turns[1:], 1):
            said = keywords(response)
            share, line = max(
                (len(said & keywords(line)) / max(len(keywords(line)), 1), line) for line in dialogue.personas[turn % 2]
            )
            found.append((dialogue.turns[turn - 1], line if share >= 0.5 else (), response))
    return found


class Vocabulary:
    """Every word, the commonest in training first. Test words only get a pretrained vector, as any new word would."""

    def __init__(self, train: list[Dialogue], test: list[Dialogue], cache: Path) -> None:
        counts = Counter(token for dialogue in train for turn in dialogue.turns for token in turn)
        lines = [line for dialogue in train + test for side in (*dialogue.personas, dialogue.turns) for line in side]
        others = sorted({token for line in lines for token in line} - counts.keys())
        self.words = ["<pad>", "<start>", "<end>", *(word for word, _ in counts.most_common()), *others]
        self.ids = {word: number for number, word in enumerate(self.words)}
        self.rarity = np.array([1 / (1 + counts[word] / counts.total() * 1000) for word in self.words], np.float32)
        if not (stored := cache / "words.npy").exists():
            vectors = embed(self.words)
            vectors -= vectors.mean(axis=0)
            np.save(stored, vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -WIDTH:])
        self.vectors = np.load(stored)  # (words, WIDTH)

    def pad(self, lines: list[Tokens]) -> np.ndarray:
        """(lines, longest + 1): each line's ids, then END, then padding."""
        padded = np.full((len(lines), max(map(len, lines)) + 1), PAD)
        for row, line in zip(padded, lines, strict=True):
            row[: len(line) + 1] = [*map(self.ids.__getitem__, line), END]
        return padded

    def encode(self, lines: list[Tokens]) -> np.ndarray:
        """(lines, WIDTH), of unit length: the mean of the words' vectors, with rare words counting for more."""
        ids = self.pad(lines)
        sums = np.einsum("lt,ltw->lw", self.rarity[ids] * (ids > END), self.vectors[ids])
        return sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 1e-9)
