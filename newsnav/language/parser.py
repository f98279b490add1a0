"""From text to analysed sentences, with spaCy."""

from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Span

from newsnav.language.analysis import Analysis, Entity, Parsed
from newsnav.language.embedder import embed
from newsnav.language.pretrained import spacy_model


@cache
def pipeline() -> Language:
    return spacy.load(spacy_model())


def parse(text: str) -> Parsed:
    """An utterance or a headline, taken as one sentence."""
    return _parsed(pipeline()(text)[:], 0)


def analyse(title: str | None, text: str) -> Analysis:
    """An article. Without a title its first sentence is the headline."""
    paragraphs = [line.strip() for line in text.splitlines() if line.strip()]
    sentences = [parse(title)] if title else []
    for number, doc in enumerate(pipeline().pipe(paragraphs), 1):
        sentences += [_parsed(sentence, number) for sentence in doc.sents]
    return Analysis(tuple(sentences), embed([sentence.spoken for sentence in sentences]))


def _parsed(span: Span, paragraph: int) -> Parsed:
    words = tuple(token.lemma_.lower() for token in span if not (token.is_stop or token.is_punct or token.is_space))
    entities = tuple(Entity(entity.text, entity.label_) for entity in span.ents)
    return Parsed(span.text, span.text, paragraph, words, entities, (), False, False)
