"""Dialogues to learn from: the labelled ones that ship, and those that listeners have had."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from newsnav.decision.states import ACTIONS, STATES
from newsnav.paths import DATA


@dataclass(frozen=True, slots=True)
class LabelledTurn:
    state: int
    action: int
    text: str


@dataclass(frozen=True, slots=True)
class LoggedTurn:
    """What the taggers made of an utterance, and the module that replied."""

    intents: Mapping[str, float]
    focus_probability: float
    action: str


def read_dialogues(path: Path = DATA / "dialogues.txt") -> list[list[LabelledTurn]]:
    """A line is `STATE ACTION words`, or a comment after `#`. An empty line parts two dialogues."""
    blocks = path.read_text(encoding="utf-8").split("\n\n")
    dialogues = ([_turn(line) for line in block.splitlines() if not line.startswith("#")] for block in blocks)
    return [turns for turns in dialogues if turns]


def _turn(line: str) -> LabelledTurn:
    state, action, *words = line.split()
    return LabelledTurn(STATES.index(state), ACTIONS.index(action), " ".join(words))
