"""The hidden states and the actions: the paper's, and those that newsnav runs on."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from newsnav.conversation.acts import ACTS, INTENTS
from newsnav.pomdp.model import Floats, Mask

MODULES = ("TP", "ST", "QA", "PP", "GR", "KS", "CO")

# A kind is what the listener is doing in a turn. The paper's six intents are kinds, and these five are added:
#   remark     reacts to the story, as with "oh dear"
#   transport  works the player, as with "repeat" or "yes"
#   lasting    changes a setting or ends the talk
#   room       says a line of a conversation with somebody else, where II is a single stray line
#   lull       is silent within such a conversation
TO_US = ("TP", "ST", "QA", "GR", "II", "remark", "transport", "lasting")  # the spoken kinds, room talk apart
SILENT = ("NR", "lull")
AWAY = ("room", "lull")

_INTENT_OF = {"remark": "NR", "transport": "ST", "lasting": "TP", "room": "II", "lull": "NR"}
_KIND_OF = {"remark": "remark", "room_talk": "room"}


def kind_of(act: str) -> str:
    if ACTS[act].lasting:
        return "lasting"
    return "transport" if ACTS[act].transport else _KIND_OF.get(act, ACTS[act].intent)


class HiddenState(NamedTuple):
    name: str
    kind: str
    focus: bool | None  # None where the kind has no focus
    interest: bool  # in the story that is open

    @property
    def intent(self) -> str:
        """The nearest of the paper's six."""
        return _INTENT_OF.get(self.kind, self.kind)


@dataclass(frozen=True)
class Configuration:
    """A choice of S states and A actions."""

    name: str
    states: tuple[HiddenState, ...]
    actions: tuple[str, ...]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(state.name for state in self.states)

    @cached_property
    def interested(self) -> Mask:
        """(S,)"""
        return np.array([state.interest for state in self.states])

    def of_kind(self, *kinds: str) -> Mask:
        """(S,)"""
        return np.array([state.kind in kinds for state in self.states])

    def certain(self, name: str) -> Floats:
        """The belief (S,) that leaves no doubt."""
        return np.array([float(each == name) for each in self.names])

    @cached_property
    def as_paper(self) -> Floats:
        """(S, 12): which of the paper's states each one counts as."""
        return np.eye(2 * len(INTENTS))[
            [2 * INTENTS.index(state.intent) + bool(state.focus or state.kind == "remark") for state in self.states]
        ]


def _states(kind: str, focuses: tuple[bool | None, ...], interests: tuple[bool, ...]) -> list[HiddenState]:
    """A name mentions interest only where the kind leaves it open."""
    return [
        HiddenState(
            kind + "+focus" * bool(focus) + "+interest" * (interest and len(interests) > 1), kind, focus, interest
        )
        for interest in interests
        for focus in focuses
    ]


_EITHER = (False, True)

PAPER = Configuration("paper", tuple(state for kind in INTENTS for state in _states(kind, _EITHER, (False,))), MODULES)

# Asking for another story shows no interest in this one. Asking about it, or dwelling on an answer, shows interest.
FULL = Configuration(
    "full",
    (
        *_states("TP", _EITHER, (False,)),
        *_states("ST", _EITHER, (True,)),
        *_states("QA", _EITHER, (True,)),
        *_states("GR", _EITHER, _EITHER),
        *_states("NR", (False,), _EITHER),
        *_states("NR", (True,), (True,)),
        *_states("II", _EITHER, _EITHER),
        *_states("remark", (None,), (True,)),
        *(state for kind in ("transport", "lasting", *AWAY) for state in _states(kind, (None,), _EITHER)),
    ),
    (*MODULES, "transport", "lasting"),
)
