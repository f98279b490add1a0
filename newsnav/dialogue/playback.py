"""Heard means played: what a listener has heard of the last reply, and where that leaves them."""

from datetime import datetime
from itertools import accumulate

from msgspec import structs

from newsnav.conversation.memory import Memory, heard_in
from newsnav.conversation.reply import Reply
from newsnav.conversation.segments import BREAK, Segment, quotes_in
from newsnav.conversation.state import LastReply, Ref, SentSegment, State
from newsnav.index.news import News

RECENT = 10  # sentences of context
AS_GOOD_AS_HEARD = 0.9  # of a segment


def send(
    action: str, reply: Reply, memory: Memory, now: datetime, turn: int, *, reported: bool
) -> tuple[State, Memory]:
    """The state and the memory once a reply has been sent. If its playback is `reported`, none of it is heard yet."""
    state, heard = reply.state, list(heard_in(reply.segments, now))
    if reply.aside and not heard:
        return state.but(playing=state.playing and not reply.segments), memory
    last = LastReply(
        action,
        tuple(
            SentSegment(s.kind, s.text, Ref.to(s.sentence) if s.sentence else None, s.ends_notice)
            for s in reply.segments
        ),
        tuple(map(Ref.to, reply.sources)),
        reply.found,
        reply.answer,
        tuple(each.key for each in heard if each.key not in memory.heard),
        turn,
        0.0 if reported else 1.0,
        reply.from_article,
    )
    recent = (*state.recent, *map(Ref.to, quotes_in(reply.segments)))[-RECENT:]
    state = state.but(last_reply=last, playing=True, recent=recent, last_action=action, offer=reply.offer)
    return state, memory if reported else memory.adding(heard)


def segments_of(last: LastReply, news: News) -> tuple[Segment, ...]:
    """Less any quotation that has since left the index."""
    return tuple(segment for segment in _restored(last, news) if segment.kind != "quote" or segment.sentence)


def _restored(last: LastReply, news: News) -> list[Segment]:
    return [
        Segment(s.kind, s.text, s.sentence.sentence(news) if s.sentence else None, s.ends_notice) for s in last.segments
    ]


def played_so_far(
    state: State, memory: Memory, news: News, now: datetime, played: float | None, *, skipped: bool = False
) -> tuple[State, Memory]:
    """Make the memory hold just that share of the last reply. A story that is `skipped` is heard to its end."""
    last = state.last_reply
    if last is None or not state.playing or (played in (None, last.played) and (last.played == 1 or not skipped)):
        return state, memory
    last = structs.replace(last, played=last.played if played is None else played)
    sent, (done, _) = _restored(last, news), _progress(last)
    if skipped and last.played > 0 and not last.from_article:
        done = next((n for n in range(done, len(sent)) if sent[n] == BREAK and quotes_in(sent[:n])), len(sent))
    unplayed = {heard.key for heard in heard_in(sent[done:], now)}.intersection(last.new)
    return state.but(last_reply=last), memory.without(unplayed).hearing(sent[:done], now)


def cut_off(state: State, news: News) -> State:
    """Put the listener where the last reply had got to: at the story, or at the sentence of a whole article."""
    last = state.last_reply
    if last is None or not state.playing or last.played == 1:
        return state.but(playing=False)
    sent, (done, begun) = _restored(last, news), _progress(last)
    unplayed = quotes_in(sent[done:])
    state = state.but(playing=False, recent=tuple(ref for ref in state.recent if ref not in map(Ref.to, unplayed)))
    if last.from_article and unplayed:
        return state.but(read_from=(unplayed[0].article.id, max(1, unplayed[0].position)))
    if last.action != "TP" or not unplayed:
        return state
    in_lead_in = begun > 0 and sent[begun - 1].kind != "quote"
    reached = (unplayed[0] if in_lead_in or not quotes_in(sent[:begun]) else quotes_in(sent[:begun])[-1]).article
    unreached = {sentence.article.story_id for sentence in unplayed} | {reached.story_id}
    trail = tuple(n for n in state.trail if n in news.articles and news.articles[n].story_id not in unreached)
    return state.but(article=reached.id, trail=trail)


def _progress(last: LastReply) -> tuple[int, int]:
    """How many of its segments were played to their end, and how many were begun."""
    lengths = [len(segment.text) + bool(segment.text) for segment in last.segments]
    reached = last.played * sum(lengths)
    starts = list(accumulate([0, *lengths[:-1]]))
    done = sum(start + AS_GOOD_AS_HEARD * length <= reached for start, length in zip(starts, lengths, strict=True))
    return done, sum(start < reached for start in starts)
