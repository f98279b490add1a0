"""The paper's loop in a live turn: update the belief, let the policy choose, and keep what the next turn needs."""

import zlib
from dataclasses import dataclass, field

import numpy as np

from newsnav.conversation.acts import ACTS, INTENTS
from newsnav.conversation.request import Request
from newsnav.conversation.state import State
from newsnav.decision.choosing import Choice, Circumstances, choose
from newsnav.decision.policy import Policy
from newsnav.decision.rewards import FOR_CONFIRMING, FOR_INAPPROPRIATE, FOR_SILENCE_ON_SILENCE
from newsnav.decision.states import AWAY, FULL, MODULES, PAPER
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.model import Floats

FRUSTRATION_TURNS = 10  # for which a frustration point counts
CHECKSUMS = 4096  # enough to notice the same words twice, and too few to tell what they were

_COMPLAINTS = ("repair", "mistake", "undo")
# The hidden state that a listener is known to be in, once this module has served a tap, a yes or a no.
_SERVED = {"TP": "TP", "ST": "ST", "QA": "QA+focus", "PP": "NR+focus"}
# Whether these acts asked for the very story that they brought, which their focus alone would get wrong.
_CHOSE_THE_STORY = {"open": True, "pick": True, "back": True, "skip": False, "rarer": False, "commoner": False}


@dataclass(frozen=True)
class Decision:
    action: str | None  # the module; None for the transport
    act: str  # to carry out, or to confirm
    state: State  # with the new belief and frustration
    reason: str
    values: dict[str, float] = field(default_factory=dict)  # empty unless the policy chose a module
    addressed: bool = False  # the caller said so


def decide(request: Request, state: State, policy: Policy, *, addressed: bool, taste: float) -> Decision:
    """`taste` is the listener's standing taste for the open story, from -1 to 1."""
    words = zlib.crc32(request.text.casefold().rstrip("?.! ").encode(errors="replace")) % CHECKSUMS
    last_choice = state.last_choice or state.last_action
    # Saying "next" twice is no complaint, but saying again what was ignored, queried or answered is.
    repeated = request.act != "silence" and words == state.last_words and last_choice in ("KS", "CO", "QA")
    asked = state.last_action == "CO" and last_choice != "KS"
    circumstances = Circumstances(_belief(state), last_choice, sum(state.frustration), asked, repeated, taste)
    choice = choose(request, circumstances, policy, addressed=addressed)

    state = state.but(
        belief=tuple(choice.belief.tolist()),
        last_choice=choice.action,
        last_words=words if request.act != "silence" else state.last_words,
        frustration=(*state.frustration, _frustration(choice, circumstances))[-FRUSTRATION_TURNS:],
    )
    if choice.action in MODULES:
        values = {module: choice.values[module] for module in MODULES}
        return Decision(choice.action, choice.act, state, _reason(choice), values, addressed)
    act = ACTS[choice.act]
    return Decision(None if act.transport else act.intent, choice.act, state, _reason(choice), {}, addressed)


def _frustration(choice: Choice, circumstances: Circumstances) -> int:
    """The points of this turn's action, and those of the last one if the listener has shown that it was wrong."""
    if choice.action == "KS":
        return FOR_SILENCE_ON_SILENCE * (choice.act == "silence")
    complained = circumstances.repeated or choice.act in _COMPLAINTS or (circumstances.asked and choice.act == "no")
    return FOR_CONFIRMING * (choice.action == "CO") + FOR_INAPPROPRIATE * complained


def _reason(choice: Choice) -> str:
    likeliest = f"The likeliest state is {FULL.names[choice.belief.argmax()]} ({choice.belief.max():.0%})"
    if choice.action not in MODULES:
        return f"{likeliest}, and the request “{choice.act}” is carried out."
    if choice.values[choice.action] < max(choice.values.values()):
        return f"{likeliest}, and {choice.action} replies because the turn needs a reply."
    return f"{likeliest}, and at this belief {choice.action} has the highest value."


def settle(decision: Decision, before: State, after: State, *, finished: bool) -> State:
    """The belief once the reply is known. `finished` means that the story has nothing left to offer."""
    module = after.last_action if after.last_reply is not before.last_reply else None  # None after an aside
    if finished:
        return _knowing(after, "TP", "TP")
    if module == "TP" and decision.act in _CHOSE_THE_STORY:
        return _knowing(after, "TP+focus" if _CHOSE_THE_STORY[decision.act] else "TP", module)
    if decision.act == "yes" and module == "TP" and before.offer and before.offer.request:
        return _knowing(after, "TP+focus" if before.offer.request.act in ("topic", "latest") else "TP", module)
    if module in _SERVED and (decision.act in ("yes", "no", "start", "suggested") or _is_reading_on(decision)):
        return _knowing(after, _SERVED[module], module)
    # A handover may have brought a new story, whatever was chosen.
    return after.but(last_choice="TP") if module == "TP" and after.article != before.article else after


def _is_reading_on(decision: Decision) -> bool:
    """The turn went on with a story and did not ask the policy."""
    return decision.action == "ST" and not decision.values


def _knowing(state: State, hidden_state: str, action: str) -> State:
    return state.but(belief=tuple(FULL.certain(hidden_state).tolist()), last_choice=action)


def _belief(state: State) -> Floats | None:
    """A session that version 0.1 stored has a belief over the paper's states, each of which has a namesake."""
    if state.belief is None:
        return None
    if len(state.belief) == len(PAPER.states):
        return normalised(np.array(state.belief) @ np.array([FULL.certain(name) for name in PAPER.names]))
    return np.array(state.belief)


def _shown(state: State) -> Floats:
    return FULL.certain("NR") if (belief := _belief(state)) is None else belief


def belief_by_intent(state: State) -> dict[str, list[float]]:
    """Each of the paper's intents' mass, without and with a focus."""
    masses = (_shown(state) @ FULL.as_paper).reshape(len(INTENTS), 2)
    return dict(zip(INTENTS, masses.round(4).tolist(), strict=True))


def chance_addressed(state: State, *, known: bool = False) -> float:
    """That the listener is talking to newsnav, or listening to it, and not to somebody else."""
    return 1.0 if known else round(float(_shown(state) @ ~FULL.of_kind("II", *AWAY)), 4)


def chance_interested(state: State) -> float:
    """That the listener was interested in the story that was open when they spoke."""
    return round(float(_shown(state) @ FULL.interested), 4)
