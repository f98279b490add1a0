"""A question as it is matched: its terms, its frames, the kind of answer it wants and what it leaves unsaid."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from newsnav.answering.layout import Gloss, glossed, layout_of, stem_set
from newsnav.answering.names import respell_question
from newsnav.answering.records import Exchange, Question
from newsnav.english import questions
from newsnav.english.words import FUNCTION_WORDS, PRONOUNS
from newsnav.index.news import News
from newsnav.index.records import Sentence
from newsnav.language.analysis import Frame, Vectors
from newsnav.language.embedder import embed
from newsnav.language.frames import frames
from newsnav.language.lexicon import rarity, stems, tokens
from newsnav.language.syntax import Word, trees

LONGEST = 40  # words. A longer turn ends in its question.


@dataclass(frozen=True)
class Term:
    word: str  # a lemma
    stem: str
    rarity: float  # in English, from 0 to 1
    name: bool  # part of a proper name


@dataclass(frozen=True)
class Query:
    text: str
    respelt: tuple[str, str] | None
    terms: tuple[Term, ...]
    frames: tuple[Frame, ...]
    wants: str  # one of questions.WANTS
    pronoun: bool  # "How old is he?"
    another: bool  # "And the other one?"
    topic: str | None  # of a vague question: "markets" in "How did the markets do today?"
    story_id: str | None  # of the open story
    earlier: tuple[Exchange, ...]
    last: Exchange | None  # what a pronoun or a bare "When?" may refer to
    anchor: Sentence | None  # what was said last, unless that was only the headline
    person: Gloss | None  # whom its "he" or "she" probably means
    naming: tuple[Term, ...] = ()  # its terms, and those of a preface such as "that curfew you mentioned"
    points_back: bool = False  # it has words such as "earlier" or "that thing about"

    @cached_property
    def plain(self) -> str:
        """Its words in lower case, with no punctuation."""
        return " ".join(tokens(self.text))

    @property
    def leans(self) -> bool:
        """It can't be understood without what came before."""
        is_short = len(self.terms) < 2 and not (self.wants == "words" and any(term.name for term in self.terms))
        return self.pronoun or self.another or is_short

    @property
    def yes_or_no(self) -> bool:
        """No span answers it, though it may also want a cause or a name: "Is the cause known?"."""
        return bool(questions.YES_OR_NO.search(self.plain))

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(term.stem for term in self.terms)

    @property
    def is_open(self) -> bool:
        """It wants no one fact, but whatever is said of its subject: "What about Okafor?"."""
        is_one_thing = len(self.terms) == 1 or all(term.name for term in self.terms)
        return bool(self.terms) and is_one_thing and bool(questions.OPEN.search(self.plain))

    @cached_property
    def vector(self) -> Vectors:
        return embed([self.text])[0]  # type: ignore[no-any-return]

    @cached_property
    def in_context(self) -> str:
        """As the cross-encoder gets it. One that leans on the last exchange has that as an aside."""
        text = glossed(self.text, [self.person] if self.person else [])
        if not (last := self.last) or not self.leans:
            return text
        aside = ": ".join(filter(None, [_clip(punctuated(last.question), 12), _clip(last.span or "", 8)]))
        return f"{text[:-1]} ({aside})?"

    def in_conversation(self, shown: Sequence[Sentence]) -> str:
        """As the reader gets it: after the sentence that it leans on, and the last two exchanges.

        A few words are enough to point at a sentence that the reader is `shown` anyway.
        """
        parts = []
        if self.leans and self.anchor:
            parts.append(f'You said: "{_clip(self.anchor.parsed.spoken, 6 if self.anchor in shown else 24)}".')
        for exchange in self.earlier[-2:] if self.earlier and self.last == self.earlier[-1] else ():
            parts.append(f"Q: {_clip(punctuated(exchange.question), 14)}?")
            parts += [f"A: {_clip(exchange.span, 10)}."] if exchange.span else []
        return " ".join([*parts, f"Q: {self.text}"])


def interpret(question: Question, news: News) -> Query:
    text, respelt = respell_question(punctuated(questions.without_asides(question.text)), question.story, news)
    (words,) = trees([text])
    said = tokens(text)
    plain, terms = " ".join(said), tuple(dict.fromkeys(term for word in words for term in _terms(word)))
    wants = questions.kind_wanted(plain)
    if wants == "words":
        terms = tuple(term for term in terms if term.word not in questions.ASKING_FOR_WORDS)
    subject = [term.word for term in terms if term.word not in questions.UNSPECIFIC]
    acts = any(word.tag.startswith("VB") and word.lemma in subject for word in words)
    heard, last = question.last_sentence, _referent(question)
    return Query(
        text,
        respelt,
        terms,
        frames(text, words),
        wants,
        not PRONOUNS.isdisjoint(said),
        bool(questions.ANOTHER.search(plain)),
        " ".join(subject) if subject and not acts and questions.VAGUE.search(plain) else None,
        question.story.id if question.story else None,
        question.earlier,
        last,
        heard if heard and (heard.position or question.earlier) else None,
        _person(said, terms, last, heard, news),
        tuple(term for term in (*terms, *_preface(question.text)) if term.word not in questions.POINTING),
        bool(questions.POINTS_BACK.search(" ".join(tokens(question.text[-1000:])))),
    )


def _preface(text: str) -> list[Term]:
    asked = tokens(questions.without_asides(text))
    words = (word for word in tokens(text[-1000:])[-LONGEST:] if word not in asked and word not in FUNCTION_WORDS)
    return [Term(word, stem, rarity(word), False) for word in dict.fromkeys(words) for stem in stems(word)]


def _person(
    said: Sequence[str], terms: Sequence[Term], last: Exchange | None, heard: Sentence | None, news: News
) -> Gloss | None:
    """Who "he" or "she" is: the person of the last answer, or of the last question, or of the sentence just heard."""
    pronoun = next((word for word in said if word in questions.SINGULAR_PRONOUNS), None)
    if not pronoun or not heard:
        return None
    layout = layout_of(news.sentences(heard.article))
    people = [alias.others[0] for own in layout.aliases for alias in own if alias.is_person]
    asked = {term.stem for term in terms if term.name}
    nearby = [alias for own in layout.aliases[heard.position : heard.position + 1] for alias in own if alias.is_person]
    texts = [last.span or "", last.question] if last else []
    named = (name for text in texts for name in people if not stem_set(name).isdisjoint(stems(text)))
    name = next(chain(named, (alias.others[0] for alias in nearby)), None)
    return Gloss(pronoun, name) if name and asked.isdisjoint(stem_set(name)) else None


def _referent(question: Question) -> Exchange | None:
    """The last exchange, unless the talk has moved on; or else a focus that the last sentence said has named."""
    heard, last = question.last_sentence, question.earlier[-1] if question.earlier else None
    if last and (not heard or not last.sentence or last.sentence.key == heard.key):
        return last
    named = heard.parsed.spoken.casefold() if heard else ""
    return next((Exchange(focus, None, None) for focus in question.focuses[::-1] if focus.casefold() in named), None)


def punctuated(text: str) -> str:
    """As the models saw questions in training, whatever the recogniser left out."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    text = " ".join(word[:40] for word in printable.split()[-LONGEST:]).rstrip("?.! ")
    return f"{text[:1].upper()}{text[1:]}?"


def _clip(text: str, words: int) -> str:
    return " ".join(text.split()[:words]).rstrip(".?")


def _terms(word: Word) -> list[Term]:
    name = word.tag.startswith("NNP")
    if word.text.isupper() and word.text.count(".") > 1:  # "U.S." is one term, as "US" is
        return [Term(short := "".join(tokens(word.text)), short, rarity(short), True)]
    if word.text != "US" and FUNCTION_WORDS.issuperset(tokens(word.text)):
        return []
    lemma = word.text if name else word.lemma
    pairs = zip(tokens(lemma), stems(lemma), strict=True)
    return [Term(token, stem, rarity(token), name) for token, stem in pairs if len(token) > 1 or token.isdigit()]
