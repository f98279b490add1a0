"""What every turn must keep track of, whichever module spoke: what was heard, and the listener's patience."""

from dataclasses import replace

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from newsnav.conversation.memory import Heard
from newsnav.conversation.state import LastReply, Quoted, Ref
from newsnav.decision.states import FOR_CONFIRMING, FOR_SILENCE_ON_SILENCE, INTENTS
from newsnav.index.records import Sentence
from newsnav.modules import phrases
from newsnav.modules.context import Context, Move

SAID = 10  # sentences of context
GRUDGE = 10  # turns for which a frustration point counts
AS_GOOD_AS_HEARD = 0.9  # of a sentence


def text_of(move: Move) -> str:
    return " ".join(filter(None, map(phrases.spoken, move.parts)))


def settle(before: Context, move: Move) -> Context:
    """The state and the memory once the reply has been given."""
    state, memory = move.state, before.memory
    spoken = [part for part in move.parts if isinstance(part, Sentence)]
    new = [Heard.of(sentence, before.now) for sentence in spoken if sentence.key not in memory.heard]
    memory = replace(memory.adding(new) if new else memory, preferences=move.preferences or memory.preferences)
    state = structs.replace(state, playing=bool(spoken))
    if not move.aside:
        said = (*state.said, *map(Ref.to, spoken))[-SAID:]
        state = structs.replace(state, last_action=move.action, offer=move.offer, said=said)
        if move.parts:
            state = structs.replace(state, last_reply=_record(move, {heard.key for heard in new}))
    return replace(before, state=state, memory=memory)


def _record(move: Move, new: set[int]) -> LastReply:
    text, places, at = text_of(move), {}, 0
    for part in move.parts:
        length = len(phrases.spoken(part))
        if isinstance(part, Sentence):
            places[part.key] = (at / len(text), (at + length) / len(text))
        at += length + bool(length)
    quotes = tuple(Quoted(Ref.to(s), *places.get(s.key, (0.0, 0.0)), s.key in new) for s in move.sources)
    return LastReply(move.action, text, quotes, move.found, move.answer)


def cut_off(context: Context, played: float) -> Context:
    """Take back what the last reply did not get to say. Its story is the one that it had reached."""
    state = context.state
    last = state.last_reply
    if played >= 1 or last is None or not state.playing or context.understanding.control == "repeat":
        return context
    unplayed = {q.sentence for q in last.quotes if q.new and played < q.start + AS_GOOD_AS_HEARD * (q.end - q.start)}
    unbegun = {q.sentence.article for q in last.quotes} - {q.sentence.article for q in last.quotes if q.start < played}
    stories = [*state.trail, *([] if state.article is None else [state.article])]
    while last.action == "TP" and len(last.quotes) > 1 and len(stories) > 1 and stories[-1] in unbegun:
        stories.pop()
    memory = context.memory.without({ref.key for ref in unplayed})
    said = tuple(ref for ref in state.said if ref not in unplayed)
    return replace(context, memory=memory).changed(
        said=said, trail=tuple(stories[:-1]), article=stories[-1] if stories else None
    )


def count_patience(move: Move, action: str, *, spoke: bool, pause_after: int) -> Move:
    """Keep the frustration points that can be seen from here, and pause a briefing that nobody answers."""
    state = move.state
    points = FOR_CONFIRMING * (action == "CO") + FOR_SILENCE_ON_SILENCE * (action == "KS" and not spoke)
    unanswered = state.unanswered if spoke and action == "KS" else 0 if spoke else state.unanswered + 1
    state = structs.replace(state, frustration=(*state.frustration, points)[-GRUDGE:], unanswered=unanswered)
    if unanswered < pause_after or state.paused:
        return replace(move, state=state)
    parts = [*move.parts, phrases.PAUSING] if move.parts else []
    return replace(move, parts=parts, state=structs.replace(state, paused=True))


def why(action: str, belief: NDArray[np.float64]) -> str:
    intent, focus = np.unravel_index(belief.argmax(), belief.shape)
    likeliest = f"{INTENTS[intent]} {'with' if focus else 'without'} a focus ({belief.max():.0%})"
    return f"The likeliest state is {likeliest}, and at this belief {action} has the highest value."
