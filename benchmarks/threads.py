"""Catch-ups, threads and introductions on a home: `python -m benchmarks.threads HOME`.

It times each kind of request, starting each with empty caches, and compares the catch-up's choice of sentences with a
greedy one. `benchmarks.scaling` makes a home of 40,000 articles. The subjects are the commonest names in its headlines.
"""

import argparse
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from statistics import mean, median

from newsnav.answering.topics import articles_about, stories_about
from newsnav.conversation.memory import Memory
from newsnav.english.descriptions import bare
from newsnav.index.keywords import keywords
from newsnav.index.library import Library
from newsnav.index.names import mentions
from newsnav.index.search import open_search
from newsnav.index.threads import thread
from newsnav.language.lexicon import stems
from newsnav.newsroom.catch_up import catch_up, earlier
from newsnav.newsroom.implications import background
from newsnav.newsroom.introductions import define, introduce
from newsnav.selection.narrator import Narrator
from newsnav.settings import Settings
from newsnav.storage.database import Database

CASES = 30
WORDS = ("subpoena", "moratorium", "furlough", "recession", "CDC", "FBI", "WHO", "NATO")


def prominent(news, count):
    return [ranked.story for ranked in islice(chain.from_iterable(news.days.values()), count)]


def commonest_names(news, labels):
    names = Counter()
    for story in prominent(news, 250):
        entities = (entity for sentence in news.sentences(story.lead)[1:] for entity in sentence.parsed.entities)
        found = {bare(entity.text) for entity in entities if entity.label in labels}
        names.update(sorted(name for name in found if name and name in story.lead.title))
    return [name for name, _ in names.most_common(CASES)]


def timings(news, reopened, narrator):
    subjects, people = commonest_names(news, {"PERSON", "ORG", "GPE"}), commonest_names(news, {"PERSON", "ORG"})
    stories, headlines = prominent(news, CASES), [story.lead.title for story in prominent(news, 500)]
    memory, audible = Memory(), lambda story: story
    requests = {
        "a topic": (subjects, lambda name, news: stories_about(name, news, 60)),
        "a catch-up": (subjects, lambda name, news: catch_up(name, None, news, memory, audible, narrator)),
        "the week": ([None] * 3, lambda _, news: catch_up(None, None, news, memory, audible, narrator)),
        "a thread": (stories, thread),
        "what came before": (stories, lambda story, news: earlier(story, news, memory, audible, narrator)),
        "background": (stories, lambda story, news: background(story, news, memory)),
        "an introduction": (people, lambda name, news: introduce(name.lower(), stories[0], news, audible)),
        "a definition": (WORDS, lambda word, news: define(word, stories[0], news, audible)),
        "a mute, 500 headlines": (subjects, lambda name, news: [mentions(each, name, news) for each in headlines]),
    }
    stories_about("warm up", news, 1)  # the server loads its models before the first turn
    print(f"{len(news.articles)} articles; milliseconds\n{'':24}cases  first median slowest  slowest CPU")
    for kind, (cases, request) in requests.items():
        cold, wall, cpu = reopened(), [], []
        for case in cases:
            started = time.perf_counter(), time.process_time()
            request(case, cold)
            wall.append(1000 * (time.perf_counter() - started[0]))
            cpu.append(1000 * (time.process_time() - started[1]))
        print(f"{kind:24}{len(wall):5}{wall[0]:7.0f}{median(wall):7.0f}{max(wall):8.0f}{max(cpu):13.0f}")


def against_greedy(news, narrator):
    """By measures that neither choice optimises: the words of the subject's headlines told, and words told twice."""
    scores = {False: [], True: []}
    for name in commonest_names(news, {"PERSON", "ORG", "GPE"}):
        headlines = (news.sentences(article)[0] for article in articles_about(name, news))
        wanted = Counter(stem for headline in headlines for stem in set(stems(" ".join(keywords(headline)))))
        for greedy, rows in scores.items():
            steps = catch_up(name, None, news, Memory(), lambda story: story, narrator, greedy=greedy)
            sentences = [sentence for step in steps for sentence in step.sentences]
            if told := Counter(stem for each in sentences for stem in set(stems(" ".join(keywords(each))))):
                recall = sum(wanted[stem] for stem in told) / wanted.total()
                words = sum(len(sentence.parsed.spoken.split()) for sentence in sentences)
                rows.append((recall, 1 - len(told) / told.total(), words))
    for greedy, rows in scores.items():
        recall, repeated, words = map(mean, zip(*rows, strict=True))
        method = "greedy" if greedy else "coverage less repetition"
        print(f"{method:26}{len(rows)} subjects: {recall:.3f} told, {repeated:.3f} repeated, {words:.0f} words")


def main(home):
    with closing(Database(Settings(home=home))) as database:
        news, narrator = Library(database, home).news, Narrator.load()

        def reopened():
            news.sentences.cache_clear()
            cold = replace(news, search=open_search(home / "search", database))
            _ = cold.days  # the library ranks these before any turn
            return cold

        timings(news, reopened, narrator)
        against_greedy(news, narrator)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    main(**vars(parser.parse_args()))
