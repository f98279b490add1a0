"""python -m benchmarks.one_story FOLDER, where FOLDER holds writers/ and basil/: the gist, comparisons and updates."""

import argparse
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from newsnav.conversation.memory import Heard, Memory
from newsnav.index.keywords import keywords
from newsnav.index.news import News
from newsnav.index.records import Sentence, Story
from newsnav.newsroom.comparison import compare
from newsnav.newsroom.excerpts import body, words_of
from newsnav.newsroom.gist import gist
from newsnav.newsroom.implications import outlook, significance
from newsnav.newsroom.substance import best_lead, substance
from newsnav.newsroom.updates import COMPARED, new_facts
from newsnav.selection.coverage import words_in
from newsnav.selection.narrator import Narrator
from newsnav.training.corpus import LabelledArticle, indexed, read_set

OPENING = 60  # words
MERGED = 4  # events of three articles, which stand for one large story in the timings


def text_of(sentences: Sequence[Sentence]) -> str:
    return " ".join(sentence.parsed.text for sentence in sentences)


def word_pairs(text: str) -> Counter[tuple[str, str]]:
    return Counter(pairwise(re.findall(r"[a-z0-9]+", text.lower().replace("'", ""))))


def rouge(text: str, article: LabelledArticle) -> float:
    """ROUGE-2 F1, averaged over the writers."""
    ours, theirs = word_pairs(text), map(word_pairs, article.summaries)
    return float(np.mean([2 * (ours & one).total() / (ours.total() + one.total()) for one in theirs]))


def summaries(articles: list[LabelledArticle], news: News, narrator: Narrator) -> None:
    stories = [Story("", (news.by_url[article.url],)) for article in articles]
    opening = np.array([rouge(" ".join(article.text.split()[:OPENING]), article) for article in articles])
    print(f"| {len(articles)} summaries | ROUGE-2 | Against the first {OPENING} words | Words |")
    for name, greedy in (("Greedy", True), ("Coverage less repetition", False)):
        gists = [gist(story, news, narrator, greedy=greedy) for story in stories]
        scores = np.array([rouge(text_of(told), article) for told, article in zip(gists, articles, strict=True)])
        error = (scores - opening).std() / len(scores) ** 0.5 / opening.mean()
        ratio, words = scores.mean() / opening.mean(), np.mean([words_in(told) for told in gists])
        print(f"| {name} | {scores.mean():.3f} | {ratio:.3f} ± {error:.3f} | {words:.0f} |")


def headlined(story: Story, news: News) -> Memory:
    return Memory().adding([Heard.of(news.sentences(story.lead)[0], story.lead.first_seen)])


def comparisons(stories: list[Story], news: News, narrator: Narrator) -> None:
    print(f"| {len(stories)} comparisons | Outlets quoted | Keywords not in the lead | Word pairs repeated | Words |")
    for name, greedy in (("Greedy", True), ("Coverage less repetition", False)):
        rows = []
        for story in stories:
            found = compare(story, news, headlined(story, news), narrator, greedy=greedy)
            told = [sentence for each in found for sentence in each.sentences]
            new, pairs = words_of(told) - words_of(body(story.lead, news)), word_pairs(text_of(told))
            repeated = 1 - len(pairs) / max(pairs.total(), 1)
            rows.append((len(found) / (len(story.articles) - 1), len(new), repeated, words_in(told)))
        print(f"| {name} |", " | ".join(f"{cell:.3f}" for cell in np.mean(rows, axis=0)), "|")


def rates(stories: list[Story], news: News) -> None:
    pairs = [pair for story in stories for pair in pairwise(sorted(story.articles, key=lambda each: each.published))]
    updates = sum(bool(new_facts([later], [earlier], news)) for earlier, later in pairs)
    print(f"Another outlet's article on the same event is an update in {updates} of {len(pairs)} pairs.")
    for find in (significance, outlook):
        # Each story is the whole of the news, so that its next steps are still ahead.
        alone = (replace(news, articles={each.id: each for each in story.articles}) for story in stories)
        found = sum(bool(find(story, own, Memory())) for story, own in zip(stories, alone, strict=True))
        print(f"{find.__name__} has an answer for {found} of {len(stories)} stories.")


def timings(stories: list[Story], news: News, narrator: Narrator) -> None:
    functions: dict[str, Callable[[Story, Memory], object]] = {
        "gist": lambda story, _: gist(story, news, narrator),
        "compare": lambda story, memory: compare(story, news, memory, narrator),
        "significance": lambda story, memory: significance(story, news, memory),
        "outlook": lambda story, memory: outlook(story, news, memory),
        "substance": lambda story, memory: substance(story, news, memory, narrator, 40),
        "best_lead": lambda story, _: best_lead(story, news),
        "update": lambda story, _: new_facts(story.articles[:COMPARED], story.articles[COMPARED:], news),
    }
    articles = [article for story in stories for article in story.articles]
    size = 3 * MERGED
    large = [Story("", tuple(articles[n : n + size])) for n in range(0, len(articles) - size + 1, size)]
    print(f"| Stories of {size} articles | Median ms of CPU | Slowest |")
    for name, function in functions.items():
        seconds = []
        for story in large:
            memory = headlined(story, news)
            keywords.cache_clear()
            start = time.thread_time()
            function(story, memory)
            seconds.append(time.thread_time() - start)
        print(f"| {name} | {1000 * np.median(seconds):.1f} | {1000 * max(seconds):.1f} |")


def main(folder: Path, cache: Path | None) -> None:
    narrator = Narrator.load()
    with indexed(articles := read_set(folder / "writers"), cache and cache / "writers") as news:
        summaries([article for article in articles if article.url in news.by_url], news, narrator)
    with indexed(articles := read_set(folder / "basil"), cache and cache / "basil") as news:
        events = defaultdict(list)
        for article in articles:
            events[article.event] += filter(None, [news.by_url.get(article.url)])
        stories = [Story(str(event), tuple(members)) for event, members in events.items() if len(members) > 1]
        comparisons(stories, news, narrator)
        rates(stories, news)
        timings(stories, news, narrator)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cache", type=Path, help="A folder that keeps the analyses for the next run.")
    main(**vars(parser.parse_args()))
