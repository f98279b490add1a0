"""Gives a request to its module, and resolves the handovers between modules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, get_type_hints

from newsnav.conversation.acts import ACTS
from newsnav.conversation.reply import Handover, Outcome, Reply, hand_over
from newsnav.conversation.request import Request
from newsnav.conversation.segments import Segment
from newsnav.conversation.state import State
from newsnav.dialogue.transport import TRANSPORT
from newsnav.english.phrases.stories import NO_STORY
from newsnav.index.records import Story
from newsnav.modules import (
    confirmation,
    greeting,
    keep_silence,
    proactive_presentation,
    question_answering,
    story_telling,
    topic_presentation,
)
from newsnav.modules.question_answering import FindAnswer
from newsnav.newsroom import finding
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.programme import Programme
from newsnav.selection.narrator import Narrator

MODULES = {
    "TP": topic_presentation,
    "ST": story_telling,
    "QA": question_answering,
    "PP": proactive_presentation,
    "GR": greeting,
    "KS": keep_silence,
    "CO": confirmation,
}
MOST_HANDOVERS = 8  # in one turn; more would be a loop


def route(handover: Handover, listener: ListenerNews, narrator: Narrator, find: FindAnswer) -> tuple[str, Reply]:
    """The module that replied in the end, and its reply after what the others said in handing over."""
    preface: tuple[Segment, ...] = ()
    found, preferences = True, None
    for _ in range(MOST_HANDOVERS):
        preface, found = preface + handover.preface, found and handover.found
        preferences, state = handover.preferences or preferences, handover.state
        memory = replace(listener.memory, preferences=preferences) if preferences else listener.memory
        listener = replace(listener, memory=memory, skipped=state.skipped)
        story = listener.news.story_at(state.article)
        available: dict[object, object] = {
            Request: handover.request,
            State: state,
            Story: story,
            Story | None: story,
            ListenerNews: listener,
            Programme: Programme(state, listener, narrator),
            Narrator: narrator,
            FindAnswer: find,
        }
        outcome = next(filter(None, (_call(step, available, state) for step in _steps(handover))))
        if isinstance(outcome, Reply):
            reply = replace(outcome, found=found and outcome.found, preferences=outcome.preferences or preferences)
            return handover.module, reply.after(*preface)
        handover = outcome
    raise RuntimeError(f"the modules keep handing {handover.request.act} over")


def _steps(handover: Handover) -> list[Callable[..., Outcome | None]]:
    """The functions that may reply, in order."""
    act, module = handover.request.act, MODULES[handover.module]
    if act in TRANSPORT and handover.module == ACTS[act].intent:
        return [TRANSPORT[act]]
    manner = module.MANNERS.get(act, module.respond)
    if module is question_answering and act == "question":
        return [finding.topic_instead, manner]
    return [story_telling.find_story, manner] if module is story_telling else [manner]


def _call(function: Callable[..., Outcome | None], available: Mapping[object, object], state: State) -> Outcome | None:
    """A function gets what its parameters' types name. One that needs a story is not called while none is open."""
    needs = _needs(function)
    if Story in needs.values() and available[Story] is None:
        return hand_over("news", state, NO_STORY)
    return function(**{name: available[kind] for name, kind in needs.items()})


@cache
def _needs(function: Callable[..., Outcome | None]) -> dict[str, Any]:
    return {name: kind for name, kind in get_type_hints(function).items() if name != "return"}
