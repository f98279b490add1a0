"""One turn: words -> request -> decision -> module -> reply. Every way in calls this, and it does no I/O."""

from dataclasses import dataclass, replace

from newsnav.answering.scope import familiarity
from newsnav.answering.suggestions import suggest
from newsnav.conversation.acts import ACTS
from newsnav.conversation.api import TurnRequest
from newsnav.conversation.memory import Memory
from newsnav.conversation.reply import Handover, Reply
from newsnav.conversation.request import Request
from newsnav.conversation.segments import quotes_in, segments
from newsnav.conversation.state import Ref, State
from newsnav.decision.policy import Policy
from newsnav.dialogue import playback
from newsnav.dialogue.deciding import Decision, decide, settle
from newsnav.dialogue.routing import route
from newsnav.dialogue.transport import change_made
from newsnav.english.phrases.courtesy import PAUSING, hello
from newsnav.english.phrases.programme import sample_notice
from newsnav.errors import NotFound
from newsnav.index.records import sentence_key
from newsnav.metrics import STAGE_SECONDS
from newsnav.modules.question_answering import FindAnswer
from newsnav.newsroom import interests, notices
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.selection.narrator import Narrator
from newsnav.understanding.tagger import Tagger

_SKIPPING = ("next", "other_news", "no", "skip", "rarer", "mute", "mute_outlet")  # acts that leave a story on purpose
_REPEATING = ("repeat", "repeat_slower")


@dataclass(frozen=True)
class Skills:
    tagger: Tagger
    policy: Policy
    narrator: Narrator
    answer: FindAnswer
    pause_after: int  # silent turns


@dataclass(frozen=True)
class Turn:
    request: Request  # as the taggers read it
    decision: Decision
    action: str  # the module that was chosen, which may have handed over to another
    reply: Reply
    state: State  # as the turn leaves it
    memory: Memory


def take_turn(sent: TurnRequest, number: int, state: State, listener: ListenerNews, skills: Skills) -> Turn:
    """`number` counts the session's turns from 1."""
    news, now = listener.news, listener.now
    with STAGE_SECONDS.labels("understand").time():
        request = _understand(sent, state, listener, skills.tagger)
    with STAGE_SECONDS.labels("decide").time():
        decision = _without_policy(sent, number, request, state, listener) or _by_policy(
            sent, request, state, listener, skills.policy
        )
    before, overheard = decision.state, decision.action == "KS"
    skipped = decision.act in _SKIPPING and decision.action not in ("KS", "CO")
    state, memory = playback.played_so_far(before, listener.memory, news, now, sent.played, skipped=skipped)
    if not overheard:
        state = state.but(playing=False) if decision.act in _REPEATING else playback.cut_off(state, news)
        state = state.but(paused=False, ended=False)
    listener = replace(listener, memory=memory)

    module = decision.action or ACTS[decision.act].intent
    meant = replace(request, act=decision.act, subject=sent.open or request.subject)
    with STAGE_SECONDS.labels(module).time():
        speaker, reply = route(Handover(module, meant, state), listener, skills.narrator, skills.answer)
    if decision.act in _REPEATING and state.last_reply:
        speaker = state.last_reply.action
    elif decision.action is None and speaker != "CO" and not quotes_in(reply.segments):
        speaker = "GR"
    if decision.act != "undo" and (change := change_made(state, memory.preferences, reply)):
        reply = replace(reply, state=reply.state.but(undo=change))
    if request.daytime and reply.segments and not reply.greeting:
        reply = replace(reply, greeting=hello(request.daytime))
    reply = _with_notices(reply, listener, corrections=decision.action not in (None, "KS", "CO"))
    reply = _counting_silence(reply, sent, overheard, skills.pause_after)

    memory = replace(memory, preferences=reply.preferences or memory.preferences)
    state, memory = playback.send(speaker, reply, memory, now, number, reported=sent.reports_playback)
    state = state.but(playing=False) if overheard and not sent.reports_playback else state
    state = settle(decision, before, state, finished=reply.from_article and not state.read_from)
    if not overheard:
        state = state.but(suggested=_suggestions(state, replace(listener, memory=memory).hearing(reply.segments)))
    return Turn(request, decision, decision.action or speaker, reply, state, memory)


def _understand(sent: TurnRequest, state: State, listener: ListenerNews, tagger: Tagger) -> Request:
    text, news = sent.text or "", listener.news
    return tagger.understand(
        text,
        today=listener.today,
        confidence=sent.confidence,
        alternatives=tuple(sent.alternatives),
        last_action=state.last_action,
        outlets=news.outlets,
        familiarity=familiarity(text, news.story_at(state.article), news),
    )


def _without_policy(
    sent: TurnRequest, number: int, request: Request, state: State, listener: ListenerNews
) -> Decision | None:
    """A tap leaves no doubt, and neither does silence while the player is paused or is reading an article."""
    if sent.open is not None:
        if listener.news.find(sent.open) is None:
            raise NotFound("No story has that id or URL.")
        return Decision("TP", "open", state, "A story was opened.")
    if number == 1 and sent.text is None:
        if sent.resume and state.article is not None:
            return Decision("ST", "resume", state, "The last session was taken up again.")
        return Decision("TP", "start", state, "A new briefing.")
    if any(sentence_key(question) == sentence_key(request.text) for question, _ in state.suggested):
        return Decision("QA", "suggested", state, "A suggested question was asked.")
    if request.act == "silence" and state.paused:
        return Decision("KS", "silence", state, "Silence, while the briefing is paused.")
    if request.act == "silence" and state.read_from and state.read_from[0] == state.article:
        return Decision("ST", "more", state, "Silence, while an article is being read.")
    return None


def _by_policy(sent: TurnRequest, request: Request, state: State, listener: ListenerNews, policy: Policy) -> Decision:
    story = listener.news.story_at(state.article)
    taste = interests.taste(listener.memory.preferences, story, listener.news) if story else 0.0
    return decide(request, state, policy, addressed=sent.addressed, taste=taste)


def _with_notices(reply: Reply, listener: ListenerNews, *, corrections: bool) -> Reply:
    """After any greeting come the corrections that are owed, and the warning that the sample is invented."""
    owed = notices.owed(listener) if corrections else ()
    warns = not reply.state.introduced and any(each.article.sample for each in quotes_in(reply.segments))
    reply = replace(reply, cited=reply.sources, state=reply.state.but(introduced=reply.state.introduced or warns))
    return reply.after(reply.greeting, *owed, sample_notice(*listener.feeds) if warns else "")


def _counting_silence(reply: Reply, sent: TurnRequest, overheard: bool, pause_after: int) -> Reply:
    """Pause a briefing that nobody answers. An article that was asked for is read to its end."""
    state = reply.state
    if sent.text != "" or reply.from_article:
        return reply if overheard or sent.text == "" else replace(reply, state=state.but(unanswered=0))
    state = state.but(unanswered=state.unanswered + 1)
    if state.unanswered < pause_after or state.paused:
        return replace(reply, state=state)
    ending = segments(*reply.segments, PAUSING) if reply.segments else ()
    return replace(reply, segments=ending, state=state.but(paused=True))


def _suggestions(state: State, listener: ListenerNews) -> tuple[tuple[str, Ref], ...]:
    story = listener.news.story_at(state.article)
    if story is None or state.ended:
        return ()
    unheard = [sentence for sentence in listener.knowledge(story) if sentence.key not in listener.memory.heard]
    asked = {sentence_key(asked.question) for asked in state.asked}
    return tuple(
        (each.question, Ref.to(each.sentence)) for each in suggest(unheard) if sentence_key(each.question) not in asked
    )
