"""From text to analysed sentences."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from newsnav.english.labels import without_labels
from newsnav.english.tidying import tidy
from newsnav.language import boilerplate
from newsnav.language.analysis import Analysis, Entity, Parsed
from newsnav.language.context import contexts
from newsnav.language.embedder import embed
from newsnav.language.frames import frames
from newsnav.language.splitter import LONGEST_SENTENCE, RawSentence, quotations, split
from newsnav.language.syntax import Tree, Word, trees


def parse(text: str) -> Parsed:
    """An utterance or a headline, taken as one sentence."""
    raw = _whole(text)
    (tree,) = _trees([raw], [raw.text])
    return _parsed(raw, tree)


def analyse(title: str | None, text: str, repeated: Mapping[str, int] | None = None) -> Analysis:
    """An article. `repeated` has the lines of it that its outlet prints in other articles, each with how many."""
    sentences = read(title, text, repeated)
    return Analysis(sentences, embed([sentence.spoken for sentence in sentences]))


def read(title: str | None, text: str, repeated: Mapping[str, int] | None = None) -> tuple[Parsed, ...]:
    """An article's sentences without their vectors. The first is its title, or else its first real sentence."""
    body = split(text)
    unwanted = boilerplate.find(body, repeated or {})
    if title or not body:
        headline = _whole(title or "")
    else:
        position = boilerplate.headline_position(body)
        headline = body.pop(position)._replace(paragraph=0)
        del unwanted[position]
    raw = [headline, *body]
    texts = [without_labels(each.text if title and each is headline else tidy(each.text)) for each in raw]
    parses = _trees(raw, texts)
    echo = texts[0].casefold().rstrip(".")
    kept = [0, *(n for n in range(1, len(raw)) if not unwanted[n - 1] and texts[n].casefold().rstrip(".") != echo)]

    sentences = [replace(_parsed(raw[n], parses[n]), boilerplate=n > 0) for n in range(len(raw))]
    for n, context in zip(kept[1:], contexts([raw[n] for n in kept], [parses[n] for n in kept]), strict=True):
        sentences[n] = replace(
            sentences[n],
            spoken=context.spoken,
            boilerplate=False,
            dangling=bool(context.leans_on) and n != kept[1],  # the first has only the headline before it
            leans_on=tuple(sorted(kept[other] for other in context.leans_on)),
            quotation=kept[context.quotation],
        )
    return tuple(sentences)


def _whole(text: str) -> RawSentence:
    return RawSentence(" ".join(text.split())[:LONGEST_SENTENCE], 0, True, False)


def _trees(raw: Sequence[RawSentence], texts: Sequence[str]) -> list[Tree]:
    parses = zip(raw, texts, trees(texts), strict=True)
    return [Tree(text, words, quotations(text, each.in_quote)) for each, text, words in parses]


def _parsed(raw: RawSentence, tree: Tree) -> Parsed:
    words = tuple(word.lemma for word in tree.words if word.content)
    found = frames(tree.text, tree.words, tree.quoted)
    return Parsed(raw.text, tree.text, raw.paragraph, words, _entities(tree), found, False, False)


def _entities(tree: Tree) -> tuple[Entity, ...]:
    spans: list[list[Word]] = []
    for word in tree.words:
        if word.opens_entity:
            spans.append([word])
        elif word.entity:
            spans[-1].append(word)
    return tuple(Entity(tree.text[span[0].start : span[-1].end], span[0].entity) for span in spans)
