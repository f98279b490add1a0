"""What to say next of a story that the listener has begun."""

from newsnav.conversation.segments import segments
from newsnav.conversation.state import Ref, State
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom import references, subjects
from newsnav.newsroom.attribution import day_of
from newsnav.newsroom.excerpts import SURE, body, opening
from newsnav.newsroom.gist import what_happened
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.substance import substance
from newsnav.selection.coverage import words_in
from newsnav.selection.narrator import Narrator

WORDS = 45


def more_of(
    story: Story, state: State, listener: ListenerNews, narrator: Narrator, subject: str | None = None
) -> list[Sentence]:
    """First what it has on `subject`, then what happened, then the rest of its lead, and then other outlets' articles.

    Older articles come last, and so does whatever an article has above its opening: an anecdote or a caption.
    """
    known = listener.knowledge(story)
    named = mentioning(known, subject) if subject and subjects.terms(subject) - subjects.terms(story.lead.title) else []
    if not named and (first := _still_to_open(story, listener, narrator)):
        return first + _rounding_out(first, known, listener, narrator)
    starts = {each.article.id: _start(each.article, listener) for each in known if not each.position}
    prose = [each for each in known if each.position >= starts[each.article.id] or each.key in listener.memory.heard]
    own = [sentence for sentence in prose if sentence.article.id == story.lead.id]
    recent = {article.id for article in story.articles if day_of(article) >= day_of(story.lead)}
    current = [sentence for sentence in prose if sentence.article.id in recent]
    afresh = not is_under_way(story, state, listener)
    choices = (
        listener.choose(each, state.recent, narrator, WORDS, afresh=afresh)
        for each in (named, own, current, prose, known)
        if each
    )
    return next(filter(None, choices), [])


def unheard_summary(story: Story, listener: ListenerNews) -> list[Sentence]:
    """A feed's summary that was passed over as a rewording of the headline. It is all that there is to ask for."""
    summary = body(story.lead, listener.news) if story.lead.extent == "summary" else []
    return [] if any(each.key in listener.memory.heard for each in summary) else summary[:1]


def is_under_way(story: Story, state: State, listener: ListenerNews) -> bool:
    """The last thing quoted was of this story."""
    return references.last_quoted(story, state, listener) is not None


def _still_to_open(story: Story, listener: ListenerNews, narrator: Narrator) -> list[Sentence]:
    """What happened, for a listener who has had no more of the story than a headline or a stray sentence."""
    if listener.has_heard_what_happened(story) or sum(not h.headline for h in listener.memory.on(story.articles)) > 1:
        return []
    story, news = listener.as_opened(story), listener.news
    first = opening(story.lead, news, SURE) or what_happened(story, news)
    if not first or first[0].article.extent != "full" or (first[0].article.opinion and first[0].article != story.lead):
        return []
    heard = any(not each.headline for each in listener.memory.on(story.articles))
    if heard and first[0].article == story.lead:  # the programme passed over it, because it rewords the headline
        return []
    return substance(story.led_by(first[0].article), news, listener.memory, narrator, WORDS)


def _rounding_out(
    first: list[Sentence], known: list[Sentence], listener: ListenerNews, narrator: Narrator
) -> list[Sentence]:
    """What follows a short opening in its article, if that fits the same reply."""
    last, room = first[-1], WORDS - words_in(first)
    if room < WORDS / 3:
        return []
    own = [each for each in known if each.article.id == last.article.id]
    rest = listener.hearing(segments(*first)).choose(own, map(Ref.to, first), narrator, room)
    return rest if rest and rest[0].position > last.position and words_in(rest) <= room + WORDS / 3 else []


def _start(article: Article, listener: ListenerNews) -> int:
    return next((each.position for each in opening(article, listener.news, SURE)), 0)


def mentioning(sentences: list[Sentence], name: str) -> list[Sentence]:
    return [sentence for sentence in sentences if subjects.terms(name) <= subjects.terms(sentence.parsed.spoken)]
