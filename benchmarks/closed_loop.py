"""The `loop` part of benchmarks.speech: the listeners of benchmarks.decisions, heard through the recogniser."""

import random
from collections import defaultdict

import numpy as np

from benchmarks.decisions import REWARDS, Run, pomdp
from benchmarks.measuring import rows
from benchmarks.rules import Rules
from benchmarks.voices import VOICES, spoken
from newsnav.decision.dialogues import read_dialogues
from newsnav.decision.states import ACTIONS, INTENTS, state_of
from newsnav.decision.user import UserModel
from newsnav.speech.recogniser import Recogniser
from newsnav.speech.records import Heard
from newsnav.speech.sound import decode
from newsnav.training.policy.fitting import news_model
from newsnav.training.policy.observations import Confusions, Hearing
from newsnav.understanding.tagger import Tagger

OF_EACH_STATE = 24
DECIBELS = 10  # of speech over noise
MODULES = ("TP", "ST", "QA", "PP", "GR", "KS")


def utterances(data):
    by_state = defaultdict(list)
    for row in rows(data / "utterances/public.jsonl") + rows(data / "utterances/written.jsonl"):
        if row["intent"]:
            by_state[state_of(row["intent"], row["intent"] == "QA" or bool(row.get("focus")))].append(row["text"])
    dice = random.Random(0)
    return [(state, text) for state, texts in by_state.items() for text in dice.sample(texts, OF_EACH_STATE)]


def main(data):
    states, texts = zip(*utterances(data), strict=True)
    kitchen = np.concatenate([decode(file.read_bytes()) for file in sorted(data.glob("speech/kitchen_*.wav"))])
    dice, hear, tagger = np.random.default_rng(0), Recogniser("base").hear, Tagger.load()

    def in_noise(samples):
        noise = np.roll(kitchen, dice.integers(len(kitchen)))[: len(samples)]
        return samples + noise * samples.std() / noise.std() / 10 ** (DECIBELS / 20)

    sounds = [spoken(text, VOICES[n % len(VOICES)]) for n, text in enumerate(texts)]
    conditions = {
        "Typed": [Heard(text) for text in texts],
        "Spoken": [hear(samples) for samples in sounds],
        f"In noise at {DECIBELS} dB": [hear(in_noise(samples)) for samples in sounds],
    }

    dialogues = read_dialogues()
    user, listeners = UserModel.estimate(dialogues[::2]).open_minded(), UserModel.estimate(dialogues[1::2])
    systems = {"Rules": Rules, "POMDP": pomdp(user)}
    print(f"| F1 | | {' | '.join(MODULES)} | Mean | Confirmations |\n{'|---' * (len(MODULES) + 4)}|")
    for condition, heard in conditions.items():
        read = [tagger.understand(h.text, confidence=h.confidence, alternatives=h.alternatives) for h in heard]
        intents = np.array([[each.intents[intent] for intent in INTENTS] for each in read])
        observed = Confusions(np.array(states), intents, np.array([each.focus_probability for each in read]))
        world = news_model(listeners, Hearing.simulated(observed, error_rate=0), REWARDS)  # no errors but the real ones
        for name, new_agent in systems.items():
            run = Run.of(world, new_agent())
            f1 = [run.scores(module)[2] for module in MODULES]
            asked, _ = run.share(run.outcome.actions == ACTIONS.index("CO"))
            cells = " | ".join(f"{score:.3f}" for score in (*f1, np.mean(f1)))
            print(f"| {condition} | {name} | {cells} | {asked:.1%} |")
