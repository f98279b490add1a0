"""The whole answerer on articles that took no part in training, with and without their answers."""

import re
from collections import defaultdict
from dataclasses import replace
from statistics import mean

import msgspec

from newsnav.answering.answerer import Answerer, Exchange, Question
from newsnav.language import reader
from newsnav.language.lexicon import tokens
from newsnav.training.answers.remembering import remembering
from newsnav.training.answers.situations import REMEMBERED, Situations
from newsnav.training.corpus import indexed, overlaps

LEAST_LEFT = 0.7  # of an article, once an answer is cut out


def answerer(models, folder):
    folder.mkdir(parents=True, exist_ok=True)
    name = reader.model(reader.tuning_for(models)).name
    return Answerer(remembering(Answerer.load(models).cascade, folder / "outputs.db", name))


def report(articles, answerer, folder):
    figures = defaultdict(lambda: defaultdict(list))
    with indexed(articles, folder / "whole") as news:
        articles = [article for article in articles if article.url in news.by_url]
        for article, other in zip(articles, articles[-1:] + articles, strict=False):
            asked = (
                listen(article, other, answerer, news) if article.is_exhaustive else converse(article, answerer, news)
            )
            for labelled, answer in asked:
                for name, value in _marks(article, news.by_url[article.url].story_id, labelled, answer):
                    figures[name]["listeners" if article.is_exhaustive else article.set].append(value)
            for labelled in [each for each in article.questions if each.turn is None and not each.exhaustive][:1]:
                answer = answerer.answer(Question(labelled.question), news)
                figures["right sentence first, no story open"][article.set].append(is_right(article, labelled, answer))
    for name, article, answer in _unanswerable([each for each in articles if each.set == "newsqa"], answerer, folder):
        figures[f"{name}: not found"][article.set].append(not answer.found)
        figures[f"{name}: nothing quoted"][article.set].append(answer.verdict == "none")
    for name, by_set in figures.items():
        print(f"{name:56}", *(f"{each} {mean(own):.3f} of {len(own):<4}" for each, own in by_set.items()))


def converse(article, answerer, news):
    """The history of a conversation holds the answerer's own answers, not the true ones."""
    question = opened = _opening(article, news)
    for labelled in article.questions:
        question = replace(opened if labelled.turn is None else question, text=labelled.question)
        answer = answerer.answer(question, news)
        if labelled.evidence:
            yield labelled, answer
        exchange = Exchange(labelled.question, answer.span, answer.sentence)
        earlier = (*question.earlier, exchange)[-REMEMBERED:]
        question = replace(question, earlier=earlier, last_sentence=answer.sentence or question.last_sentence)
        if answer.found and answer.sentence.article not in question.story.articles:
            question = replace(question, story=news.story_of(answer.sentence.article), earlier=(exchange,))


def listen(article, other, answerer, news):
    """Listeners' questions, each in the state that it was written for. `other` is open for those asked elsewhere."""
    situations, question = Situations(article, news), None
    for labelled in article.questions:
        question = replace(question, text=labelled.question) if labelled.follows else situations.start(labelled)
        asked = replace(_opening(other, news), text=labelled.question) if labelled.from_elsewhere else question
        yield labelled, answerer.answer(asked, news)
        question = situations.after(labelled, question, question.last_sentence)


def is_right(article, labelled, answer):
    return answer.sentence is not None and article.answers(labelled, answer.sentence.parsed.text)


def _marks(article, story, labelled, answer):
    holds = any(article.answers(labelled, sentence.parsed.text) for sentence in answer.sentences)
    if labelled.exhaustive:
        place = "from another story" if labelled.from_elsewhere else "in the story"
        if not labelled.from_elsewhere:
            yield "left its story", answer.sentence is not None and answer.sentence.article.story_id != story
        if labelled.evidence:
            yield f"asked {place}: answer given and marked found", holds and answer.found
            yield f"asked {place}: nothing quoted", answer.verdict == "none"
        else:
            yield "no answer: not found", not answer.found
            yield "no answer: nothing quoted", answer.verdict == "none"
            yield from [(f"replies marked {answer.verdict} that hold the answer", False)] if answer.sentences else []
            return
    yield "right sentence first", is_right(article, labelled, answer)
    yield "answer given and marked found", holds and answer.found
    if is_right(article, labelled, answer):
        yield "right first sentences marked found", answer.found
    yield f"replies marked {answer.verdict} that hold the answer", holds
    yield "replies of two sentences", len(answer.sentences) == 2
    yield "short answer said first", answer.span_stands_alone
    if answer.span_stands_alone and labelled.answer:
        shared = set(tokens(answer.span)) & set(tokens(labelled.answer or "")) - {"the", "a", "of", "in"}
        yield "of those, sharing a word with the reference", bool(shared)


def _unanswerable(articles, answerer, folder):
    """Half the articles are indexed at a time, each less the answer to one question. The others' stories are absent."""
    for half in (0, 1):
        cut = [each for article in articles[half::2] for each in list(_without_an_answer(article))[:1]]
        with indexed([article for article, _ in cut], folder / f"cut-{half}") as news:
            text = " ".join(article.text for article, _ in cut).lower()
            for (article, labelled), absent in zip(cut, articles[1 - half :: 2], strict=False):
                opened = _opening(article, news)
                yield "answer cut out", article, answerer.answer(replace(opened, text=labelled.question), news)
                for each in absent.questions[:2]:
                    is_named = any(name.lower() not in text for name in re.findall(r" ([A-Z]\w{3,})", each.question))
                    name = f"story absent, {'with a' if is_named else 'no'} missing name"
                    yield name, article, answerer.answer(replace(opened, text=each.question), news)


def _without_an_answer(article):
    """Without each paragraph that has a question's evidence, or its answer's words."""
    for labelled in article.questions:
        answer = (labelled.answer or "").strip(" .,\"'").lower()
        paragraphs = re.finditer(r"[^\n]+", article.text)
        kept = [m[0] for m in paragraphs if not overlaps(m.span(), labelled.evidence) and answer not in m[0].lower()]
        if len(labelled.question.split()) >= 5 and len("".join(kept)) > LEAST_LEFT * len(article.text):
            yield msgspec.structs.replace(article, text="\n\n".join(kept)), labelled


def _opening(article, news):
    indexed_article = news.by_url[article.url]
    return Question("", news.story_of(indexed_article), (), news.sentences(indexed_article)[0])
