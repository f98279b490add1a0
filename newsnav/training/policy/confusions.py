"""How the taggers read utterances that they were not trained on, and the regression for room talk fitted on that."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from newsnav import clock
from newsnav.conversation.request import Request
from newsnav.decision.evidence import ROOM_FEATURES, RoomTalk, as_array, room_features
from newsnav.decision.states import kind_of
from newsnav.paths import MODELS
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.model import Floats, Mask
from newsnav.training.policy.dialogues import read_room_talk

HELD_OUT, ROOM_TALK = "confusions.json", "room_talk.json"
STRENGTH = 500  # of the regression's data against its L2 penalty, in utterances of each class
# The invented conversations are more ambiguous than real ones, so the fitted log-odds are too timid. This factor was
# chosen on DailyDialog with benchmarks.room_talk.
SHARPENING = 1.5


@dataclass(frozen=True)
class Confusions:
    """N spoken utterances: what was meant, and what the taggers made of it."""

    kinds: NDArray[np.str_]  # (N,)
    has_focus: Mask  # (N,)
    acts: Floats  # (N, acts)
    focus: Floats  # (N,)

    @classmethod
    def of(cls, samples: Sequence[tuple[str, bool, Mapping[str, float], float]]) -> Self:
        kinds, has_focus, acts, focus = zip(*samples, strict=True)
        return cls(
            np.array(kinds),
            np.array(has_focus, dtype=bool),
            normalised(np.array([*map(as_array, acts)])),
            np.array(focus),
        )

    @classmethod
    def load(cls, folder: Path = MODELS) -> Self:
        """The taggers' held-out utterances, and the lines of the conversations in a room."""
        held_out, room = (json.loads((folder / name).read_bytes()) for name in (HELD_OUT, ROOM_TALK))
        return cls.of(_held_out(held_out) + [("room", False, acts, focus) for acts, focus in room["samples"]])


def load_room_talk(folder: Path = MODELS) -> RoomTalk:
    return RoomTalk(json.loads((folder / ROOM_TALK).read_bytes())["weights"])


def write_room_talk(folder: Path) -> None:
    """Reads the conversations in a room with the taggers in `folder`, and fits the regression beside them."""
    from newsnav.understanding.tagger import Tagger

    tagger, lines = Tagger.load(folder), [line for lines in read_room_talk() for line in lines]
    requests = [
        tagger.understand(line.lower().strip(".?!") if row % 3 == 2 else line, today=clock.now().date())
        for row, line in enumerate(lines)
    ]
    samples = [(_rounded(request), round(request.focus_probability, 3)) for request in requests]
    held_out = _held_out(json.loads((folder / HELD_OUT).read_bytes()))
    room_talk = fit_room_talk(Confusions.of(held_out + [("room", False, acts, focus) for acts, focus in samples]))
    stored = {"weights": room_talk.weights, "samples": samples}
    (folder / ROOM_TALK).write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


def fit_room_talk(confusions: Confusions) -> RoomTalk:
    """Room talk weighs as much as all else, so that the log-odds are a likelihood ratio."""
    from sklearn.linear_model import LogisticRegression

    in_room = confusions.kinds == "room"
    weights = STRENGTH / np.where(in_room, in_room.sum(), (~in_room).sum())
    model = LogisticRegression(max_iter=1000).fit(room_features(confusions.acts), in_room, sample_weight=weights)
    # The acts' probabilities sum to 1, so the intercept can be added to each of their weights.
    fitted = model.coef_[0] + model.intercept_ * (np.arange(len(ROOM_FEATURES)) < confusions.acts.shape[1])
    return RoomTalk(dict(zip(ROOM_FEATURES, (SHARPENING * fitted).round(4).tolist(), strict=True)))


def _held_out(stored: Mapping[str, Any]) -> list[tuple[str, bool, Mapping[str, float], float]]:
    return [
        (kind_of(act), bool(has_focus), dict(zip(stored["acts"], acts, strict=True)), focus)
        for act, has_focus, acts, focus in stored["samples"]
        if act != "silence"
    ]


def _rounded(request: Request) -> dict[str, float]:
    return {
        act: float(f"{chance:.3g}")
        for act, chance in request.acts.items()
        if chance > 1e-4 or kind_of(act) in ("II", "room")
    }
