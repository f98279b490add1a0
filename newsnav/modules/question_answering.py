"""QA: the sentence that answers a question, or the nearest thing and the admission that it is only that."""

import re
from dataclasses import replace

from newsnav.answering.answerer import Answer, Exchange, Question
from newsnav.answering.scope import story_mentions
from newsnav.conversation.state import Asked, Offer, Ref, Scope
from newsnav.index.records import Sentence
from newsnav.modules import phrases, story_telling, topic_presentation
from newsnav.modules.context import Context, Move, Part
from newsnav.newsroom import interests, subjects

REMEMBERED = 3  # questions and focuses
VAGUE = 0.15  # probability of a focus
LONGEST_BACKGROUND = 35  # words
_WHAT_ABOUT = re.compile(r"\b(what|how) about\b", re.IGNORECASE)


def respond(context: Context) -> Move:
    if context.understanding.focus_probability < VAGUE:  # "What happened?" is answered by telling the story
        return story_telling.go_on(context)
    answer = _answer(context)
    sentence = answer.sentence
    if not answer.found and _changes_the_subject(context):
        return topic_presentation.respond(context)
    if sentence is None:
        onward = topic_presentation.next_headline(context)
        return replace(onward.after(phrases.NO_ANSWER, phrases.MEANWHILE if onward.found else ""), found=False)

    story = context.news.story_at(sentence.article.id)
    assert story is not None
    elsewhere = context.story is None or context.story.id != story.id
    if not (answer.found or elsewhere) and story.lead.extent != "full" and sentence.key in context.memory.heard:
        apology = [phrases.NO_ANSWER, phrases.END_OF_STORY[story.lead.extent], phrases.WANT_THE_NEXT]
        return Move("QA", apology, context.state, [sentence], found=False, offer=Offer("TP"))
    if not (answer.found or elsewhere) and _was_just_read(context, sentence):
        onward = story_telling.go_on(context)
        return replace(onward.after(phrases.NO_ANSWER, phrases.MORE_INSTEAD * (onward.action == "ST")), found=False)
    parts: list[Part] = [phrases.taken_as(answer.respelt[1])] if answer.respelt else []
    if not answer.found:
        parts += [phrases.NO_ANSWER, phrases.NEAREST_ELSEWHERE if elsewhere else phrases.NEAREST]
    elif answer.span_stands_alone and answer.span and (elsewhere or not sentence.parsed.spoken.startswith(answer.span)):
        parts.append(phrases.short_answer(answer.span))
    if answer.found and elsewhere:
        parts += _change_of_story(context, sentence)
    parts += [*_background(context, sentence), sentence]

    preferences = None
    if context.story and not elsewhere and not context.state.asked:
        preferences = interests.learn(context.memory.preferences, context.headline(context.story), interests.ASKED)
    if answer.found and elsewhere:
        left = context.state.article if context.state.left is None else context.state.left
        context = context.entering(story).changed(left=left, scope=Scope())
    state, focus = context.state, context.understanding.focus
    span = answer.span if answer.found else None
    asked = Asked(context.understanding.text, span, Ref.to(sentence) if answer.found else None)
    focuses = (*state.focuses, focus) if focus else state.focuses
    state = context.changed(asked=(*state.asked, asked)[-REMEMBERED:], focuses=focuses[-REMEMBERED:]).state
    offer = Offer("ST", article=story.lead.id) if elsewhere else Offer("PP")
    return Move("QA", parts, state, [sentence], answer.found, span, offer, preferences)


def _answer(context: Context) -> Answer:
    return context.answer(_question(context), context.news)


def _changes_the_subject(context: Context) -> bool:
    """ "What about the economy?", when this story has nothing on it and others do."""
    said = context.understanding
    if not (said.focus and _WHAT_ABOUT.search(said.text)) or story_mentions(said.focus, context.story, context.news):
        return False
    return bool(subjects.resolve(said.focus, context.news))


def _was_just_read(context: Context, sentence: Sentence) -> bool:
    """As part of the story, or as the nearest thing to another question. To offer it again would be a dead end."""
    last = context.state.last_reply
    if last is None or (last.found and last.action not in ("ST", "PP")):
        return False
    return any(quoted.sentence.key == sentence.key for quoted in last.quotes)


def _question(context: Context) -> Question:
    earlier = tuple(
        Exchange(
            asked.question, asked.span, next(iter(context.sentences_at([asked.answer] if asked.answer else [])), None)
        )
        for asked in context.state.asked
    )
    last_said = context.said[-1] if context.said else None
    return Question(context.understanding.text, context.story, earlier, last_said, context.state.focuses)


def _change_of_story(context: Context, sentence: Sentence) -> list[Part]:
    article = sentence.article
    day = phrases.day_name(article.published.astimezone().date(), context.today) if article.dated else None
    notice: list[Part] = [phrases.SAMPLE_NOTICE] if article.sample and not context.state.introduced else []
    headline = context.news.sentences(article)[0]
    named = [headline] if sentence.position and len(headline.parsed.text.split()) <= LONGEST_BACKGROUND else []
    return [*notice, phrases.from_story(article.outlet, day, another=context.story is not None), *named]


def _background(context: Context, sentence: Sentence) -> list[Sentence]:
    """The sentence before, when the answer's "he" or "it" would otherwise point at nothing."""
    if not sentence.parsed.dangling or not sentence.position:
        return []
    before = context.news.sentences(sentence.article)[sentence.position - 1]
    just_said = any(before.key == said.key for said in context.said[-3:])
    helps = before.position and not (just_said or before.parsed.dangling or before.parsed.boilerplate)
    return [before] if helps and len(before.parsed.text.split()) <= LONGEST_BACKGROUND else []
