"""One decision: from a request and the belief so far, to an action and the act that it carries out."""

from dataclasses import dataclass, replace

import numpy as np

from newsnav.conversation.request import Request
from newsnav.decision.evidence import ACT_NAMES, Evidence, as_array, silence
from newsnav.decision.policy import Policy
from newsnav.decision.states import FULL, TO_US, kind_of
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.model import Floats

PLAUSIBLE_QUESTION = 0.1  # addressed words that ask for nothing known are tried as a question from this chance
LEAST_SUPPORT = 0.03  # of a kind, among the acts that are not room talk, for it to be served
UNUSUAL_DOUBT = 0.3  # the confidence lost by addressed words that sound just like room talk
ANSWER_ODDS = 10  # how much likelier a yes or a no is meant for newsnav when it has just asked
REPEAT_ODDS = 30  # and words that are said again
STOP_ODDS = 300  # and a "stop", which people seldom say to each other
TASTE_WEIGHT = 0.8  # the share of the belief that the strongest taste moves to or from interest

_KINDS = np.array([kind_of(act) for act in ACT_NAMES])
_ANSWERS = np.isin(ACT_NAMES, ["yes", "no"])
_COURTESIES = np.isin(ACT_NAMES, ["greeting", "thanks", "farewell", "stop"])
_STOP = ACT_NAMES.index("stop")
_WITHOUT, _WITH = np.array(  # the states that differ only in interest
    [(FULL.names.index(name.removesuffix("+interest")), s) for s, name in enumerate(FULL.names) if "+interest" in name]
).T
_SERVED = {  # the kinds that each action may serve
    "TP": ("TP",),
    "ST": ("ST", "QA", "remark"),
    "QA": ("QA",),
    "PP": ("ST", "QA", "remark"),
    "GR": ("GR",),
    "KS": ("II", "room"),
    "CO": ("TP", "ST", "QA", "transport", "lasting"),
    "transport": ("transport",),
    "lasting": ("lasting",),
}


@dataclass(frozen=True)
class Circumstances:
    """What is known before the listener speaks."""

    belief: Floats | None = None  # (S,)
    last_action: str | None = None
    frustration: int = 0
    asked: bool = False  # a question to the listener is open
    repeated: bool = False  # the same words again, after a reply that did not serve them
    taste: float = 0.0  # their standing taste for the open story, from -1 to 1


@dataclass(frozen=True)
class Choice:
    action: str  # one of FULL.actions
    act: str  # to carry out, or with CO to confirm
    belief: Floats  # (S,)
    values: dict[str, float]


def choose(request: Request, circumstances: Circumstances, policy: Policy, *, addressed: bool = False) -> Choice:
    acts = as_array(request.acts or {request.act: 1.0})
    if addressed and (unusual := float(acts[_KINDS == "room"].sum())) < 1:
        # The words are no room talk after all, but the taggers are less to be trusted on such wording.
        # A courtesy is an exception, since it sounds the same whoever it is said to.
        acts = normalised(acts * (_KINDS != "room"))
        unusual *= 1 - float(acts[_COURTESIES].sum())
        request = replace(request, confidence=request.confidence * (1 - UNUSUAL_DOUBT * unusual))
    belief = policy.update(
        circumstances.belief, circumstances.last_action, _likelihood(request, acts, circumstances, policy, addressed)
    )
    if circumstances.last_action == "TP":
        belief = _with_taste(belief, circumstances.taste)
    values = policy.values(belief, circumstances.frustration)

    if request.act == "silence":
        # Doubt about interest is no reason to stall, so only a user's reward for it brings silence on silence.
        may_wait = not addressed and belief @ policy.plan.rewards.table[:, FULL.actions.index("KS")] > 0
        action = max(("TP", "ST", "PP", *["KS"] * bool(may_wait)), key=values.__getitem__)
        return Choice(action, "silence", belief, values)
    # Doubt in the recogniser lends belief to every kind, but there is no act to carry out unless the words suggest one.
    kinds = _suggested_kinds(acts)
    possible = [each for each in values if each != "KS" and kinds & {*_SERVED[each]}]
    may_ignore = not (addressed and possible) or ACT_NAMES[acts.argmax()] == "command"
    action = max(possible + ["KS"] * may_ignore, key=values.__getitem__)
    if action == "KS" and addressed:
        plausible = acts[_KINDS == "QA"].sum() >= PLAUSIBLE_QUESTION
        return Choice("QA", _act_for("QA", acts, belief, {"QA"}) if plausible else "unsupported", belief, values)
    return Choice(action, _act_for(action, acts, belief, kinds), belief, values)


def _likelihood(
    request: Request, acts: Floats, circumstances: Circumstances, policy: Policy, addressed: bool
) -> Floats:
    if request.act == "silence":
        return silence(FULL) * ~(addressed & FULL.of_kind("lull"))
    evidence = Evidence.of(acts, np.array(request.focus_probability), None if addressed else policy.room_talk)
    if evidence.room is not None:
        answer = circumstances.asked * acts[_ANSWERS].sum() * np.log(ANSWER_ODDS)
        to_us = answer + circumstances.repeated * np.log(REPEAT_ODDS) + acts[_STOP] * np.log(STOP_ODDS)
        evidence = replace(evidence, room=evidence.room - to_us)
    # A recogniser doubts a "stop" that is shouted over the voice, but seldom makes one out of other words.
    return evidence.likelihood(FULL, 1 - (1 - request.confidence) * (1 - acts[_STOP]))


def _with_taste(belief: Floats, taste: float) -> Floats:
    """A standing taste sets the first guess at interest in a new story."""
    givers, takers = (_WITHOUT, _WITH) if taste > 0 else (_WITH, _WITHOUT)
    moved, shifted = TASTE_WEIGHT * min(abs(taste), 1) * belief[givers], belief.copy()
    shifted[givers] -= moved
    shifted[takers] += moved
    return shifted


def _suggested_kinds(acts: Floats) -> set[str]:
    least = LEAST_SUPPORT * acts[_KINDS != "room"].sum()
    return {kind for kind in TO_US if acts[kind == _KINDS].sum() > least}


def _act_for(action: str, acts: Floats, belief: Floats, suggested: set[str]) -> str:
    """The likeliest act of the likeliest kind that the action serves."""
    kinds = [kind for kind in _SERVED[action] if kind in suggested or action == "KS"]
    kind = max(kinds, key=lambda kind: belief @ FULL.of_kind(kind))
    return ACT_NAMES[int(np.where(kind == _KINDS, acts, -1).argmax())]
