"""The labelled dialogues that ship, and the conversations in a room."""

from dataclasses import dataclass
from pathlib import Path

from newsnav.decision.states import FULL, PAPER, SILENT, Configuration
from newsnav.paths import DATA


@dataclass(frozen=True, slots=True)
class LabelledTurn:
    state: str
    action: str
    text: str


def read_dialogues(
    configuration: Configuration = FULL, path: Path = DATA / "dialogues.txt"
) -> list[list[LabelledTurn]]:
    """A line is `STATE ACTION words`."""
    dialogues = [[_turn(line) for line in lines] for lines in _paragraphs(path)]
    return list(map(_for_paper if configuration is PAPER else _with_interest, dialogues))


def read_room_talk(path: Path = DATA / "room_talk.txt") -> list[list[str]]:
    return _paragraphs(path)


def _paragraphs(path: Path) -> list[list[str]]:
    """An empty line parts two dialogues, and a comment starts with `#`."""
    blocks = path.read_text(encoding="utf-8").split("\n\n")
    paragraphs = ([line for line in block.splitlines() if not line.startswith("#")] for block in blocks)
    return [lines for lines in paragraphs if lines]


def _turn(line: str) -> LabelledTurn:
    state, action, *words = line.split()
    return LabelledTurn(state, action, " ".join(words))


def _with_interest(turns: list[LabelledTurn]) -> list[LabelledTurn]:
    """A turn that doesn't show interest either way, such as a greeting, has that of the next turn on its story."""
    labelled: list[LabelledTurn] = []
    interest = False
    for turn in reversed(turns):
        state, twin = FULL.states[FULL.names.index(turn.state)], f"{turn.state}+interest"
        if twin not in FULL.names or state.kind in SILENT:
            interest = state.interest
        elif interest := interest and turn.action != "TP":
            turn = LabelledTurn(twin, turn.action, turn.text)
        labelled.append(turn)
    return labelled[::-1]


def _for_paper(turns: list[LabelledTurn]) -> list[LabelledTurn]:
    """The paper has no transport, settings or remarks, and it answers every silence without a focus with a headline."""
    kept = []
    for turn in turns:
        state = FULL.states[FULL.names.index(turn.state)]
        if state.kind not in ("transport", "lasting", "remark"):
            action = "TP" if state.kind in SILENT and turn.action == "ST" else turn.action
            kept.append(LabelledTurn(state.intent + "+focus" * bool(state.focus), action, turn.text))
    return kept
