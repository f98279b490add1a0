"""Replies to a listener who names a subject, an outlet, a day or a story."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from newsnav.answering import broad_topics
from newsnav.answering.names import respell
from newsnav.answering.topics import is_a_name, is_one_event, stories_mentioning
from newsnav.conversation.acts import story_act
from newsnav.conversation.memory import Memory, Preferences
from newsnav.conversation.reply import Outcome, Reply, aside, hand_over, not_found
from newsnav.conversation.request import Request
from newsnav.conversation.segments import Part, quotes_in, segments
from newsnav.conversation.state import Offer, Scope, State
from newsnav.english.phrases import finding as finding_phrases
from newsnav.english.phrases import programme as phrases
from newsnav.english.phrases.grammar import read_back
from newsnav.english.topics import OUTSIDE
from newsnav.index.names import mentions
from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Sentence, Story
from newsnav.newsroom import interests, references, running_order, subjects
from newsnav.newsroom.attribution import attributed, credit, day_of, day_unless
from newsnav.newsroom.continuation import more_of
from newsnav.newsroom.excerpts import is_speech
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.programme import Programme
from newsnav.newsroom.running_order import Item, upcoming
from newsnav.selection.narrator import Narrator

MENTIONING = 3  # stories in which a mention is looked for
STAYING_FOR = timedelta(days=7)  # the age up to which "next" goes on with a topic's reports


def scope_of(request: Request, listener: ListenerNews) -> Scope:
    """What the request names, in the spelling of the news if that has nothing under the listener's."""
    subject, news = request.subject and read_back(request.subject, definite=request.definite), listener.news
    outlet = request.outlet and read_back(request.outlet, definite=request.definite and not subject)
    if subject and not subjects.resolve(subject, news):
        respelt = respell(subject, None, news)
        subject = respelt if respelt and subjects.resolve(respelt, news) else subject
    return Scope(subject, request.day if request.day != listener.today else None, outlet)


def asked_for(scope: Scope, state: State, listener: ListenerNews, programme: Programme, narrator: Narrator) -> Outcome:
    programme.state, wanted = state.but(scope=scope), in_words(scope, listener)
    item, topic = programme.dating_from_today().unplanned(), topic_of(scope, listener.news)
    if topic and (heard := _heard_story_on(topic, item, state, listener)):
        return take_up(heard, programme.state, listener, narrator)
    if item:
        return presenting(item, topic, programme, narrator)
    state = state.but(scope=Scope())
    if known := upcoming(replace(listener, memory=Memory(listener.memory.preferences)), scope):
        if topic:
            return take_up(listener.news.stories[known.story.id], state, listener, narrator)
        return Reply(segments(phrases.heard_all(wanted)), state, offer=Offer("TP"))
    anything = upcoming(replace(listener, memory=Memory(Preferences()), skipped=()), scope)
    if anything and (mute := listener.mute_hiding(anything.story)):
        if subjects.resolve(mute, listener.news).opinion:
            offer = Offer("ST", article=anything.story.lead.id)
            return Reply(segments(finding_phrases.only_opinion(wanted)), state, found=False, offer=offer)
        return not_found(phrases.hidden_by(mute), state)
    if item := _nearest(scope, listener):
        programme.state = state
        return replace(programme.next_up(item).after(phrases.nothing(wanted), phrases.NEAREST), found=False)
    mention = _mention(topic, state, listener) if topic and not scope.day else None
    return mention or _wider_field(scope, state, listener) or not_found(phrases.nothing(wanted), state)


def presenting(item: Item, topic: str | None, programme: Programme, narrator: Narrator) -> Reply:
    """The story, and then a sentence with the name that was asked for if its opening lacks it.

    A topic's only story is told even to a listener who wants just the headlines.
    """
    listener, news = programme.listener, programme.listener.news
    if topic is None or (programme.state.headlines_only and subjects.resolve(topic, news).best_stories[1:]):
        return programme.next_up(item)
    _tell_at_length(item, programme, narrator)
    said = quotes_in(programme.segments)
    if is_a_name(topic, news) and not any(mentions(each.parsed.text, topic, news) for each in said):
        programme.say(*attributed(_naming(topic, item.story, listener), said[-1].article, listener.today))
    return programme.reply()


def _tell_at_length(item: Item, programme: Programme, narrator: Narrator, *, as_led: bool = False) -> None:
    """A story that was asked for gets more than its headline, though never a quotation in place of what happened."""
    programme.tell(item, as_led=as_led)
    listener, said = programme.listener, quotes_in(programme.segments)
    if not any(each.position for each in said):
        lead = said[-1].article
        told = more_of(listener.news.story_of(lead).led_by(lead), programme.state, listener, narrator)
        if told and not is_speech(told[0]):
            programme.say(*attributed(told, lead, listener.today))


def topic_instead(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Outcome | None:
    """ "Any injuries?" and "any football?" sound alike. The second names other news, which this story lacks."""
    act = story_act(request.acts)
    if act and request.subject and references.changes_the_subject(request.subject, story, listener):
        return hand_over(replace(request, act=act), state)
    return None


def topic_of(scope: Scope, news: News) -> str | None:
    """The subject, if a few stories are about it. A section, a field or an outlet's news goes on without end."""
    name = None if scope.outlet else scope.subject
    return name if name and subjects.resolve(name, news).is_topic and not broad_topics.is_broad(name) else None


def _heard_story_on(topic: str, unheard: Item | None, state: State, listener: ListenerNews) -> Story | None:
    """The story that the listener knows and means, if they mean no new one.

    That is one whose headline in a row is all that they heard, or the best on the topic if they described just that
    one or if the others are old.
    """
    news = listener.news
    best = subjects.resolve(topic, news).best_stories
    if waiting := only_headlined(best, state.row, listener):
        return waiting
    heard = [story for story in references.recently_heard(state, listener) if listener.audible(story)]
    if not best:
        return next((story for story in heard if references.is_about(topic, story, listener)), None)
    first = next((story for story in heard if story.id == best[0].id and listener.memory.knows(story)), None)
    if first is None or unheard is None:
        return first
    is_stale = unheard.story.day < first.day and not is_worth_staying_for(unheard, Scope(topic), listener)
    return first if unheard.story.id != first.id and (is_stale or is_one_event(topic, news)) else None


def only_headlined(stories: list[Story], told_of: Iterable[int | None], listener: ListenerNews) -> Story | None:
    """The first of them whose headline was read, with nothing more. `told_of` are the articles that count."""
    row = {story.id: story for story in filter(None, map(listener.news.story_at, told_of))}
    heard = ((row[story.id], listener.memory.on(story.articles)) for story in stories if story.id in row)
    return next((story for story, told in heard if told and all(each.headline for each in told)), None)


def take_up(story: Story, state: State, listener: ListenerNews, narrator: Narrator) -> Reply:
    """Go on with a story that the listener knows, from its latest article if it has moved on since.

    Its headline is read again unless it was only just heard, since the middle of a story means little without it.
    """
    audible, latest, today = listener.audible(story) or story, best_audible(story, listener), listener.today
    has_moved_on = day_of(latest.lead) > day_of(story.lead) and latest.lead.title_key not in listener.memory.heard
    if has_moved_on:
        programme = Programme(state, listener, narrator)
        programme.dating_from_today().tell(Item(latest), as_led=True)
        return programme.reply().after(phrases.THE_LATEST)
    story = story if story.lead in audible.articles else latest
    lead, opening = story.lead, list[Part]([finding_phrases.MORE_ON_THAT])
    is_at_hand = any(article.id in (state.article, *state.row) for article in story.articles)
    entered = state.entering(story).but(left=None)
    if not (told := more_of(story, entered, listener, narrator)):
        if is_at_hand:
            name = interests.leading_name(story, listener.news)
            return Reply(segments(phrases.heard_all_of(name)), entered, offer=Offer("TP"))
        return Programme(state, listener, narrator).retell(story).after(finding_phrases.BACK_TO_THIS)
    if not is_at_hand:
        opening = [finding_phrases.BACK_TO_THIS, credit(lead, day_unless(lead, today), today), listener.headline(lead)]
    return Reply(segments(*opening, *attributed(told, lead, today)), entered, offer=Offer("ST"))


def _mention(topic: str, state: State, listener: ListenerNews) -> Reply | None:
    """A sentence that names the topic, from a story that is about something else."""
    today = listener.today
    for story in filter(None, map(listener.audible, stories_mentioning(topic, listener.news, MENTIONING))):
        if told := _naming(topic, story, listener):
            article = told[0].article
            opening = finding_phrases.only_mentioned(topic), credit(article, day_unless(article, today), today)
            said = segments(*opening, listener.headline(article), *attributed(told, article, today))
            return Reply(said, state.entering(story.led_by(article)).but(left=None), found=False, offer=Offer("ST"))
    return None


def _naming(topic: str, story: Story, listener: ListenerNews) -> tuple[Sentence, ...]:
    """The first unheard passage of the story that names the topic."""
    news, heard = listener.news, listener.memory.heard
    sentences = (each for article in story.articles for each in news.sentences(article)[1:])
    naming = (each for each in sentences if not each.parsed.boilerplate and mentions(each.parsed.text, topic, news))
    passages = (passage(each, news) for each in naming)
    return next((told for told in passages if told and all(each.key not in heard for each in told)), ())


def _wider_field(scope: Scope, state: State, listener: ListenerNews) -> Reply | None:
    """With no cricket, other sport is offered."""
    field = broad_topics.field_called(scope.subject or "")
    if not (field and field.within and upcoming(listener, Scope(field.within))):
        return None
    asking = finding_phrases.nothing_but(in_words(scope, listener), field.within)
    return Reply(segments(asking), state, found=False, offer=Offer("TP", Request("topic", subject=field.within)))


def _nearest(scope: Scope, listener: ListenerNews) -> Item | None:
    """The subject on any day and from any outlet, or a story about an outlet that the listener does not take."""
    if scope.subject:
        return upcoming(listener, Scope(scope.subject)) if scope.day or scope.outlet else None
    if scope.outlet is None or subjects.outlets_called(scope.outlet, listener.news):
        return None
    item = upcoming(listener, Scope(scope.outlet))
    return item if item and mentions(item.story.lead.title, scope.outlet, listener.news) else None


def in_words(scope: Scope, listener: ListenerNews) -> str:
    subject, rest = scope.subject or "", phrases.wanted(None, scope.outlet, scope.day, listener.today)
    if broad_topics.is_light(subject):
        return f"{finding_phrases.ON_THE_LIGHTER_SIDE} {rest}".strip()
    if broad_topics.is_abroad(subject):
        where = finding_phrases.from_outside(subject) if OUTSIDE.fullmatch(subject) else finding_phrases.FROM_ABROAD
        return f"{where} {rest}".strip()
    return phrases.wanted(scope.subject, scope.outlet, scope.day, listener.today)


def story_meant(
    request: Request,
    state: State,
    story: Story | None,
    listener: ListenerNews,
    programme: Programme,
    narrator: Narrator,
) -> Outcome:
    """ "The execution one", or "no, I meant the tax story"."""
    is_repair = request.act == "repair"
    if request.subject and topic_of(Scope(request.subject), listener.news) is None and is_repair:
        return hand_over(replace(request, act="topic"), state, phrases.SORRY)
    if request.subject is None:
        return aside(phrases.WHICH_STORY, state) if is_repair else hand_over("back", state)
    meant = references.stories_meant(request.subject, state, listener, but=story if is_repair else None)
    if not meant:
        return hand_over(replace(request, act="topic"), state)
    meant = [each if listener.memory.knows(each) else best_audible(each, listener) for each in meant]
    if len(meant) > 1:
        one, other = (each.lead for each in meant)
        asking: list[Part] = [
            phrases.DID_YOU_MEAN,
            listener.headline(one),
            phrases.OR_THIS_ONE,
            listener.headline(other),
        ]
        offer = Offer("ST", article=one.id, otherwise=other.id)
        return Reply(
            segments(*asking, phrases.WHICH_OF_THEM), state.entering(meant[0]).but(row=(one.id, other.id)), offer=offer
        )
    if listener.memory.knows(meant[0]):
        return take_up(meant[0], state.but(scope=Scope()), listener, narrator).after(phrases.SORRY * is_repair)
    if mute := listener.mute_hiding(meant[0]):
        return not_found(phrases.hidden_by(mute), state)
    programme.state = state.but(scope=Scope())
    _tell_at_length(Item(meant[0], again=True), programme.dating_from_today(), narrator, as_led=True)
    return programme.reply().after(phrases.SORRY * is_repair)


def best_audible(story: Story, listener: ListenerNews) -> Story:
    return running_order.with_best_lead(listener.audible(story) or story, listener)


def is_worth_staying_for(item: Item, scope: Scope, listener: ListenerNews) -> bool:
    """ "Next" stays with a topic for its recent reports, and not for every article that touches on it."""
    if scope.subject is None or scope.day or not subjects.resolve(scope.subject, listener.news).is_topic:
        return True
    is_recent = next(iter(listener.news.days)) - item.story.day < STAYING_FOR
    return is_recent and not all(article.opinion for article in item.story.articles)
