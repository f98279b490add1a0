"""What an utterance says about the hidden state: P(o | s) of equation 1, from the taggers' probabilities."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from newsnav.conversation.acts import ACTS, UNINFORMATIVE
from newsnav.decision.states import SILENT, TO_US, Configuration, kind_of
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.model import Floats

ACT_NAMES = tuple(ACTS)
ROOM_FEATURES = (*ACT_NAMES, "log-odds of room talk", "log-odds of room talk, where it is plausible")

_NEVER = 1e-9  # keeps a belief defined whatever the taggers say
_RAREST = 1e-6  # the taggers' probabilities below this say nothing more
_PLAUSIBLE = -4  # log-odds of room talk, about 2%, above which they have a slope of their own
_ROOM_TALK = ACT_NAMES.index("room_talk")
_SOCIABLE = np.isin(ACT_NAMES, ["yes", "no", "thanks", "farewell", "greeting", "how_are_you", "remark", "never_mind"])
_LASTING_KIND = TO_US.index("lasting")
_KINDS = np.array([[kind_of(act) == kind for kind in TO_US] for act in ACT_NAMES], dtype=float)  # (acts, 8)
_EFFECTS = [(kind_of(act), ACTS[act].control or act) for act in ACT_NAMES]
_LASTING = np.array(  # (effects, acts): the acts that make the same lasting change
    [[each == effect for each in _EFFECTS] for effect in dict.fromkeys(_EFFECTS) if effect[0] == "lasting"], dtype=float
)


def as_array(acts: Mapping[str, float]) -> Floats:
    """(acts,). An act that is left out has no chance."""
    return np.array([acts.get(act, 0.0) for act in ACT_NAMES])


def room_features(acts: Floats) -> Floats:
    """(..., acts) -> (..., features)"""
    room_talk = acts[..., [_ROOM_TALK]].clip(_RAREST, 1 - _RAREST)
    log_odds = np.log(room_talk / (1 - room_talk))
    return np.concatenate([acts, log_odds, np.maximum(log_odds, _PLAUSIBLE)], axis=-1)


@dataclass(frozen=True)
class RoomTalk:
    """A regression from the taggers' output to how much likelier the words are in the room than meant for newsnav.

    The taggers alone can't say, because people also say "yes", "thanks" and "how much is it?" to each other.
    """

    weights: Mapping[str, float]  # by the names in ROOM_FEATURES

    def log_odds(self, acts: Floats) -> Floats:
        """(..., acts) -> (...)"""
        # The taggers are sure of a bare "yes" whoever it is said to, so the regression must not rule the room out.
        sociable = np.log(acts[..., _SOCIABLE].sum(axis=-1) + _NEVER)
        log_odds: Floats = np.logaddexp(room_features(acts) @ self._vector, sociable)
        return log_odds

    @cached_property
    def _vector(self) -> Floats:
        return np.array([self.weights.get(name, 0.0) for name in ROOM_FEATURES])


@dataclass(frozen=True)
class Evidence:
    """Of one utterance, or of an array of them."""

    kinds: Floats  # (..., 8) the chance of each kind in TO_US, if the words are not room talk
    focus: Floats  # (...)
    room: Floats | None  # (...) the log of P(words | room talk) / P(words | any of those kinds)

    @classmethod
    def of(cls, acts: Floats, focus: Floats, room_talk: RoomTalk | None) -> Evidence:
        """Without `room_talk` there is no conversation in the room, so what sounds like one is a stray line."""
        kinds = acts @ _KINDS
        # Only the likeliest lasting act would be carried out, so its rivals count as doubt about the kind.
        rivals = kinds[..., _LASTING_KIND] - (acts @ _LASTING.T).max(axis=-1)
        kinds[..., _LASTING_KIND] -= rivals
        kinds += rivals[..., None] / len(TO_US)
        if room_talk is not None:
            return cls(normalised(kinds + _NEVER), focus, room_talk.log_odds(acts))
        kinds[..., TO_US.index("II")] += acts[..., _ROOM_TALK]
        return cls(normalised(kinds + _NEVER), focus, None)

    def likelihood(self, configuration: Configuration, confidence: float | Floats = 1.0) -> Floats:
        """(..., S). With probability 1 - `confidence` the words were misheard, and show only that somebody spoke."""
        kinds, focuses, room = _layout(configuration)
        trust = np.asarray(confidence)[..., None]
        possible = kinds.any(axis=1)  # (8,)
        kind = trust * normalised(self.kinds * possible) + (1 - trust) * possible / possible.sum()
        focus = trust * self.focus[..., None] + (1 - trust) * UNINFORMATIVE
        to_us = (kind @ kinds) * (UNINFORMATIVE + (focus - UNINFORMATIVE) * focuses)
        overheard = 0 if self.room is None else np.exp(trust * self.room[..., None])
        return normalised(to_us + room * overheard * UNINFORMATIVE / possible.sum())


@cache
def _layout(configuration: Configuration) -> tuple[Floats, Floats, Floats]:
    """The states of each kind in TO_US (8, S), their focus as 1, -1 or 0 (S,), and those of room talk (S,)."""
    kinds = np.array([configuration.of_kind(kind) for kind in TO_US], dtype=float)
    focuses = np.array([0.0 if state.focus is None else 2.0 * state.focus - 1 for state in configuration.states])
    return kinds, focuses, configuration.of_kind("room").astype(float)


def silence(configuration: Configuration) -> Floats:
    """The likelihood (S,) of a silence, which says nothing of focus, interest or the room."""
    return normalised(configuration.of_kind(*SILENT).astype(float))
