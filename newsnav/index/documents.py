"""What the search index holds of an article."""

from typing import Any

import numpy as np
import tantivy
from sqlalchemy import Row

from newsnav.index import statistics
from newsnav.language.analysis import Analysis
from newsnav.language.lexicon import names_in, sound, stems

FORMAT = 2  # raise it when the schema or the terms change, and the files are built again
OPENING = 2  # sentences after the headline that say what an article is about


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("id", indexed=True, fast=True)
    builder.add_integer_field("published", fast=True)
    for field in ("title", "opening", "text"):
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
    for field in ("names", statistics.FIELD):
        builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
    builder.add_bytes_field("gist", stored=True)  # the headline's and opening's mean vector, in float16
    return builder.build()


SCHEMA = _schema()


def document(row: Row[Any]) -> tantivy.Document:
    """An article that is not analysed yet is found by its words alone."""
    fields: dict[str, Any] = {"id": row.id, "published": int(row.published.timestamp())}
    words = stems(f"{row.title}\n{row.text}")
    opening = f"{row.title}\n{row.text[:300]}"
    if row.analysis:
        analysis = Analysis.from_bytes(row.analysis)
        kept = [n for n, sentence in enumerate(analysis.sentences) if not (n and sentence.boilerplate)]
        sentences = [analysis.sentences[n] for n in kept]
        opening = " ".join(sentence.spoken for sentence in sentences[: 1 + OPENING])
        lemmas = stems(" ".join(word for sentence in sentences for word in sentence.words))
        words += set(lemmas).difference(words)  # so that "win" finds "won"
        gist = analysis.vectors[0] + analysis.vectors[kept[: 1 + OPENING]].sum(axis=0)
        fields["gist"] = (gist / np.linalg.norm(gist)).astype(np.float16).tobytes()
        fields["names"] = list({f"{sound(name)} {name}" for sentence in sentences for name in names_in(sentence)})
        frames = (frame for sentence in sentences for frame in sentence.frames)
        fields[statistics.FIELD] = list(statistics.terms(frames, row.category))
    texts = {"title": stems(row.title), "opening": stems(opening), "text": words}
    return tantivy.Document.from_dict(fields | {field: " ".join(text) for field, text in texts.items()}, SCHEMA)
