"""spaCy's parse of a sentence, as a tree of plain words: walking these is many times faster than walking tokens."""

import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, cast

import numpy as np

from newsnav.language.entities import EntityRecogniser, Label
from newsnav.language.pretrained import spacy_model

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.pipeline import Lemmatizer
    from spacy.tokens import Doc

BATCH = 40  # sentences
_BY_WORD = ["attribute_ruler", "lemmatizer"]  # these two look at one word at a time, so `_entry` remembers for them
_loading = threading.Lock()


@dataclass(slots=True, eq=False)
class Word:
    text: str
    start: int  # offset in the sentence
    lemma: str  # in lower case
    content: bool  # neither a stop word nor punctuation
    tag: str  # Penn Treebank's
    dep: str  # its relation to `head`, in ClearNLP's labels
    entity: str  # the label of the entity that it is part of, or ""
    opens_entity: bool
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def child(self, *deps: str) -> Word | None:
        return next((child for child in self.children if child.dep in deps), None)


@dataclass(frozen=True)
class Tree:
    """A sentence's words, and which of them are the writer's own."""

    text: str
    words: Sequence[Word]
    quoted: Sequence[range]  # offsets inside quotation marks

    @cached_property
    def own(self) -> list[Word]:
        """The words outside quotations, without punctuation."""
        spoken = (word for word in self.words if word.dep != "punct" and any(map(str.isalnum, word.text)))
        return [word for word in spoken if not any(word.start in span for span in self.quoted)]

    @property
    def ends_in_quote(self) -> bool:
        return bool(self.quoted) and len(self.text) in self.quoted[-1]


def pipeline() -> Language:
    """spaCy's small English pipeline, loaded on first use."""
    with _loading:
        return _load()


@cache
def _load() -> Language:
    # thinc imports PyTorch wherever it is installed, which costs seconds and is of no use here.
    hidden = sys.modules.setdefault("torch", None) is None  # type: ignore[arg-type]
    try:
        import spacy
    finally:
        if hidden:
            del sys.modules["torch"]
    from thinc.api import NumpyOps, set_current_ops
    from threadpoolctl import threadpool_limits

    threadpool_limits(1, "blas")  # the matrices are small, and turns and workers already run side by side
    set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS is twice as fast as thinc's own
    nlp = spacy.load(spacy_model(), exclude=["senter"])
    known = cast("Lemmatizer", nlp.get_pipe("lemmatizer")).lookups.get_table("lemma_index")
    for part_of_speech in list(known):
        known[part_of_speech] = set(known[part_of_speech])  # they come as lists, which it searches for every word
    return nlp


def trees(sentences: Sequence[str]) -> Iterator[list[Word]]:
    """The words of each sentence, in order."""
    nlp = pipeline()
    for start in range(0, len(sentences), BATCH):
        docs = [_as_one_sentence(nlp.make_doc(sentence)) for sentence in sentences[start : start + BATCH]]
        yield from map(_words, nlp.pipe(docs, disable=["ner", *_BY_WORD]), _recogniser().labels(docs), strict=False)


@cache
def _recogniser() -> EntityRecogniser:
    return EntityRecogniser(_load().get_pipe("ner"))


def _as_one_sentence(doc: Doc) -> Doc:
    starts = np.full(len(doc), -1)
    starts[:1] = 1
    return doc.from_array(["SENT_START"], starts.astype(np.uint64))  # type: ignore[arg-type]


def _words(doc: Doc, entities: list[Label]) -> list[Word]:
    rows = doc.to_array(["ORTH", "IDX", "TAG", "DEP", "HEAD"])
    words = []
    for (orth, start, tag, dep), entity in zip(rows[:, :-1].tolist(), entities, strict=True):
        text, lemma, content = _entry(orth, tag)
        words.append(Word(text, start, lemma, content, _label(tag), _label(dep), *entity))
    for position, offset in enumerate(rows[:, -1].astype(np.int64).tolist()):
        if offset:
            words[position].head = words[position + offset]
            words[position + offset].children.append(words[position])
    return words


@cache
def _label(key: int) -> str:
    return _load().vocab.strings[key]


@lru_cache(50_000)
def _entry(orth: int, tag: int) -> tuple[str, str, bool]:
    """A word's text, its lemma and whether it is a content word."""
    from spacy.tokens import Doc

    nlp = _load()
    doc = Doc(nlp.vocab, [nlp.vocab.strings[orth]])
    token = doc[0]
    token.tag = tag
    for name in _BY_WORD:
        nlp.get_pipe(name)(doc)
    return token.text, token.lemma_.lower(), not token.is_stop and any(map(str.isalnum, token.text))
