"""Replies to "any update on the strike?": the newest report, or the admission that the listener has heard it."""

from dataclasses import replace

from newsnav.answering.topics import is_one_event, is_side_angle
from newsnav.conversation.reply import Outcome, Reply, hand_over
from newsnav.conversation.request import Request
from newsnav.conversation.segments import segments
from newsnav.conversation.state import Offer, Scope, State
from newsnav.english.phrases import finding as phrases
from newsnav.english.phrases.programme import NEAREST
from newsnav.index.records import Article, Story
from newsnav.index.threads import thread
from newsnav.newsroom import finding, running_order, subjects
from newsnav.newsroom.attribution import day_of
from newsnav.newsroom.continuation import more_of
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.programme import Programme
from newsnav.newsroom.running_order import Item
from newsnav.selection.narrator import Narrator


def latest(
    request: Request,
    state: State,
    story: Story | None,
    listener: ListenerNews,
    programme: Programme,
    narrator: Narrator,
) -> Outcome:
    """On the topic that was named, or else on the open story. A section's news comes newest first in any case."""
    scope, news = finding.scope_of(request, listener), listener.news
    topic = None if scope.day else finding.topic_of(scope, news)
    if topic:
        articles = list(subjects.resolve(topic, news).best_articles)
    elif story and scope == Scope():
        articles = [*story.articles, *(each.lead for each in thread(story, news) if each.updated > story.updated)]
    else:
        articles = []
    if not (newest := _newest_reports(articles, listener, scope)):
        return hand_over(replace(request, act="topic"), state)
    programme.state = state.but(scope=scope)
    if topic and (waiting := finding.only_headlined(newest, (*state.trail, state.article, *state.row), listener)):
        return finding.take_up(waiting, programme.state, listener, narrator)
    if item := next(filter(None, (_news_in(each, listener, scope) for each in newest)), None):
        return finding.presenting(item, topic, programme.dating_from_today(), narrator)
    older = running_order.upcoming(listener, scope) if topic and not is_one_event(topic, news) else None
    if older and finding.is_worth_staying_for(older, scope, listener):
        return programme.dating_from_today().next_up(older).after(phrases.nothing_newer(topic), NEAREST)
    known = story if story and any(story.id == each.id for each in newest) else newest[0]
    if not more_of(news.stories[known.id].led_by(known.lead), state, listener, narrator):
        return Reply(segments(phrases.nothing_newer(topic)), state, found=False, offer=Offer("TP"))
    asking = segments(phrases.nothing_newer(topic), phrases.WANT_MORE)
    return Reply(asking, state, found=False, offer=Offer("ST", article=known.lead.id))


def _newest_reports(articles: list[Article], listener: ListenerNews, scope: Scope) -> list[Story]:
    """The stories of the last day that has a report among these articles, each with those reports alone."""
    stories = (listener.audible(listener.news.story_of(each), [scope.subject]) for each in articles)
    audible = [each for each, story in zip(articles, stories, strict=True) if story and each in story.articles]
    reports = [article for article in audible if not is_side_angle(article)] or audible
    day = max(map(day_of, reports), default=None)
    newest = [article for article in reports if day_of(article) == day]
    story_ids = dict.fromkeys(article.story_id for article in newest)
    return [Story(story_id, tuple(each for each in newest if each.story_id == story_id)) for story_id in story_ids]


def _news_in(reports: Story, listener: ListenerNews, scope: Scope) -> Item | None:
    """They are news unless the listener was told their story from an article of the same day, and it has no update."""
    whole = listener.news.stories[reports.id]
    item = running_order.news_in(whole, listener, scope)
    if item and item.update:
        return item
    heard = (article for article in whole.articles if article.id in listener.memory.by_article)
    if not item and max(map(day_of, heard), default=reports.day) >= reports.day:
        return None
    return Item(subjects.resolve(scope.subject, listener.news).on_topic(reports) if scope.subject else reports)
