"""How questions are put in training: as they were asked, and altered so that they have no answer."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from newsnav.answering.features import speakers
from newsnav.answering.layout import Layout, layout_of, stem_set
from newsnav.answering.records import Exchange, Question
from newsnav.english.questions import FOR_MENTIONS, FOR_WORDS
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.news import News
from newsnav.index.records import Sentence
from newsnav.language.lexicon import stems, tokens
from newsnav.training.corpus import LabelledArticle, LabelledQuestion, Span

Kind = Literal["asked", "no answer", "answer cut", "wrong story", "name changed", "open"]
CUT, CUT_IN_CONVERSATION, CUT_OF_LISTENERS = (
    0.45,
    0.2,
    0.08,
)  # the shares of questions that are asked again without their answers
REMEMBERED = 3  # exchanges, as in a dialogue
LEAST_LEFT = 0.65  # of an article's sentences, once its answer is cut out
LISTENING, AFTER_A_QUESTION = 0.5, 0.1  # the shares of lone questions that follow some reading, or another question
MISHEARD = 0.4  # the share of exchanges that are remembered with the ranker's answer, right or wrong
INVENTING = 0.5  # the share of articles for which questions are invented
SHORT = 6  # words
_NAMED = ("PERSON", "GPE", "ORG")


@dataclass(frozen=True)
class QuestionSetting:
    kind: Kind
    article: LabelledArticle
    question: Question
    layout: Layout
    right: frozenset[int]  # the keys of the sentences that hold the answer
    span: str | None = None  # the short answer


class Situations:
    """Those of one article. Its dice depend on the article alone, so a run can be repeated in part."""

    def __init__(self, article: LabelledArticle, news: News) -> None:
        indexed = news.by_url[article.url]
        self.article, self.story = article, news.story_of(indexed)
        self.layout, self._dice = layout_of(news.sentences(indexed)), random.Random(article.id)
        self._lone = [each for each in article.questions if each.turn is None and each.evidence]

    def opening(self, text: str, *, in_conversation: bool = False) -> Question:
        """A question after the headline, after some of the article, or after another question."""
        sentences, chance = self.layout.sentences, self._dice.random()
        others = [each for each in self.article.questions if each.evidence and each.question != text]
        if others and (in_conversation or (self._lone and chance < AFTER_A_QUESTION)):
            other = self._dice.choice(others)
            answer = next(iter(self._holding(other)), sentences[0])
            return Question(text, self.story, (Exchange(other.question, other.answer, answer),), answer)
        return Question(text, self.story, (), self._dice.choice(sentences[:4]) if chance < LISTENING else sentences[0])

    def asked(self, labelled: LabelledQuestion, question: Question) -> QuestionSetting:
        kind: Kind = "no answer" if labelled.exhaustive and not labelled.evidence else "asked"
        return replace(self._situation(kind, question, self._holding(labelled)), span=labelled.answer)

    def start(self, labelled: LabelledQuestion) -> Question:
        """The state in which a question that follows no other is asked."""
        if not labelled.exhaustive:
            return self.opening(labelled.question)
        headline, *body = self.layout.sentences
        lead = next((sentence for sentence in body if not sentence.parsed.boilerplate), headline)
        heard = headline if labelled.from_elsewhere else next(iter(self._at(labelled.heard)), lead)
        return Question(labelled.question, self.story, (), heard)

    def after(self, labelled: LabelledQuestion, question: Question, guess: Sentence) -> Question:
        """The state once a question has been answered: mostly rightly, but sometimes with the ranker's `guess`."""
        holding = self._holding(labelled)
        if labelled.exhaustive:  # the next question was written for the best answer
            answer = next(iter(self._at(labelled.evidence[0])), None) if labelled.evidence else None
        else:
            answer = holding[0] if holding and self._dice.random() > MISHEARD else guess
        span = labelled.answer if answer in holding or not holding else None
        earlier = (*question.earlier, Exchange(labelled.question, span, answer))[-REMEMBERED:]
        return replace(question, earlier=earlier, last_sentence=answer or question.last_sentence)

    def cut(self, labelled: LabelledQuestion, question: Question) -> Iterator[QuestionSetting]:
        """Sometimes, the question on the article without the paragraphs that hold its evidence or its answer."""
        share = CUT_OF_LISTENERS if labelled.exhaustive else CUT if labelled.turn is None else CUT_IN_CONVERSATION
        if self._dice.random() > share:
            return
        sentences, answer = self.layout.sentences, (labelled.answer or "").strip(" .,\"'").lower()
        holding = [
            *self._holding(labelled),
            *(s for s in sentences if len(answer) > 3 and answer in s.parsed.text.lower()),
        ]
        paragraphs = {sentence.parsed.paragraph for sentence in holding}
        distinct = {sentence.key: sentence for sentence in reversed(sentences)}  # a repeated line is kept once
        kept = [each for each in sentences if each is distinct[each.key] and each.parsed.paragraph not in paragraphs]
        if not holding or len(kept) < LEAST_LEFT * len(sentences):
            return
        moved = {sentence.key: replace(sentence, position=n) for n, sentence in enumerate(kept)}
        shorter = list(moved.values())

        def now(sentence: Sentence | None) -> Sentence | None:
            """A sentence that was cut out gives way to the one before it."""
            earlier = [each for each in kept if sentence and each.position <= sentence.position]
            return moved[(earlier or kept)[-1 if earlier else 0].key] if sentence else None

        earlier = tuple(replace(exchange, sentence=now(exchange.sentence)) for exchange in question.earlier)
        question = replace(question, earlier=earlier, last_sentence=now(question.last_sentence))
        yield QuestionSetting("answer cut", self.article, question, Layout(shorter), frozenset())

    def wants_invented(self) -> bool:
        """Listeners' own questions already have every kind that would be invented."""
        return not self.article.is_exhaustive and self._dice.random() < INVENTING

    def invented(self, others: Sequence[LabelledArticle]) -> Iterator[QuestionSetting]:
        """`others` lend their questions."""
        for in_conversation in (False, True):
            lent = [q.question for a in others for q in a.questions if (q.turn is not None) == in_conversation]
            if text := next(filter(self._is_foreign, self._dice.sample(lent, min(len(lent), 20))), None):
                yield self._situation("wrong story", self.opening(text), [])
        yield from self._name_changed()
        yield from self._open()

    def interrupting(self, others: Sequence[LabelledArticle]) -> Iterator[QuestionSetting]:
        """A short question from another article in mid-conversation, where nearly all real ones have an answer."""
        lent = [each.question for other in others for each in other.questions if len(each.question.split()) <= SHORT]
        if text := next(filter(self._is_foreign, self._dice.sample(lent, min(len(lent), 20))), None):
            yield self._situation("wrong story", self.opening(text, in_conversation=True), [])

    def _name_changed(self) -> Iterator[QuestionSetting]:
        """ "What did the mayor of Atlanta order?", with another of the article's places for Atlanta."""
        names = self._names()
        for labelled in self._dice.sample(self._lone, len(self._lone)):
            near = stem_set(" ".join([labelled.question, *(s.parsed.spoken for s in self._holding(labelled))]))
            for name, label in names.items():
                rivals = [other for other in names if names[other] == label and near.isdisjoint(stem_set(other))]
                if f" {name}" in labelled.question and rivals:
                    text = labelled.question.replace(name, self._dice.choice(rivals))
                    yield self._situation("name changed", self.opening(text), [])
                    return

    def _open(self) -> Iterator[QuestionSetting]:
        """Question sets have few that ask what somebody says, or what there is about them. The parser labels these."""
        body = [(s, own) for s, own in zip(self.layout.sentences, speakers(self.layout), strict=True) if s.position]
        spoken = {name: [s for s, own in body if stem_set(name) <= own] for name in self._names()}
        speaking, silent = ([name for name in spoken if bool(spoken[name]) == speaks] for speaks in (True, False))
        for names in (speaking, silent if self._dice.random() < 0.5 else []):
            if names:
                name = self._dice.choice(names)
                yield self._situation("open", self.opening(self._dice.choice(FOR_WORDS).format(name)), spoken[name])
        if spoken and self._dice.random() < 0.3:
            name = self._dice.choice(list(spoken))
            naming = [s for s, _ in body if name in s.parsed.spoken and not s.parsed.boilerplate]
            yield self._situation("open", self.opening(self._dice.choice(FOR_MENTIONS).format(name)), naming)

    def _names(self) -> dict[str, str]:
        """With their labels."""
        entities = (e for s in self.layout.sentences if not s.parsed.boilerplate for e in s.parsed.entities)
        return {e.text: e.label for e in entities if e.label in _NAMED and e.text.replace(" ", "").isalpha()}

    def _is_foreign(self, text: str) -> bool:
        """A question such as "Who said that?" has an answer in any article."""
        content = stems(" ".join(word for word in tokens(text) if word not in FUNCTION_WORDS))
        return not self.layout.vocabulary.issuperset(content)

    def _at(self, span: Span | None) -> list[Sentence]:
        return self._holding(LabelledQuestion(self.article.id, evidence=(span,) if span else ()))

    def _holding(self, labelled: LabelledQuestion) -> list[Sentence]:
        return [sentence for sentence in self.layout.sentences if self.article.answers(labelled, sentence.parsed.text)]

    def _situation(self, kind: Kind, question: Question, right: Sequence[Sentence]) -> QuestionSetting:
        return QuestionSetting(kind, self.article, question, self.layout, frozenset(sentence.key for sentence in right))
