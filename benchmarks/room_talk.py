"""Does the belief tell room talk from requests?   python -m benchmarks.room_talk DATA_FOLDER [--typed] [--cache FILE]

A listener opens a story and makes two requests. Two people then hold a conversation, and the listener makes two more.
The policy and rules with no memory get the same readings from the same taggers. Only wording that is nowhere in
`data/` is scored.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

from benchmarks.listening import DECIBELS, in_kitchen, is_new, public_requests
from benchmarks.measuring import rows
from newsnav import clock
from newsnav.conversation.acts import ACTS
from newsnav.decision.choosing import Circumstances, choose
from newsnav.decision.policy import Policy
from newsnav.decision.states import FULL
from newsnav.understanding.tagger import Tagger

REQUESTS = ("QA", "QA", "TP", "ST")  # each request's intent is drawn from these
SPOKEN_EVERY = 2  # every other conversation goes through the recogniser


def scripts(folder):
    """For each conversation, its (intent or "room", text) in order."""
    wording, dice = defaultdict(list), random.Random(0)
    for intent, _, text in public_requests(folder):
        wording[intent].append(text)

    def requests():
        return [(intent, dice.choice(wording[intent])) for intent in dice.choices(REQUESTS, k=2)]

    conversations = rows(folder / "news/room-talk/dialogues.jsonl")
    return [[*requests(), *(("room", line) for line in row["lines"]), *requests()] for row in conversations]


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


def report(condition, played, heard, systems):
    tagger = Tagger.load()

    def read(text):
        words, confidence, alternatives = heard(text)
        return tagger.understand(words, today=clock.now().date(), confidence=confidence, alternatives=alternatives)

    readings = [[read(text) for _, text in script] for script in played]
    for name, system in systems.items():
        room, asked = [], []
        for script, requests in zip(played, readings, strict=True):
            for (meant, text), request, action in zip(script, requests, system(requests), strict=True):
                if is_new(text) and request.text:  # what the recogniser drops is a silence to both systems
                    (room if meant == "room" else asked).append((meant, action))
        counts = (
            (sum(action != "KS" for _, action in room), room),
            (sum(action == "KS" for _, action in asked), asked),
            (sum(action != meant for meant, action in asked), asked),
        )
        cells = " | ".join(f"{count} of {len(turns)} ({count / len(turns):.1%})" for count, turns in counts)
        print(f"| {condition} | {name} | {cells} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--typed", action="store_true", help="leave out the recogniser")
    parser.add_argument("--cache", type=Path, help="a JSON file that keeps the transcripts")
    options, policy = parser.parse_args(), Policy.load()
    played = scripts(options.folder)
    systems = {"Rules": by_rules, "POMDP": lambda requests: by_policy(requests, policy)}
    print("| Input | System | Replies to room talk | Requests met with silence | Requests missed in any way |")
    print("|---" * 5 + "|")
    report("Typed", played, lambda text: (text, 1.0, ()), systems)
    if not options.typed:
        played = played[::SPOKEN_EVERY]
        heard = in_kitchen(options.folder, [text for script in played for _, text in script], options.cache)
        report(f"In noise at {DECIBELS} dB", played, heard.__getitem__, systems)


if __name__ == "__main__":
    main()
