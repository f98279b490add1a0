"""Does the belief tell room talk from requests?   python -m benchmarks.room_talk DATA_FOLDER [--typed] [--cache FILE]

A listener opens a story and makes two requests. Two people then hold a conversation, and straight after it the listener
makes two more. The policy and rules with no memory get the same readings from the same taggers. Only wording that is
nowhere in `data/` is scored.
"""

import argparse
import json
import random
from collections import defaultdict
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.listening import DECIBELS, in_kitchen, is_new, public_requests
from benchmarks.measuring import rows
from newsnav import clock
from newsnav.answering.scope import familiarity
from newsnav.conversation.acts import ACTS
from newsnav.decision.choosing import Circumstances, choose
from newsnav.decision.policy import Policy
from newsnav.decision.states import FULL
from newsnav.service.app import Newsnav
from newsnav.settings import Settings
from newsnav.understanding.tagger import Tagger

REQUESTS = ("QA", "QA", "TP", "ST")  # each request's intent is drawn from these
ARTICLES = 40
SPOKEN_EVERY = 2  # every other conversation goes through the recogniser


def articles_in(folder):
    return [
        row | {"url": f"https://news.example/{row['id']}"}
        for row in rows(folder / "news/newsqa/articles.jsonl")[:ARTICLES]
    ]


def scripts(folder):
    """For each conversation, the open article's URL and the (intent or "room", text) of each line."""
    wording, questions, dice = defaultdict(list), defaultdict(list), random.Random(0)
    for intent, _, text in public_requests(folder):
        wording[intent].append(text)
    for row in rows(folder / "news/newsqa/questions.jsonl"):
        questions[row["article"]].append(row["question"])

    def requests(article):
        said = wording | {"QA": questions[article["id"]]}
        return [(intent, dice.choice(said[intent])) for intent in dice.choices(REQUESTS, k=2)]

    conversations = zip(cycle(articles_in(folder)), rows(folder / "news/room-talk/dialogues.jsonl"), strict=False)
    return [
        (article["url"], [*requests(article), *(("room", line) for line in row["lines"]), *requests(article)])
        for article, row in conversations
    ]


@contextmanager
def news_of(folder):
    with TemporaryDirectory() as scratch, Newsnav(Settings(home=Path(scratch) / "home")) as product:
        file = Path(scratch) / "articles.jsonl"
        file.write_text(
            "".join(json.dumps({"url": row["url"], "text": row["text"]}) + "\n" for row in articles_in(folder))
        )
        product.ingest(file)
        yield product.news


def by_rules(requests):
    """Silence if the likeliest intent is II, and otherwise the likeliest act of that intent."""
    for request in requests:
        intent = max(request.intents, key=request.intents.get)
        yield "KS" if intent == "II" else "PP" if intent == "NR" else intent


def by_policy(requests, policy):
    circumstances = Circumstances(FULL.certain("TP+focus"), "TP")
    for request in requests:
        choice = choose(request, circumstances, policy)
        circumstances = Circumstances(choice.belief, choice.action, asked=choice.action == "CO")
        yield choice.action if choice.action in ("KS", "CO", "PP") else ACTS[choice.act].intent


def readings_of(played, heard, news):
    """For each conversation, the (intent, whether it is scored, Request) of each line."""
    tagger = Tagger.load()

    def read(text, url):
        words, confidence, alternatives = heard(text)
        known = familiarity(words, news.find(url), news)
        return tagger.understand(
            words, today=clock.now().date(), confidence=confidence, alternatives=alternatives, familiarity=known
        )

    # What the recogniser drops is a silence to both systems, and is not scored.
    return [
        [(meant, is_new(text) and bool(heard(text)[0]), read(text, url)) for meant, text in lines]
        for url, lines in played
    ]


def scores(readings, system):
    """(errors, turns) for each column of the table."""
    room, asked = [], []
    for lines in readings:
        for (meant, scored, _), action in zip(lines, system([request for *_, request in lines]), strict=True):
            if scored:
                (room if meant == "room" else asked).append((meant, action))
    return (
        (sum(action != "KS" for _, action in room), len(room)),
        (sum(action == "KS" for _, action in asked), len(asked)),
        (sum(action != meant for meant, action in asked), len(asked)),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--typed", action="store_true", help="leave out the recogniser")
    parser.add_argument("--cache", type=Path, help="a JSON file that keeps the transcripts")
    options, policy = parser.parse_args(), Policy.load()
    played = scripts(options.folder)
    with news_of(options.folder) as news:
        conditions = {"Typed": readings_of(played, lambda text: (text, 1.0, ()), news)}
        if not options.typed:
            played = played[::SPOKEN_EVERY]
            heard = in_kitchen(options.folder, [text for _, lines in played for _, text in lines], options.cache)
            conditions[f"In noise at {DECIBELS} dB"] = readings_of(played, heard.__getitem__, news)
    print("| Input | System | Replies to room talk | Requests met with silence | Requests missed in any way |")
    print("|---" * 5 + "|")
    for condition, readings in conditions.items():
        for name, system in ("Rules", by_rules), ("POMDP", lambda requests: by_policy(requests, policy)):
            cells = (f"{errors} of {turns} ({errors / turns:.1%})" for errors, turns in scores(readings, system))
            print(f"| {condition} | {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
