"""A finished turn, as its caller sees it."""

from typing import cast

from newsnav.conversation.acts import ACTS
from newsnav.conversation.api import Action, ReplySegment, Source, StoryName, TurnReply, Understood
from newsnav.conversation.segments import Segment, text_of
from newsnav.conversation.state import Ref
from newsnav.dialogue.deciding import belief_by_intent, chance_addressed, chance_interested
from newsnav.dialogue.turn import Turn
from newsnav.english.phrases.courtesy import OFFERS
from newsnav.index.news import News
from newsnav.index.records import Sentence
from newsnav.speech.reading import read_aloud


def turn_reply(turn: Turn, news: News, session_id: str, number: int) -> TurnReply:
    reply, state = turn.reply, turn.state
    text, sources, story = text_of(reply.segments), reply.sources, news.story_at(state.article)
    places = {Ref.to(sentence): place for place, sentence in enumerate(sources)}
    segments = [_segment(each, places) for each in reply.segments]
    asks = bool(text) and reply.segments[-1].kind == "own" and text.endswith("?")
    return TurnReply(
        session_id=session_id,
        turn=number,
        action=cast(Action, turn.action),
        text=text,
        segments=segments,
        speech=" ".join(each.speech for each in segments if each.speech),
        found=reply.found,
        answer=reply.answer,
        ended=state.ended,
        paused=state.paused,
        offer=OFFERS.get(state.offer.action) if state.offer and text and not (state.paused or asks) else None,
        story=StoryName(id=story.id, title=story.lead.title) if story else None,
        sources=[_source(sentence) for sentence in sources],
        suggestions=[question for question, _ in state.suggested],
        understanding=_understood(turn),
        belief=belief_by_intent(state),
        addressed=chance_addressed(state, known=turn.decision.addressed),
        interest=chance_interested(state),
        values={action: round(value, 2) for action, value in turn.decision.values.items()},
        reason=turn.decision.reason,
        speed=turn.memory.preferences.speed,
        audio_url=f"/audio/{session_id}.{number}" if text else None,
    )


def _segment(segment: Segment, places: dict[Ref, int]) -> ReplySegment:
    sentence = segment.sentence
    source, parsed = (places[Ref.to(sentence)], sentence.parsed) if sentence else (None, None)
    return ReplySegment(kind=segment.kind, text=segment.text, source=source, speech=read_aloud(segment.text, parsed))


def _understood(turn: Turn) -> Understood:
    """Nothing of words that were not meant for newsnav is kept, so they have no focus."""
    request, act = turn.request, ACTS.get(turn.decision.act)
    return Understood(
        act=turn.decision.act,
        intents={intent: round(probability, 4) for intent, probability in request.intents.items()},
        focus=None if turn.action == "KS" else request.focus,
        focus_probability=round(request.focus_probability, 4),
        control=act.control if act and turn.action not in ("KS", "CO") else None,
    )


def _source(sentence: Sentence) -> Source:
    article = sentence.article
    published = article.published if article.dated else None
    return Source(
        url=article.url, title=article.title, outlet=article.outlet, published=published, quote=sentence.parsed.text
    )
