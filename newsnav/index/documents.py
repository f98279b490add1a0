"""What the search index holds of an article."""

import logging
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, takewhile
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgspec
import numpy as np
import tantivy
from sqlalchemy import Row

from newsnav.errors import RULE_FAILURES
from newsnav.index import glossary, statistics
from newsnav.language.analysis import Analysis, Parsed, Vectors
from newsnav.language.lexicon import names_in, sound, stems

FORMAT = 9  # raise it when the schema or the terms change, and the files are built again
FIRST_SENTENCES = 2  # after the headline; they say what an article is about
KEY_TERMS = 40
HALF_WEIGHT_AT = 6  # sentences down an article, since news puts its event first


class Profile(NamedTuple):
    """What an article is about, in a form that can be read for hundreds of articles in a turn."""

    vector: Vectors  # (DIMENSIONS,): the mean of its headline and first sentences, of unit length
    terms: dict[str, float]  # its commonest stems, with counts that favour the top of the article

    @classmethod
    def of(cls, stored: tantivy.Document) -> Profile | None:
        vector, terms = stored.get_first("vector"), stored.get_first("key_terms")
        if not vector or not terms:
            return None
        return cls(np.frombuffer(vector, np.float16).astype(np.float32), msgspec.msgpack.decode(terms))


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("id", indexed=True, fast=True)
    builder.add_integer_field("published", fast=True)
    for field in ("title", "first_sentences", "text", "folders"):
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
    for field in ("names", statistics.FIELD, glossary.FIELD):
        builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
    for field in ("vector", "key_terms"):
        builder.add_bytes_field(field, stored=True)
    return builder.build()


SCHEMA = _schema()


def document(row: Row[Any]) -> tantivy.Document:
    """An article that trips the rules is found by its words alone. Left out, it would stop every later start."""
    try:
        return _document(row, row.analysis)
    except RULE_FAILURES:
        logging.getLogger(__name__).exception("article %s is indexed by its words alone", row.id)
        return _document(row, None)


def _document(row: Row[Any], stored: bytes | None) -> tantivy.Document:
    """An article that is not analysed yet is found by its words alone."""
    fields: dict[str, Any] = {"id": row.id, "published": int(row.published.timestamp())}
    words = stems(f"{row.title}\n{row.text}")
    first = f"{row.title}\n{row.text[:300]}"
    if stored:
        analysis = Analysis.from_bytes(stored)
        kept = [n for n, sentence in enumerate(analysis.sentences) if not (n and sentence.boilerplate)]
        sentences = [analysis.sentences[n] for n in kept]
        first = " ".join(sentence.spoken for sentence in sentences[: 1 + FIRST_SENTENCES])
        lemmas = [stems(" ".join(sentence.words)) for sentence in sentences]
        words += set().union(*lemmas).difference(words)  # so that "win" finds "won"
        vector = analysis.vectors[0] + analysis.vectors[kept[: 1 + FIRST_SENTENCES]].sum(axis=0)
        fields["vector"] = (vector / np.linalg.norm(vector)).astype(np.float16).tobytes()
        fields["key_terms"] = msgspec.msgpack.encode(_key_terms(lemmas))
        fields["names"] = _names(sentences)
        frames = (frame for sentence in sentences for frame in sentence.frames)
        fields[statistics.FIELD] = list(statistics.terms(frames, row.category))
        fields[glossary.FIELD] = list(glossary.terms(sentences[1:]))
    texts = {"title": stems(row.title), "first_sentences": stems(first), "text": words, "folders": _folders(row.url)}
    return tantivy.Document.from_dict(fields | {field: " ".join(text) for field, text in texts.items()}, SCHEMA)


def _folders(url: str | None) -> list[str]:
    """Where its publisher files it, up to any date: "sport" and "cricket" in /sport/cricket/2026/may/…"""
    folders = urlsplit(url or "").path.strip("/").split("/")[:-1]
    return stems(" ".join(takewhile(lambda folder: not folder.isdigit(), dropwhile(str.isdigit, folders))))


def _names(sentences: Sequence[Parsed]) -> list[str]:
    return [f"{sound(name)} {name}" for name in {name for sentence in sentences for name in names_in(sentence)}]


def _key_terms(lemmas: Sequence[Sequence[str]]) -> dict[str, float]:
    counts: dict[str, float] = {}
    for position, sentence in enumerate(lemmas):
        weight = 1 / (1 + position / HALF_WEIGHT_AT) if position else 2
        for stem in sentence:
            counts[stem] = counts.get(stem, 0) + weight
    return dict(Counter(counts).most_common(KEY_TERMS))
