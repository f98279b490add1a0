"""Stored replies as evidence for the listener model. It needs none of the listener's words."""

from collections.abc import Sequence

import msgspec
import numpy as np

from newsnav.conversation.acts import ACTS, INTENTS
from newsnav.decision.evidence import ACT_NAMES, Evidence, silence
from newsnav.decision.states import FULL, kind_of
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.model import Floats
from newsnav.training.policy.listeners import StoredDialogue

CONTROL_CHANCE = 0.9  # that a control phrase which was carried out was meant
ROOM_ODDS = 8  # of a line that is surely not meant for newsnav, as Evidence counts them

_CONTROLS = {act.control: name for name, act in reversed(ACTS.items()) if act.control}
_TYPICAL = {"TP": "news", "ST": "more", "QA": "question", "GR": "greeting", "NR": "remark", "II": "command"}
_AS_ACTS = np.eye(len(ACT_NAMES))[[ACT_NAMES.index(_TYPICAL[intent]) for intent in INTENTS]]  # (6, acts)


class _Understood(msgspec.Struct):
    intents: dict[str, float]
    focus_probability: float
    control: str | None = None
    act: str | None = None  # version 0.1 stored none


class _Reply(msgspec.Struct):
    action: str
    understanding: _Understood
    belief: dict[str, list[float]]
    values: dict[str, float]


_decode = msgspec.json.Decoder(_Reply).decode


def read_replies(stored: Sequence[str]) -> StoredDialogue | None:
    """One session. A silence that the policy was not asked about, as in a pause, is left out."""
    replies = list(map(_decode, stored))
    replies = [
        reply
        for before, reply in zip([None, *replies], replies, strict=False)
        if reply.values or not _is_silent(reply) or before is None or reply.belief != before.belief
    ]
    if not replies:
        return None
    likelihoods = _spoken([reply.understanding for reply in replies])
    for turn, reply in enumerate(replies):
        if _is_silent(reply):
            likelihoods[turn] = silence(FULL) if reply.values else _settled(reply)
    return StoredDialogue(likelihoods, np.array([FULL.actions.index(_action(reply)) for reply in replies]))


def _is_silent(reply: _Reply) -> bool:
    heard = reply.understanding
    return heard.intents.get("NR") == 1 and heard.act != "remark"


def _settled(reply: _Reply) -> Floats:
    """A tap counts as the state that it settled."""
    paper = np.array([reply.belief.get(intent) or [0, 0] for intent in INTENTS]).ravel()
    return normalised(FULL.as_paper @ paper * ~FULL.of_kind("remark", "transport", "lasting") + 1e-9)


def _spoken(heard: Sequence[_Understood]) -> Floats:
    """(T, S). Only the intents' probabilities are stored, with the act or the control if there was one."""
    intents = np.array([[each.intents.get(intent, 0.0) for intent in INTENTS] for each in heard])
    acts = intents @ _AS_ACTS
    for turn, each in enumerate(heard):
        if control := _CONTROLS.get(each.control or ""):
            acts[turn] *= 1 - CONTROL_CHANCE
            acts[turn, ACT_NAMES.index(control)] += CONTROL_CHANCE
    evidence = Evidence.of(acts, np.array([each.focus_probability for each in heard]), None)
    stray = acts[:, ACT_NAMES.index("command")] * [0.1 if each.act == "command" else 1 for each in heard]
    return Evidence(evidence.kinds, evidence.focus, np.log(ROOM_ODDS * (stray + 0.01))).likelihood(FULL)


def _action(reply: _Reply) -> str:
    """A control that brought a new story counts as TP, because interest then starts afresh."""
    control = _CONTROLS.get(reply.understanding.control or "")
    kind = kind_of(control) if control else None
    return kind if kind in ("transport", "lasting") and reply.action not in ("TP", "CO") else reply.action
