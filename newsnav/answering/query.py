"""A question as it is matched: its terms, its frames, the kind of answer it wants and what it leaves unsaid."""

import re
from dataclasses import dataclass
from functools import cached_property

from newsnav.answering.names import respell_question
from newsnav.answering.records import Exchange, Question
from newsnav.english.words import FUNCTION_WORDS, PRONOUNS
from newsnav.index.news import News
from newsnav.index.records import Sentence
from newsnav.language.analysis import Frame, Vectors
from newsnav.language.embedder import embed
from newsnav.language.frames import frames
from newsnav.language.lexicon import rarity, stems, tokens
from newsnav.language.splitter import vocabulary
from newsnav.language.syntax import Word, trees

LONGEST = 40  # words. A longer turn ends in its question.
_UNSPECIFIC = vocabulary(
    "happen go today tonight yesterday week morning latest late new news lately recently now tell know hear update "
    "thing get fare perform think feel like story situation"
)
_WANTS = {  # the first that matches
    "age": r"\bhow old\b|\bage\b",
    "duration": r"\bhow long\b|\bhow many (years|months|weeks|days|hours)\b",
    "amount": r"\bhow (much|big|far|high|tall|fast|large|deep)\b|\b(price|cost|amount|percent|percentage|score)\b",
    "number": r"\bhow many\b|\bnumber of\b",
    "time": r"^(\w+ )?when\b|\bwhen$|\b(what|which)( \w+ the)? (year|day|date|month|time)\b",
    "place": r"^(\w+ )?where\b|\bwhere$|\b(what|which) (country|city|state|town|place|region|countries)\b",
    "cause": r"^(\w+ )?why\b|\bhow come\b|\b(reason|cause|caused)\b|^(for what|what for)$",
    "person": r"^(\w+ )?(who|whom|whose)\b|\b(who|whom)$|\b(name|named|names|called)\b",
    "words": r"\bwhat .*\b(say|said|says|tell|told|think)\b",
    "verdict": r"^(is|are|was|were|do|does|did|has|have|had|will|would|can|could|should)\b(?!.*\b(what|which|how)\b)",
    "manner": r"^(\w+ )?how\b",
}
WANTS = (*_WANTS, "thing")
_VAGUE = re.compile(
    r"^(\w+ )?(how (?!many|much|old|long)|what (s |is |has |was )?(happen|going on|new|the latest)|any)"
)
_OPEN = re.compile(
    r"^(\w+ )?(what (did|does|has) .+ (say|said|do|done)"
    r"|what (happened to|does it say about|about) .+|who (is|was) .+)$"
)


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
    wants: str  # one of WANTS
    pronoun: bool  # "How old is he?"
    another: bool  # "And the other one?"
    topic: str | None  # of a vague question: "markets" in "How did the markets do today?"
    story_id: str | None  # of the open story
    earlier: tuple[Exchange, ...]
    last: Exchange | None  # what a pronoun or a bare "When?" may refer to
    anchor: Sentence | None  # what was said last, unless that was only the headline

    @cached_property
    def plain(self) -> str:
        """Its words in lower case, with no punctuation."""
        return " ".join(tokens(self.text))

    @property
    def leans(self) -> bool:
        """It can't be understood without what came before."""
        return self.pronoun or self.another or len(self.terms) < 2

    @property
    def yes_or_no(self) -> bool:
        """No span answers it, though it may also want a cause or a name: "Is the cause known?"."""
        return bool(re.search(_WANTS["verdict"], self.plain))

    @property
    def asked_about(self) -> list[Term]:
        """The subject of a question that wants no one fact, such as "What did Okafor say?" or "Who is Okafor?"."""
        subject = [term for term in self.terms if term.word not in ("say", "happen")]
        is_open = _OPEN.search(self.plain) and PRONOUNS.isdisjoint(self.plain.replace(" it say ", " ").split())
        return subject if is_open and (len(subject) == 1 or all(term.name for term in subject)) else []

    @cached_property
    def vector(self) -> Vectors:
        return embed([self.text])[0]  # type: ignore[no-any-return]

    @cached_property
    def in_context(self) -> str:
        """As the models get it. One that leans on the last exchange has that as an aside, lest they answer it."""
        if not (last := self.last) or not self.leans:
            return self.text
        aside = ": ".join(filter(None, [_clip(punctuated(last.question), 12), _clip(last.span or "", 8)]))
        return f"{self.text[:-1]} ({aside})?"


def interpret(question: Question, news: News) -> Query:
    text, respelt = respell_question(punctuated(question.text), question.story, news)
    (words,) = trees([text])
    said = tokens(text)
    plain, terms = " ".join(said), tuple(dict.fromkeys(term for word in words for term in _terms(word)))
    subject = [term.word for term in terms if term.word not in _UNSPECIFIC]
    acts = any(word.tag.startswith("VB") and word.lemma in subject for word in words)
    heard = question.last_sentence
    return Query(
        text,
        respelt,
        terms,
        frames(text, words),
        next((kind for kind, pattern in _WANTS.items() if re.search(pattern, plain)), "thing"),
        not PRONOUNS.isdisjoint(said),
        bool(re.search(r"\b(else|other|others|another|next|then|second|besides)\b", plain)),
        " ".join(subject) if subject and not acts and _VAGUE.search(plain) else None,
        question.story.id if question.story else None,
        question.earlier,
        _referent(question),
        heard if heard and (heard.position or question.earlier) else None,
    )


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
    if word.text != "US" and FUNCTION_WORDS.issuperset(tokens(word.text)):
        return []
    lemma = word.text if name else word.lemma
    pairs = zip(tokens(lemma), stems(lemma), strict=True)
    return [Term(token, stem, rarity(token), name) for token, stem in pairs if len(token) > 1 or token.isdigit()]
