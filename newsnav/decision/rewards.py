"""The paper's Table 1, and a user's changes to it."""

from collections.abc import Mapping

import numpy as np

from newsnav.decision import states
from newsnav.decision.states import ACTIONS, INTENTS, STATES
from newsnav.errors import BadInput
from newsnav.pomdp.model import Rewards

# A state's name, then an action's: {"QA+focus": {"QA": 30}}. "all" stands for every state, and
# "inappropriate" for every action that the table doesn't list.
Changes = Mapping[str, Mapping[str, float]]

IN_EVERY_STATE = {"CO": 0, "inappropriate": -10}
TABLE: Changes = {
    "TP": {"TP": 10},
    "TP+focus": {"TP": 10},
    "ST": {"ST": 10, "PP": 0},
    "ST+focus": {"ST": 10, "PP": 0},
    "QA": {"ST": 10, "QA": 10},
    "QA+focus": {"QA": 30, "PP": 10},
    "GR": {"GR": 10},
    "GR+focus": {"GR": 10},
    "NR": {"TP": 10, "KS": 0},
    "NR+focus": {"PP": 10, "KS": 0},
    "II": {"KS": 10},
    "II+focus": {"KS": 10},
}
DISCOUNT = 0.95
TURNS, BONUS, PENALTY = 20, 200.0, -200.0
LARGEST = 1000  # of a changed reward, either way


def check_rewards(rewards: object) -> None:
    """Raises BadInput unless `rewards` has the shape of `Changes`, with known names and sane numbers."""
    if not isinstance(rewards, Mapping) or not all(isinstance(row, Mapping) for row in rewards.values()):
        raise BadInput('Rewards go by state and then by action, as in {"QA+focus": {"QA": 30}}.')
    for state, row in rewards.items():
        _check_name("state", state, (*STATES, "all"))
        for action, reward in row.items():
            _check_name("action", action, (*ACTIONS, "inappropriate"))
            if isinstance(reward, bool) or not isinstance(reward, int | float) or not abs(reward) <= LARGEST:
                raise BadInput(f"The reward for {action} in {state} must be a number from -{LARGEST} to {LARGEST}.")


def _check_name(kind: str, name: object, known: tuple[str, ...]) -> None:
    if name not in known:
        raise BadInput(f"The rewards name an unknown {kind}, {name!r:.40}. Use one of {', '.join(known)}.")


def rewards_with(changes: Changes) -> Rewards:
    """An action with a negative reward is inappropriate, and frustrates the listener."""
    check_rewards(changes)
    rows = [{**IN_EVERY_STATE, **TABLE[state], **changes.get("all", {}), **changes.get(state, {})} for state in STATES]
    table = np.array([[row.get(action, row["inappropriate"]) for action in ACTIONS] for row in rows], dtype=float)
    frustration = np.zeros((len(INTENTS), 2, len(ACTIONS)), dtype=np.intp)
    frustration[..., ACTIONS.index("CO")] = states.FOR_CONFIRMING
    frustration[states.SILENCE, :, ACTIONS.index("KS")] = states.FOR_SILENCE_ON_SILENCE
    points = np.where(table < 0, states.FOR_INAPPROPRIATE, frustration.reshape(table.shape))
    return Rewards(table, points, DISCOUNT, states.PATIENCE, PENALTY, TURNS, BONUS)
