"""Retractions and corrections of articles that a listener has heard."""

from dataclasses import replace
from itertools import dropwhile

from newsnav.conversation.memory import notice_key
from newsnav.conversation.segments import BREAK, Segment, segments
from newsnav.english.notices import is_notice
from newsnav.english.phrases import credits
from newsnav.index.records import Article, Sentence
from newsnav.newsroom.listener_news import ListenerNews

MOST_SENTENCES = 2  # of a notice


def owed(listener: ListenerNews) -> tuple[Segment, ...]:
    """Each notice that came after the listener had heard some of its article, and that they have not been told."""
    news, memory = listener.news, listener.memory
    noticed = news.remember("notices", lambda: [article for article in news.articles.values() if article.notice])
    told: tuple[Segment, ...] = ()
    for article in noticed:
        heard_before = any(article.notice_at and heard.at < article.notice_at for heard in memory.on([article]))
        if heard_before and notice_key(article) not in memory.heard:
            opening = credits.notice(article.notice or "", article.outlet)
            *first, last = segments(opening, listener.headline(article), *_notice(article, listener))
            told += (*first, replace(last, ends_notice=True), BREAK)
    return told


def _notice(article: Article, listener: ListenerNews) -> list[Sentence]:
    body = listener.news.sentences(article)[1:]
    notice = list(dropwhile(lambda sentence: not is_notice(sentence.parsed.text), body))[:MOST_SENTENCES]
    return [sentence for sentence in notice if sentence.parsed.paragraph == notice[0].parsed.paragraph]
