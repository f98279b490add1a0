"""The paper's Table 1, the rows that newsnav adds to it, and a user's changes."""

from collections.abc import Mapping

import numpy as np

from newsnav.decision.states import FULL, SILENT, Configuration, HiddenState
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
    "NR+interest": {"ST": 10, "KS": 0},
    "remark": {"ST": 10, "PP": 0, "KS": 0},
    "room": {"KS": 10, "CO": -10},  # a question breaks into a conversation as any reply does
    "transport": {"transport": 10},
    "lasting": {"lasting": 10},
}
LASTING_MISTAKE = 4  # a lasting act that was not wanted costs this many inappropriate actions
DISCOUNT = 0.95
TURNS, BONUS, PENALTY = 20, 200.0, -200.0
LARGEST = 1000  # of a changed reward, either way

# Frustration points
FOR_INAPPROPRIATE = 2
FOR_CONFIRMING = 2
FOR_SILENCE_ON_SILENCE = 1
PATIENCE = 10  # a simulated listener leaves with more than this


def check_rewards(rewards: object) -> None:
    """Raises BadInput unless `rewards` has the shape of `Changes`, with known names and sane numbers."""
    if not isinstance(rewards, Mapping) or not all(isinstance(row, Mapping) for row in rewards.values()):
        raise BadInput('Rewards go by state and then by action, as in {"QA+focus": {"QA": 30}}.')
    for state, row in rewards.items():
        _check_name("state", state, (*TABLE, "all"))
        for action, reward in row.items():
            _check_name("action", action, (*FULL.actions, "inappropriate"))
            if isinstance(reward, bool) or not isinstance(reward, int | float) or not abs(reward) <= LARGEST:
                raise BadInput(f"The reward for {action} in {state} must be a number from -{LARGEST} to {LARGEST}.")


def _check_name(kind: str, name: object, known: tuple[str, ...]) -> None:
    if name not in known:
        raise BadInput(f"The rewards name an unknown {kind}, {name!r:.40}. Use one of {', '.join(known)}.")


def rewards_with(changes: Changes, configuration: Configuration = FULL) -> Rewards:
    """An action with a negative reward is inappropriate, and frustrates the listener."""
    check_rewards(changes)
    actions = np.array(configuration.actions)
    table = np.array([_row(state, changes, configuration.actions) for state in configuration.states], dtype=float)
    unanswered = configuration.of_kind(*SILENT, "remark")[:, None] & (actions == "KS")
    points = np.where(
        table < 0, FOR_INAPPROPRIATE, FOR_CONFIRMING * (actions == "CO") + FOR_SILENCE_ON_SILENCE * unanswered
    )
    return Rewards(table, points, DISCOUNT, PATIENCE, PENALTY, TURNS, BONUS)


def _row(state: HiddenState, changes: Changes, actions: tuple[str, ...]) -> list[float]:
    names = _row_names(state)
    row = {**IN_EVERY_STATE, **TABLE[names[-1]]}
    for name in ("all", *names):
        row |= changes.get(name, {})
    row.setdefault("lasting", LASTING_MISTAKE * min(row["inappropriate"], IN_EVERY_STATE["inappropriate"]))
    return [row.get(action, row["inappropriate"]) for action in actions]


def _row_names(state: HiddenState) -> tuple[str, ...]:
    """The rows that apply to a state, the most particular last. A change to a row of the paper reaches them all."""
    if state.kind in SILENT and not state.focus:
        return ("NR", "NR+interest") if state.interest else ("NR",)
    return ("II", "room") if state.kind == "room" else (state.name.removesuffix("+interest"),)
