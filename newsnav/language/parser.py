"""From text to analysed sentences."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from newsnav.language import boilerplate
from newsnav.language.analysis import Analysis, Entity, Parsed
from newsnav.language.context import contexts
from newsnav.language.embedder import embed
from newsnav.language.frames import SPEECH, frames
from newsnav.language.splitter import LONGEST_SENTENCE, RawSentence, is_finished, quotations, split
from newsnav.language.syntax import Tree, Word, trees


def parse(text: str) -> Parsed:
    """An utterance or a headline, taken as one sentence."""
    piece = _whole(text)
    (words,) = trees([piece.text])
    return _parsed(piece, Tree(piece.text, words, quotations(piece.text, False)))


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
    parses = [
        Tree(tidied, words, quotations(tidied, piece.in_quote))
        for piece, tidied, words in zip(pieces, texts, trees(texts), strict=True)
    ]
    return tuple(_in_context(pieces, parses))


def _whole(text: str) -> RawSentence:
    return RawSentence(" ".join(text.split())[:LONGEST_SENTENCE], 0, True, False)


def _in_context(pieces: Sequence[RawSentence], parses: Sequence[Tree]) -> Iterator[Parsed]:
    prose = sum(is_finished(piece.text) for piece in pieces[1:]) >= 2  # more than a teaser
    datelined = any(boilerplate.without_dateline(piece.text) != piece.text for piece in pieces[:2])
    report = [
        n
        for n, (piece, tree) in enumerate(zip(pieces, parses, strict=True))
        if n == 0
        or not (
            boilerplate.is_boilerplate(piece.text)
            or (prose and boilerplate.is_heading(piece))
            or _is_caption(piece, tree, after_dateline=datelined and piece.paragraph == 2)
            or piece.text.casefold().rstrip(".") == pieces[0].text.casefold()
        )
    ]
    found = dict(zip(report[1:], contexts([pieces[n] for n in report], [parses[n] for n in report]), strict=True))
    for n, (piece, tree) in enumerate(zip(pieces, parses, strict=True)):
        parsed = _parsed(piece, tree)
        if context := found.get(n):
            leans_on = tuple(sorted(report[other] for other in context.leans_on))
            dangling = bool(leans_on) and n != report[1]
            quotation = report[context.quotation]
            yield replace(parsed, spoken=context.spoken, dangling=dangling, leans_on=leans_on, quotation=quotation)
        else:
            yield replace(parsed, boilerplate=n > 0)


def _is_caption(piece: RawSentence, tree: Tree, *, after_dateline: bool) -> bool:
    """A sentence that tells of an act in the present, and either ends on the photo's date or is short and stands
    after the lead, where wire copy keeps its caption."""
    placed = after_dateline and piece.alone and len(piece.text) <= 140
    if tree.quoted or not (placed or boilerplate.PHOTO_DATE.search(piece.text)):
        return False
    root = next(word for word in tree.words if word.head is None)
    subject = root.child("nsubj")
    acts = root.tag in ("VBZ", "VBP") and root.lemma not in SPEECH and root.lemma not in ("be", "have", "come")
    return acts and subject is not None and subject.tag.startswith("NN") and not tree.text.startswith(("The ", "But "))


def _parsed(piece: RawSentence, tree: Tree) -> Parsed:
    words = tuple(word.lemma for word in tree.words if word.content)
    found = frames(tree.text, tree.words, tree.quoted)
    return Parsed(piece.text, tree.text, piece.paragraph, words, _entities(tree), found, False, False)


def _entities(tree: Tree) -> tuple[Entity, ...]:
    spans: list[list[Word]] = []
    for word in tree.words:
        if word.opens_entity:
            spans.append([word])
        elif word.entity:
            spans[-1].append(word)
    return tuple(Entity(tree.text[span[0].start : span[-1].end], span[0].entity) for span in spans)
