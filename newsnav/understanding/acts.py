"""The labels of the utterances. They are finer than the paper's six intents, and add up to them."""

from typing import NamedTuple

import numpy as np

INTENTS = ("TP", "ST", "QA", "GR", "NR", "II")
UNINFORMATIVE = 0.5


class Act(NamedTuple):
    intent: str  # of a control: what it comes to where the dialogue has no use for it
    focus: float | None  # P(the listener has a focus); None where that depends on whether the CRF finds one


REQUESTS = {
    "news": Act("TP", None),  # "what's the news?"
    "topic": Act("TP", None),  # "anything on Ukraine?"
    "next": Act("TP", 0),
    "else": Act("TP", 0),  # "what else?", which after an answer carries the question on
    "more": Act("ST", None),
    "question": Act("QA", 1),  # "how old is he?" names no focus but inherits one
    "vague": Act("QA", 0),  # "what happened?"
    "greeting": Act("GR", UNINFORMATIVE),
    "remark": Act("NR", 1),  # "hmm" and "oh dear" are of what was just heard
    "command": Act("II", UNINFORMATIVE),  # meant for another assistant
    "noise": Act("II", UNINFORMATIVE),  # overheard or garbled
}
CONTROLS = {
    "yes": Act("ST", UNINFORMATIVE),
    "no": Act("TP", UNINFORMATIVE),
    "repeat": Act("ST", UNINFORMATIVE),
    "stop": Act("GR", UNINFORMATIVE),
    "thanks": Act("GR", UNINFORMATIVE),
    "back": Act("TP", UNINFORMATIVE),
    "pause": Act("II", UNINFORMATIVE),
    "resume": Act("ST", UNINFORMATIVE),
    "source": Act("QA", 1),
    "date": Act("QA", 1),
    "headlines": Act("TP", 0),
    "details": Act("ST", 0),
    "help": Act("GR", UNINFORMATIVE),
    "slower": Act("II", UNINFORMATIVE),
    "faster": Act("II", UNINFORMATIVE),
    "mute": Act("TP", None),
    "unmute": Act("TP", None),
    "follow": Act("TP", None),
    "unfollow": Act("TP", None),
    "save": Act("ST", UNINFORMATIVE),
    "saved": Act("TP", UNINFORMATIVE),
    "budget": Act("TP", 0),
}
ACTS = REQUESTS | CONTROLS
NAMES = tuple(ACTS)

# (acts, intents): 1 where the act belongs to the intent
MEMBERSHIP = np.array([[act.intent == intent for intent in INTENTS] for act in ACTS.values()], float)


def can_name_focus(act: str) -> bool:
    return act == "question" or ACTS[act].focus is None
