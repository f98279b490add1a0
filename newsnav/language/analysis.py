"""What is known of a text once it is parsed. Articles store this, so reading it needs no model."""

from dataclasses import dataclass

import msgspec
import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
DIMENSIONS = 384


class Argument(msgspec.Struct, frozen=True, array_like=True, gc=False):
    role: str  # agent, patient, recipient, attribute, time, place, cause, manner, amount, or a preposition
    head: str  # the head word's lemma, in lower case
    text: str  # the whole phrase, as written


class Frame(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A predicate and its arguments: the paper's P-A structure."""

    predicate: str  # a lemma, in lower case
    arguments: tuple[Argument, ...]
    asserted: bool  # the text states it as fact: not denied, guessed, asked, conditional or somebody's claim


class Entity(msgspec.Struct, frozen=True, array_like=True, gc=False):
    text: str
    label: str  # spaCy's: PERSON, ORG, GPE, DATE, MONEY and so on


class Parsed(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One sentence."""

    text: str  # word for word from the source
    spoken: str  # tidied to be heard alone: no dateline, no leading "But", a name for a pronoun that is certain
    paragraph: int
    words: tuple[str, ...]  # lemmas of the content words, in lower case and in order
    entities: tuple[Entity, ...]
    frames: tuple[Frame, ...]
    dangling: bool  # even `spoken` needs another sentence: "He denied it."
    boilerplate: bool  # a caption, byline, date line, plug or stray fragment: never volunteered
    leans_on: tuple[int, ...] = ()  # the positions of the sentences that it needs, which may come after it
    quotation: int = 0  # if it is part of a quotation of several sentences, the position of the first


@dataclass(frozen=True)
class Analysis:
    """An article's sentences. The first is its headline."""

    sentences: tuple[Parsed, ...]
    vectors: Vectors  # (sentences, DIMENSIONS), each of unit length

    def to_bytes(self) -> bytes:
        """Vectors are kept as int8, each scaled to its largest value."""
        scaled = self.vectors * 127 / np.abs(self.vectors).max(axis=1, keepdims=True)
        return msgspec.msgpack.encode((self.sentences, scaled.round().astype(np.int8).tobytes()))

    @classmethod
    def from_bytes(cls, stored: bytes) -> Analysis:
        sentences, packed = _DECODER.decode(stored)
        vectors = np.frombuffer(packed, np.int8).reshape(-1, DIMENSIONS).astype(np.float32)
        return cls(sentences, vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


_DECODER = msgspec.msgpack.Decoder(tuple[tuple[Parsed, ...], bytes])
