"""Fits the network that says which story a question is about, by asking questions in and out of their own stories."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from newsnav.answering.query import interpret
from newsnav.answering.ranker import Network
from newsnav.answering.records import Question
from newsnav.answering.which_story import Candidates, candidates
from newsnav.english.questions import FOR_WORDS
from newsnav.index.news import News
from newsnav.index.records import Story
from newsnav.language.lexicon import is_known, stems
from newsnav.training.answers.fitting import Flags, fit_choice
from newsnav.training.corpus import LabelledArticle, LabelledQuestion

Kind = Literal["open", "heard", "unheard", "none open", "absent"]  # where the question's own story is
HEARD = 6  # other stories
OF_OTHER_SETS, LEAVING = 0.4, 0.25  # the share of their questions that are asked, and of those, asked from elsewhere
ASKING_FOR_WORDS, RARE = 0.2, 4  # the share of articles that get such a question, and the most that have its name
SELF_CONTAINED = 7  # words, from which such a question is taken to name its subject


@dataclass(frozen=True)
class StoryExample:
    kind: Kind
    article: LabelledArticle
    candidates: Candidates
    right: Flags


def story_examples(articles: Sequence[LabelledArticle], news: News) -> Iterator[StoryExample]:
    stories = {each: news.story_at(news.by_url[each.url].id) for each in articles if each.url in news.by_url}
    for article, own in stories.items():
        dice = random.Random(article.id)
        others = [story for each, story in stories.items() if each.set == article.set and story and story != own]
        for labelled in (*article.questions, *_for_words(article, news, dice)):
            for kind in _kinds(labelled, dice) if own and others else ():
                assert own
                question = _asked(labelled.question, kind, own, dice.choices(others, k=HEARD + 1), dice)
                if found := candidates(interpret(question, news), question, news):
                    wanted = question.story if kind == "absent" and question.story else own
                    yield StoryExample(kind, article, found, np.array([each.id == wanted.id for each in found.stories]))


def fit_story_choice(examples: Sequence[StoryExample], untrained: Network) -> Network:
    lists = [(example.candidates.features, example.right) for example in examples]
    if not any(right.any() and not right.all() for _, right in lists):
        return untrained
    return fit_choice(lists, tuple(lists[0][0]), units=6, decay=8)


def _for_words(article: LabelledArticle, news: News, dice: random.Random) -> list[LabelledQuestion]:
    """ "What did Okafor say?" means Okafor's own story if the name is rare. Listeners' questions have few such."""
    sentences = news.sentences(news.by_url[article.url])
    people = (entity.text for each in sentences for entity in each.parsed.entities if entity.label == "PERSON")
    surnames = sorted({name.split()[-1] for name in people if " " in name and name.replace(" ", "").isalpha()})
    rare = [name for name in surnames if not is_known(name) and news.search.frequency(stems(name)[0]) <= RARE]
    if not rare or dice.random() > ASKING_FOR_WORDS:
        return []
    return [LabelledQuestion(article.id, dice.choice(FOR_WORDS).format(dice.choice(rare)), from_elsewhere=True)]


def _kinds(labelled: LabelledQuestion, dice: random.Random) -> list[Kind]:
    away: list[Kind] = ["heard", "unheard"]
    if labelled.from_elsewhere:
        return [*away, dice.choice(["open", "none open", "absent"])]
    if not labelled.exhaustive and dice.random() > OF_OTHER_SETS:
        return []
    can_leave = not labelled.exhaustive and labelled.turn is None and len(labelled.question.split()) >= SELF_CONTAINED
    return [dice.choice([*away, "none open", "absent"]) if can_leave and dice.random() < LEAVING else "open"]


def _asked(text: str, kind: Kind, own: Story, others: list[Story], dice: random.Random) -> Question:
    opened, *heard = others
    if kind == "heard":
        heard.insert(dice.randrange(len(heard)), own)
    question = Question(text, {"open": own, "none open": None}.get(kind, opened), heard=tuple(heard))
    return replace(question, audible=lambda article: article.story_id != own.id) if kind == "absent" else question
