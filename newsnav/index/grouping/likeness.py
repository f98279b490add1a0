"""How alike two articles are. Each is reduced to a signature, and a logistic regression weighs what they share."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from newsnav.language.analysis import DIMENSIONS, Analysis
from newsnav.language.embedder import word_rank
from newsnav.paths import MODELS

Matrix = NDArray[np.float32]
Rows = NDArray[np.intp]

FILE = "stories.json"
LEAD = 2  # sentences, with the headline
MOST_TERMS = 200
PRIOR = 200  # a word's frequency in English counts as this many articles, so that a small index has weights too
SAME_SUBJECT, OFF_SUBJECT = 0.62, 4.0  # a cosine of two leads, and the log odds lost for each unit below it
_FIGURES = {"DATE", "TIME", "CARDINAL", "ORDINAL", "MONEY", "PERCENT", "QUANTITY"}  # any other entity is a name
_TERM = np.dtype([("hash", "<u4"), ("rank", "<u2"), ("count", "<f2"), ("lead", "?"), ("name", "?"), ("figure", "?")])


def signature(analysis: Analysis) -> bytes:
    """The lead's vector as int8, then an array of _TERM."""
    kept = [n for n, sentence in enumerate(analysis.sentences) if not sentence.boilerplate]
    counts: dict[str, float] = {}
    lead, names, figures = set[str](), set[str](), set[str]()
    for position, sentence in enumerate(analysis.sentences[n] for n in kept):
        words = _terms(" ".join(sentence.words))
        for word in words:
            counts[word] = counts.get(word, 0) + 1 / (
                1 + position / 8
            )  # news puts the event first, its background last
        lead.update(words if position < LEAD else ())
        for entity in sentence.entities:
            (figures if entity.label in _FIGURES else names).update(_terms(entity.text))
    terms = [
        (crc32(word.encode()), word_rank(word), counts[word], word in lead, word in names, word in figures)
        for word in sorted(counts, key=counts.__getitem__, reverse=True)[:MOST_TERMS]
    ]
    vector = analysis.vectors[kept[:LEAD]].sum(axis=0)
    packed: bytes = (vector * 127 / np.abs(vector).max()).round().astype(np.int8).tobytes()
    return packed + np.array(terms, _TERM).tobytes()


def _terms(text: str) -> list[str]:
    """Without a last "s", as capitals hide a headline's plurals from the lemmatiser."""
    return [word.removesuffix("s") or word for word in re.findall(r"\w+", text.lower())]


def _weights(terms: NDArray[np.void], holders: Matrix, articles: int) -> Matrix:
    """(terms,): how much each is used in its article, times its rarity. `holders` counts the articles that have it."""
    expected = np.minimum(0.3, 30 / (terms["rank"] + np.float32(1)))  # Zipf's law: the share of articles that hold it
    rarity = -np.log((holders + PRIOR * expected) / (articles + PRIOR))
    weights: Matrix = np.log1p(terms["count"], dtype=np.float32) * rarity
    return weights


class Signatures:
    """Signatures as the rows of matrices, each term weighted by how rare it is among them."""

    def __init__(self, signatures: Sequence[bytes]) -> None:
        terms = np.frombuffer(b"".join(each[DIMENSIONS:] for each in signatures), _TERM)
        lengths = np.array([(len(each) - DIMENSIONS) // _TERM.itemsize for each in signatures])
        starts = np.cumsum([0, *lengths], dtype=np.int32)
        hashes, frequency = np.unique(terms["hash"], return_counts=True)
        columns = np.searchsorted(hashes, terms["hash"]).astype(np.int32)
        weight = _weights(terms, frequency.astype(np.float32)[columns], len(signatures))

        def matrix(values: Matrix, norm: int | None) -> csr_array:
            rows = csr_array((values, columns, starts), (len(signatures), len(hashes)), copy=True)
            rows.eliminate_zeros()
            rows.sum_duplicates()  # two words of an article can have one hash
            if norm:
                rows.data /= np.repeat(rows.power(norm).sum(axis=1) ** (1 / norm), np.diff(rows.indptr))
            return rows

        self._directions = {  # each (articles, terms), and each row of unit length
            "words": matrix(weight, 2),
            "figures": matrix(weight * terms["figure"], 2),
        }
        self._shares = {"names": matrix(weight**2 * terms["name"], 1), "lead": matrix(weight * terms["lead"], 1)}
        self._holds = matrix(np.ones(len(terms), np.float32), None)
        self._lengths = np.log1p(lengths, dtype=np.float32)
        packed = np.frombuffer(b"".join(each[:DIMENSIONS] for each in signatures), np.int8)
        vectors = packed.reshape(-1, DIMENSIONS).astype(np.float32)
        self._vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def features(self, a: Rows, b: Rows) -> dict[str, Matrix]:
        """Each (a, b), and the same either way round."""
        found = {name: np.sqrt((rows[a] @ rows[b].T).toarray()) for name, rows in self._directions.items()}
        for name, shares in self._shares.items():  # how much of one article's names, or lead, the other mentions
            both = (shares[a] @ self._holds[b].T).toarray(), (self._holds[a] @ shares[b].T).toarray()
            found[f"{name} found, least"], found[f"{name} found, most"] = np.minimum(*both), np.maximum(*both)
        found["lead meaning"] = self._vectors[a] @ self._vectors[b].T
        found["shorter"] = np.minimum.outer(self._lengths[a], self._lengths[b])
        found["longer"] = np.maximum.outer(self._lengths[a], self._lengths[b])
        return found


@dataclass(frozen=True)
class Likeness:
    weights: dict[str, float]  # by feature
    bias: float

    @classmethod
    def load(cls, folder: Path = MODELS) -> Likeness:
        return cls(**json.loads((folder / FILE).read_text()))

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self), indent=1) + "\n")

    def log_odds(self, articles: Signatures, a: Rows, b: Rows) -> Matrix:
        """(a, b): that two articles are of one event."""
        total = np.full((len(a), len(b)), self.bias, np.float32)
        features = articles.features(a, b)
        for name, values in features.items():
            total += self.weights[name] * values
        # In a local paper every article names the same few places, which the model did not learn from national news.
        total -= OFF_SUBJECT * np.maximum(SAME_SUBJECT - features["lead meaning"], 0)
        return total
