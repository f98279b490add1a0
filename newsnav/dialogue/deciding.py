"""The paper's loop: update the belief (equation 1), and let the policy choose the module."""

from dataclasses import dataclass, field

import numpy as np

from newsnav.conversation.acts import ACTS, INTENTS
from newsnav.conversation.request import Request
from newsnav.conversation.state import State
from newsnav.decision.policy import Policy
from newsnav.decision.states import FOR_CONFIRMING

FRUSTRATION_TURNS = 10  # for which a frustration point counts

# The hidden state that a listener is known to be in, once this module has served a tap or the transport.
_KNOWN = {"TP": ("TP", False), "ST": ("ST", False), "QA": ("QA", True), "PP": ("NR", True), "GR": ("GR", False)}


@dataclass(frozen=True)
class Decision:
    action: str | None  # the module; None for the transport
    act: str  # to carry out, or to confirm
    state: State  # with the new belief and frustration
    reason: str
    values: dict[str, float] = field(default_factory=dict)  # empty if the policy was not asked


def decide(request: Request, state: State, policy: Policy, *, addressed: bool, taste: float) -> Decision:
    if ACTS[request.act].transport:
        return Decision(None, request.act, state, f"The request “{request.act}”.")
    belief = policy.update(state.belief, state.last_action, request.intents, request.focus_probability)
    values = policy.values(belief, sum(state.frustration))
    action = max(values, key=values.__getitem__)
    acts = request.acts or {request.act: 1.0}
    intent = max("TP", "ST", "QA", key=request.intents.__getitem__) if action == "CO" else action
    fitting = [act for act in acts if ACTS[act].intent == intent and not ACTS[act].transport]
    act = request.act if ACTS[request.act].intent == "NR" else max(fitting, key=acts.__getitem__, default=request.act)
    if ACTS[act].lasting and acts[act] * request.confidence < 0.6:
        action = "CO"
    if action == "KS" and addressed and request.text:
        action, act = "QA", "unsupported"
    frustration = (*state.frustration, FOR_CONFIRMING * (action == "CO"))[-FRUSTRATION_TURNS:]
    state = state.but(belief=tuple(belief.ravel().tolist()), frustration=frustration)
    return Decision(action, act, state, f"At this belief {action} has the highest value.", values)


def settle(decision: Decision, before: State, after: State, policy: Policy, *, finished: bool) -> State:
    """The belief once the reply is known. `finished` means that the story has nothing left to offer."""
    action = "TP" if finished else after.last_action
    if (decision.values and not finished) or action not in _KNOWN:
        return after
    return after.but(belief=tuple(policy.certain(*_KNOWN[action]).ravel().tolist()))


def belief_by_intent(state: State) -> dict[str, list[float]]:
    """Each intent's mass, without and with a focus."""
    masses = np.reshape(state.belief or [1 / 12] * 12, (len(INTENTS), 2)).round(4).tolist()
    return dict(zip(INTENTS, masses, strict=True))
