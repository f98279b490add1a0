"""Real wording for the decision benchmarks, typed or heard through the recogniser in kitchen noise."""

import json
import re
from functools import cache

import numpy as np

from benchmarks.measuring import rows

DECIBELS = 10  # of speech over noise


def bare(text):
    return " ".join(re.findall(r"[a-z0-9]+", re.sub("['’]", "", text.lower())))


@cache
def _known():
    from newsnav.training.policy.dialogues import read_dialogues, read_room_talk
    from newsnav.training.taggers.utterances import read_utterances

    texts = [utterance.text for utterance in read_utterances()]
    texts += [turn.text for turns in read_dialogues() for turn in turns]
    return set(map(bare, texts + [line for lines in read_room_talk() for line in lines]))


def is_new(text):
    """Is this wording nowhere in the project's data?"""
    return bare(text) not in _known()


def public_requests(folder):
    """(intent, has a focus, text) of each request, greeting and command for another assistant."""
    labelled = rows(folder / "utterances/public.jsonl") + rows(folder / "utterances/written.jsonl")
    said = [
        (row["intent"], row["intent"] == "QA" or bool(row.get("focus")), row["text"])
        for row in labelled
        if row["intent"]
    ]
    return said + [("QA", True, row["question"]) for row in rows(folder / "news/dcqa/questions.jsonl")]


def in_kitchen(folder, texts, cache_file=None):
    """For each text, the recogniser's (text, confidence, alternatives) when a synthetic voice says it in noise."""
    heard = json.loads(cache_file.read_text()) if cache_file and cache_file.exists() else {}
    if missing := [text for text in dict.fromkeys(texts) if text not in heard]:
        from benchmarks.voices import VOICES, spoken
        from newsnav.speech.recogniser import Recogniser
        from newsnav.speech.sound import decode

        kitchen = np.concatenate([decode(file.read_bytes()) for file in sorted(folder.glob("speech/kitchen_*.wav"))])
        dice, hear = np.random.default_rng(0), Recogniser("base").hear
        for number, text in enumerate(missing):
            samples = spoken.__wrapped__(text, VOICES[number % len(VOICES)])
            noise = np.resize(np.roll(kitchen, dice.integers(len(kitchen))), len(samples))
            result = hear(samples + noise * samples.std() / noise.std() / 10 ** (DECIBELS / 20))
            heard[text] = result.text, result.confidence, list(result.alternatives)
            if cache_file:
                cache_file.write_text(json.dumps(heard))
    return heard
