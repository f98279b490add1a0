"""From text to analysed sentences."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from newsnav.language import boilerplate, spoken
from newsnav.language.analysis import Analysis, Entity, Parsed
from newsnav.language.embedder import embed
from newsnav.language.frames import SPEECH, frames
from newsnav.language.pronouns import namings
from newsnav.language.splitter import LONGEST_SENTENCE, Piece, is_finished, quotations, split
from newsnav.language.spoken import Reading
from newsnav.language.syntax import Word, trees


def parse(text: str) -> Parsed:
    """An utterance or a headline, taken as one sentence."""
    piece = _whole(text)
    (words,) = trees([piece.text])
    return _parsed(piece, Reading(piece.text, words, quotations(piece.text, False)))


def analyse(title: str | None, text: str) -> Analysis:
    """An article. Without a title its first real sentence is the headline."""
    sentences = read(title, text)
    return Analysis(sentences, embed([sentence.spoken for sentence in sentences]))


def read(title: str | None, text: str) -> tuple[Parsed, ...]:
    """An article's sentences without their vectors, the headline first."""
    body = split(text)
    headline = (
        _whole(title or "")
        if title or not body
        else body.pop(boilerplate.headline_position(body))._replace(paragraph=0)
    )
    pieces = [headline, *body]
    texts = [headline.text if title else boilerplate.tidy(headline.text), *(boilerplate.tidy(p.text) for p in body)]
    readings = [
        Reading(tidied, words, quotations(tidied, piece.in_quote))
        for piece, tidied, words in zip(pieces, texts, trees(texts), strict=True)
    ]
    return tuple(_in_context(pieces, readings))


def _whole(text: str) -> Piece:
    return Piece(" ".join(text.split())[:LONGEST_SENTENCE], 0, True, False)


def _in_context(pieces: Sequence[Piece], readings: Sequence[Reading]) -> Iterator[Parsed]:
    prose = sum(is_finished(piece.text) for piece in pieces[1:]) >= 2  # more than a teaser
    datelined = any(boilerplate.without_dateline(piece.text) != piece.text for piece in pieces[:2])
    report = [
        n
        for n, (piece, reading) in enumerate(zip(pieces, readings, strict=True))
        if n == 0
        or not (
            boilerplate.is_boilerplate(piece.text)
            or (prose and boilerplate.is_heading(piece))
            or _is_caption(piece, reading, after_dateline=datelined and piece.paragraph == 2)
            or piece.text.casefold().rstrip(".") == pieces[0].text.casefold()
        )
    ]
    named = dict(zip(report, namings([readings[n] for n in report]), strict=True))
    for n, (piece, reading) in enumerate(zip(pieces, readings, strict=True)):
        parsed = _parsed(piece, reading)
        if n == 0:
            yield parsed
        elif n not in named:
            yield replace(parsed, boilerplate=True)
        else:
            naming = named[n]
            said = spoken.without_link(naming.applied(reading.text) if naming else reading.text)
            yield replace(parsed, spoken=said, dangling=spoken.is_dangling(reading, naming.pronoun if naming else None))


def _is_caption(piece: Piece, reading: Reading, *, after_dateline: bool) -> bool:
    """A sentence that tells of an act in the present, and either ends on the photo's date or is short and stands
    after the lead, where wire copy keeps its caption."""
    placed = after_dateline and piece.alone and len(piece.text) <= 140
    if reading.quoted or not (placed or boilerplate.PHOTO_DATE.search(piece.text)):
        return False
    root = next(word for word in reading.words if word.head is None)
    subject = root.child("nsubj")
    acts = root.tag in ("VBZ", "VBP") and root.lemma not in SPEECH and root.lemma not in ("be", "have", "come")
    return (
        acts and subject is not None and subject.tag.startswith("NN") and not reading.text.startswith(("The ", "But "))
    )


def _parsed(piece: Piece, reading: Reading) -> Parsed:
    words = tuple(word.lemma for word in reading.words if word.content)
    found = frames(reading.text, reading.words, reading.quoted)
    return Parsed(piece.text, reading.text, piece.paragraph, words, _entities(reading), found, False, False)


def _entities(reading: Reading) -> tuple[Entity, ...]:
    spans: list[list[Word]] = []
    for word in reading.words:
        if word.opens_entity:
            spans.append([word])
        elif word.entity:
            spans[-1].append(word)
    return tuple(Entity(reading.text[span[0].start : span[-1].end], span[0].entity) for span in spans)
