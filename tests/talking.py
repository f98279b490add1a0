"""Helpers for tests that read as dialogues."""

import json
import uuid
from datetime import timedelta

from newsnav import clock


def new_listener(product):
    return product.conversation(uuid.uuid4().hex)


def story_id(news, words):
    """Of the story with these words in a headline."""
    return next(article.story_id for article in news.articles.values() if words in article.title)


def on_story(product, words):
    talk = new_listener(product)
    talk.open(story_id(product.news, words))
    return talk


def quotes(*replies):
    return [source.quote for reply in replies for source in reply.sources]


def write_articles(file, *articles):
    file.write_text("".join(json.dumps(article) + "\n" for article in articles), encoding="utf-8")
    return file


def article(name, title, text, hours_old=0, source="The Kelmouth Gazette", **fields):
    published = (clock.now() - timedelta(hours=hours_old)).isoformat()
    url = f"https://news.example/{name}"
    return {"url": url, "title": title, "text": text, "published": published, "source": source, **fields}


def urls(reply):
    """The last parts of the addresses that a reply cites, in order."""
    return list(dict.fromkeys(source.url.rpartition("/")[2] for source in reply.sources))
