"""How the taggers read utterances that they were not trained on."""

import json
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from newsnav.conversation.acts import ACTS
from newsnav.conversation.request import Request
from newsnav.training.taggers.measures import calibration_error, word_f1
from newsnav.training.taggers.utterances import Utterance

FILE = "confusions.json"
NEGLIGIBLE = 1e-6  # a smaller probability is written as 0


class HeldOut(NamedTuple):
    meant: Utterance
    read: Request


def write_confusions(held_out: Sequence[HeldOut], folder: Path) -> None:
    """For the user simulator: what was meant, beside what the taggers said of it."""
    samples = [
        [
            meant.act,
            int(ACTS[meant.act].focus == 1 or meant.focus is not None),
            [float(f"{read.acts[act]:.3g}") if read.acts.get(act, 0) >= NEGLIGIBLE else 0 for act in ACTS],
            round(read.focus_probability, 3),
        ]
        for meant, read in held_out
    ]
    content = {"acts": list(ACTS), "samples": samples}
    (folder / FILE).write_text(json.dumps(content, separators=(",", ":")) + "\n")


def figures(held_out: Sequence[HeldOut]) -> dict[str, float]:
    right = [meant.act == read.act for meant, read in held_out]
    named = [(meant.focus, read.focus) for meant, read in held_out if meant.focus and meant.act != "question"]
    return {
        "held-out utterances": len(held_out),
        "acts right": mean(right),
        "intents right": mean(ACTS[meant.act].intent == ACTS[read.act].intent for meant, read in held_out),
        "calibration error": calibration_error([read.acts[read.act] for _, read in held_out], right),
        "focus word F1": mean(word_f1(*pair) for pair in named),
    }
