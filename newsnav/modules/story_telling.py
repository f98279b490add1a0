"""ST: more of one story, in the manner that was asked for."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from newsnav.conversation.reply import Handover, Manners, Outcome, Reply, hand_over, not_found
from newsnav.conversation.request import Request
from newsnav.conversation.segments import BREAK, Part, segments
from newsnav.conversation.state import Offer, State
from newsnav.english.outlets import newsroom_of
from newsnav.english.phrases import credits, programme
from newsnav.english.phrases import stories as phrases
from newsnav.english.phrases.grammar import read_back
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom import catch_up, implications, interests, references, subjects
from newsnav.newsroom.attribution import attributed, credit, day_of, day_unless, timeline
from newsnav.newsroom.carrying_on import carry_on
from newsnav.newsroom.comparison import compare
from newsnav.newsroom.continuation import is_under_way, mentioning, more_of, unheard_summary
from newsnav.newsroom.gist import gist, nutshell
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.running_order import with_best_lead
from newsnav.selection.narrator import Narrator

WORDS_OF_AN_ARTICLE = 110  # in each reply, while it is read whole


def find_story(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Outcome | None:
    """Runs before every manner, and opens the story that the request is about if that is not the current one."""
    name = request.subject
    if request.position is not None and name is None:
        picked = listener.news.story_at(state.in_row(request.position))
        return Handover("ST", replace(request, position=None), state.entering(picked)) if picked else None
    if name is None:
        left = listener.news.story_at(state.left) if story is None else None
        if left is None:
            return None
        return Handover("ST", request, state.entering(left).but(left=None), segments(_back_to(left, listener)))
    if (story and references.is_about(name, story, listener)) or request.act in ("resume", "details"):
        return None
    if story and request.act == "more" and mentioning(listener.knowledge(story), name):
        return None
    if not (meant := references.stories_meant(name, state, listener)):
        return hand_over(replace(request, act="topic"), state)
    known = listener.knows(meant[0])
    if request.act == "more" and not known:
        return hand_over(replace(request, act="topic"), state)
    other = meant[0] if known else with_best_lead(listener.audible(meant[0]) or meant[0], listener)
    preface = _back_to(other, listener) if known and (story is None or story.id != other.id) else ""
    return Handover("ST", replace(request, subject=None), state.entering(other), segments(preface))


def _back_to(story: Story, listener: ListenerNews) -> str:
    return phrases.back_to(interests.leading_name(story, listener.news))


def respond(request: Request, state: State, story: Story | None, listener: ListenerNews, narrator: Narrator) -> Outcome:
    """More of the story: first whatever it has on the subject that was named."""
    if story is None:
        return hand_over("news", state)
    if state.read_from and not request.subject and any(state.read_from[0] == each.id for each in story.articles):
        return _read_on(state, story, listener)
    memory = listener.memory
    if not memory.on(story.articles):  # its headline was cut off
        return hand_over("back", state.but(article=None, trail=(*state.trail, story.lead.id)))
    if not (told := more_of(story, state, listener, narrator, request.subject)):
        return _run_out(request, state, story, listener, narrator)
    reply = _telling(told, state, story, listener)
    if request.act == "silence" and state.recent and not is_under_way(story, state, listener):
        reply = reply.after(_back_to(story, listener))
    if state.last_action == "TP" and request.text:
        liked = interests.learn(memory.preferences, listener.headline(story.lead), interests.ASKED)
        return replace(reply, preferences=liked)
    return reply


def _run_out(request: Request, state: State, story: Story, listener: ListenerNews, narrator: Narrator) -> Outcome:
    """The story stays open for questions. Silence, or asking a second time, moves on.

    A listener who picks it from a row of stories hears what it was again.
    """
    if request.act == "silence":
        return Handover("TP", request, state)
    is_picked = not (request.text or is_under_way(story, state, listener))
    if is_picked and (told := nutshell(story, listener.news, narrator)):
        again = attributed(told, None, listener.today)
        return Reply(segments(*again, phrases.THAT_IS_ALL_I_HAVE), state, offer=Offer("TP"))
    if told := unheard_summary(story, listener):
        return _telling(told, state, story, listener)
    if state.last_action == "ST" and state.offer == Offer("TP"):
        return hand_over("next", state, phrases.MOVING_ON)
    return Reply(segments(phrases.END_OF_STORY[story.lead.extent]), state, offer=Offer("TP"))


def _telling(told: list[Sentence], state: State, story: Story, listener: ListenerNews) -> Reply:
    before = references.last_quoted(story, state, listener)
    return Reply(segments(*attributed(told, before, listener.today)), state, offer=Offer("ST"))


def tell_gist(state: State, story: Story, listener: ListenerNews, narrator: Narrator) -> Reply:
    told = gist(listener.as_opened(story), listener.news, narrator)
    return _telling(told, state, story, listener) if told else not_found(phrases.END_OF_STORY["headline"], state)


def tell_nutshell(state: State, story: Story, listener: ListenerNews, narrator: Narrator) -> Reply:
    told = nutshell(listener.as_opened(story), listener.news, narrator)
    return _telling(told, state, story, listener) if told else not_found(phrases.END_OF_STORY["headline"], state)


def whole(request: Request, state: State, story: Story, listener: ListenerNews) -> Reply:
    """The current article, unless another has more of the story or the listener names an outlet."""
    articles = _of_outlet(request.outlet, story, listener) if request.outlet else listener.as_opened(story).articles
    if not articles:
        return _not_in_outlet(request, state, story)
    article = next((each for each in articles if each.extent == "full" and not each.opinion), articles[0])
    article = articles[0] if articles[0].extent == "full" else article
    opening: list[Part] = [phrases.whole_article(article.outlet, article.extent)]
    if article.title_key not in listener.memory.heard:
        opening.append(listener.headline(article))
    state = state.entering(story.led_by(article)).but(read_from=(article.id, 1))
    return _read_on(state, story.led_by(article), listener).after(*opening)


def _read_on(state: State, story: Story, listener: ListenerNews) -> Reply:
    """The next part of the article. It ends with a paragraph, unless that is very long."""
    article_id, position = state.read_from or (story.lead.id, 1)
    article = listener.news.articles[article_id]
    once = {each.key: each for each in reversed(listener.news.sentences(article)[1:])}  # a page may repeat a sentence
    rest = [each for each in once.values() if each.position >= position and not each.parsed.boilerplate]
    rest.sort(key=lambda each: each.position)
    told: list[Sentence] = []
    words = 0
    for sentence in rest:
        starts_paragraph = bool(told) and sentence.parsed.paragraph != told[-1].parsed.paragraph
        if words >= WORDS_OF_AN_ARTICLE * (1 if starts_paragraph else 2):
            break
        told.append(sentence)
        words += len(sentence.parsed.text.split())
    interrupted = position > 1 and not (state.last_reply and state.last_reply.from_article)
    parts: list[Part] = [phrases.BACK_TO_THE_ARTICLE * interrupted, *told]
    if len(told) < len(rest):
        state = state.but(read_from=(article_id, told[-1].position + 1))
        return Reply(segments(*parts), state, offer=Offer("ST"), from_article=True)
    ending = phrases.END_OF_ARTICLE[article.extent]
    return Reply(segments(*parts, ending), state.but(read_from=None), offer=Offer("TP"), from_article=True)


def others(state: State, story: Story, listener: ListenerNews, narrator: Narrator) -> Reply:
    story = listener.as_opened(story)
    own = story.lead.outlet and newsroom_of(story.lead.outlet)
    carriers = [outlet for outlet in story.outlets if newsroom_of(outlet) != own]
    parts: list[Part] = []
    for count, (article, told, rival) in enumerate(compare(story, listener.news, listener.memory, narrator)):
        day = day_unless(article, day_of(story.lead))
        if rival:
            parts += [credits.they_differ(rival.article.outlet), rival, credits.whereas(article.outlet), *told]
        elif article.opinion or (day and abs(day - day_of(story.lead)) > timedelta(days=1)):
            parts += [credit(article, day, listener.today), *told]
        else:
            parts += _contribution(told, count)
    if parts:
        return Reply(segments(*parts), state, offer=Offer("ST"))
    return not_found(phrases.nothing_added(carriers) if carriers else phrases.only_one_outlet(story.lead.outlet), state)


def _contribution(told: Sequence[Sentence], count: int) -> list[Part]:
    first, *rest = told
    if first.position:
        return [credits.contribution(first.article.outlet, count), *told]
    return [credits.their_headline(first.article.outlet, count), first, credits.IT_ADDS * bool(rest), *rest]


def one_outlet(
    request: Request, state: State, story: Story | None, listener: ListenerNews, narrator: Narrator
) -> Outcome:
    """That outlet's headline and the heart of its article, which "tell me more" then goes on with."""
    if story is None or request.outlet is None:
        return hand_over(replace(request, act="topic" if story is None else "question"), state)
    if not (articles := _of_outlet(request.outlet, story, listener)):
        return _not_in_outlet(request, state, story)
    article = articles[0]
    headline, theirs = listener.headline(article), Story(story.id, (article,))
    told = [sentence for sentence in gist(theirs, listener.news, narrator) if sentence.position]
    told = [headline] * (headline.key not in listener.memory.heard) + told
    opening = credit(article, day_unless(article, day_of(story.lead)), listener.today)
    return Reply(segments(opening, *(told or [headline])), state.entering(story.led_by(article)), offer=Offer("ST"))


def _of_outlet(name: str, story: Story, listener: ListenerNews) -> tuple[Article, ...]:
    outlets = subjects.outlets_called(name, listener.news)
    return tuple(sorted((each for each in story.articles if each.outlet in outlets), key=lambda each: each.opinion))


def _not_in_outlet(request: Request, state: State, story: Story) -> Reply:
    asked = read_back(request.outlet or "", definite=request.definite)
    return not_found(phrases.not_in_outlet(asked, story.outlets), state)


def before(state: State, story: Story, listener: ListenerNews, narrator: Narrator) -> Reply:
    story, news, memory = listener.as_opened(story), listener.news, listener.memory
    steps = catch_up.earlier(story, news, memory, listener.audible, narrator)
    background = implications.background(story, news, memory) if len(steps) < 3 else []
    steps = [step for step in steps if not (background and step.sentences[0].article.opinion)]
    parts = timeline([step.sentences for step in steps], listener.today, ends_on_latest=False)
    if background:
        previous = steps[-1].sentences[-1].article if steps else story.lead
        opening = phrases.NOW_BACKGROUND if steps else phrases.HERE_IS_BACKGROUND
        parts += [opening, *attributed(background, previous, listener.today)]
    return Reply(segments(*parts), state, offer=Offer("ST")) if parts else not_found(phrases.NOTHING_EARLIER, state)


def significance(state: State, story: Story, listener: ListenerNews) -> Reply:
    """Where the articles state no consequence, their background is the nearest thing to one."""
    opened, news, memory = listener.as_opened(story), listener.news, listener.memory
    if told := implications.significance(opened, news, memory):
        return _answer(told, state, story, listener)
    if told := implications.background(opened, news, memory):
        return _telling(told, state, story, listener).after(phrases.ONLY_BACKGROUND)
    return not_found(phrases.NO_SIGNIFICANCE, state)


def outlook(state: State, story: Story, listener: ListenerNews) -> Reply:
    told = implications.outlook(listener.as_opened(story), listener.news, listener.memory)
    return _answer(told, state, story, listener) if told else not_found(phrases.NO_OUTLOOK, state)


def _answer(told: list[Sentence], state: State, story: Story, listener: ListenerNews) -> Reply:
    is_known = all(each.key in listener.memory.heard for each in told)
    return _telling(told, state, story, listener).after(phrases.AS_YOU_HEARD * is_known)


def resume(state: State, story: Story | None, listener: ListenerNews, narrator: Narrator) -> Outcome:
    if (story := listener.news.story_at(state.left) or story) is None:
        return hand_over("news", state)
    state = state.entering(story).but(left=None)
    if not listener.memory.on(story.articles):
        return hand_over("more", state)
    if state.read_from or more_of(story, state, listener, narrator):
        return hand_over("more", state, _back_to(story, listener))
    return hand_over("next", state, phrases.we_had_finished(interests.leading_name(story, listener.news)), BREAK)


def details(state: State) -> Outcome:
    return hand_over("next", state.but(headlines_only=False), programme.FULL_STORIES)


MANNERS: Manners = {
    "gist": tell_gist,
    "nutshell": tell_nutshell,
    "whole": whole,
    "others": others,
    "one_outlet": one_outlet,
    "before": before,
    "significance": significance,
    "outlook": outlook,
    "resume": resume,
    "details": details,
    "carry_on": carry_on,
}
