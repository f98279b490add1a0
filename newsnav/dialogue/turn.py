"""One turn: (state, utterance, news) -> (state, reply). Every way in calls this, and it does no I/O of its own."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

from msgspec import structs

from newsnav.answering.answerer import Answer, Question
from newsnav.answering.scope import familiarity
from newsnav.conversation.api import TurnRequest
from newsnav.conversation.memory import Memory
from newsnav.conversation.state import Scope, State
from newsnav.decision.policy import Policy
from newsnav.dialogue import bookkeeping, picking
from newsnav.dialogue.controls import CONTROLS
from newsnav.errors import NotFound
from newsnav.index.news import News
from newsnav.metrics import STAGE_SECONDS
from newsnav.modules import keep_silence, phrases, story_telling, topic_presentation
from newsnav.modules.context import Context, Move
from newsnav.modules.registry import MODULES
from newsnav.selection.narrator import Narrator
from newsnav.understanding.tagger import Tagger

# The hidden state that a listener is known to be in, once a tap or a control phrase has had this done.
_KNOWN = {
    "TP": ("TP", False),
    "ST": ("ST", False),
    "QA": ("QA", True),
    "PP": ("NR", True),
    "GR": ("GR", False),
    "KS": ("NR", False),
}


@dataclass(frozen=True)
class Skills:
    tagger: Tagger
    policy: Policy
    narrator: Narrator
    answer: Callable[[Question, News], Answer]
    pause_after: int  # silent turns


@dataclass(frozen=True)
class Turn:
    action: str  # the module that was chosen, which may have handed over to `move.action`
    move: Move
    context: Context  # as the turn leaves it: the new state, and the memory with this reply in it
    reason: str
    values: dict[str, float] = field(default_factory=dict)


def take_turn(
    request: TurnRequest, state: State | None, memory: Memory, news: News, skills: Skills, now: datetime
) -> Turn:
    """`state` is None in a new session."""
    speaks_first = state is None and request.text is None
    state, text = state or State(), request.text or ""

    with STAGE_SECONDS.labels("understand").time():
        said = skills.tagger.understand(
            text,
            confidence=request.confidence,
            alternatives=tuple(request.alternatives),
            last_action=state.last_action,
            outlets=news.outlets,
            familiarity=familiarity(text, news.story_at(state.article), news),
        )
    context = Context(state, memory, news, said, now, skills.narrator, skills.answer)
    context = bookkeeping.cut_off(context, request.played)
    awake = context.changed(paused=False, ended=False)

    if request.open is not None:
        move, reason = _open(awake, request.open), "A story was opened."
    elif speaks_first:
        move, reason = _start(awake), "A new briefing."
    elif story := picking.picked(awake):
        move, reason = story_telling.go_on(awake.entering(story)), "One of the headlines was picked."
    elif said.control:
        move, reason = CONTROLS[said.control](awake), f"The control phrase “{said.control}”."
    elif state.paused and not said.text:
        move, reason = replace(keep_silence.respond(context), aside=True), "Silence, while the briefing is paused."
    else:
        return _decide(context, awake, skills)

    if not move.aside or state.belief is None:
        move = replace(move, state=_believing(move.state, skills.policy.certain(*_KNOWN[move.action]).ravel().tolist()))
    move = replace(move, state=structs.replace(move.state, unanswered=0))
    return Turn(move.action, move, bookkeeping.settle(context, move), reason)


def _decide(context: Context, awake: Context, skills: Skills) -> Turn:
    """The paper's loop: update the belief (equation 1), and let the policy choose the module."""
    state, said = context.state, context.understanding
    with STAGE_SECONDS.labels("decide").time():
        belief = skills.policy.update(state.belief, state.last_action, said.intents, said.focus_probability)
        values = skills.policy.values(belief, sum(state.frustration))
        action = max(values, key=values.__getitem__)

    with STAGE_SECONDS.labels(action).time():
        listening = context if action == "KS" else awake  # what was meant for somebody else wakes nothing
        move = MODULES[action](replace(listening, state=_believing(listening.state, belief.ravel().tolist())))

    move = bookkeeping.count_patience(move, action, spoke=bool(said.text), pause_after=skills.pause_after)
    return Turn(action, move, bookkeeping.settle(context, move), bookkeeping.why(action, belief), values)


def _open(context: Context, reference: str) -> Move:
    story = context.news.find(reference)
    if story is None:
        raise NotFound("No story has that id or URL.")
    article = context.news.by_url.get(reference)
    return topic_presentation.present(context.changed(scope=Scope()), story.led_by(article) if article else story)


def _start(context: Context) -> Move:
    move = topic_presentation.next_headline(context).after(phrases.greeting("", context.now.astimezone().hour))
    is_new_listener = move.found and not context.memory.heard
    return replace(move, parts=[*move.parts, phrases.HOW_TO_TALK]) if is_new_listener else move


def _believing(state: State, belief: list[float]) -> State:
    return structs.replace(state, belief=tuple(belief))
