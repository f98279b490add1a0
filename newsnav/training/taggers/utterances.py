"""The labelled utterances in `data/utterances/`.

A line `= act` labels the lines below it, and `= act after QA` says that they mean this only after that action.
`[Square brackets]` mark a subject, `{braces}` an outlet, and `<number three>` any other slot.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from newsnav.errors import BadInput
from newsnav.paths import DATA
from newsnav.understanding.regression import Surroundings
from newsnav.understanding.slots import OUTSIDE, SLOTS
from newsnav.understanding.tagger import SPOKEN
from newsnav.understanding.words import SpokenWord, split

UTTERANCES = DATA / "utterances"
SUBJECT, OUTLET = re.compile(r"\[[^][{}<>]+]"), re.compile(r"{[^][{}<>]+}")
_MARKED = re.compile(rf"({SUBJECT.pattern}|{OUTLET.pattern}|<(?:{'|'.join(SLOTS)}) [^][{{}}<>]+>)")


@dataclass(frozen=True)
class Utterance:
    marked: str
    act: str
    after: tuple[str, ...] = ()  # the last actions after which it has this act; any, if empty
    situation: Surroundings = Surroundings()  # noqa: RUF009
    outlets: frozenset[str] = frozenset()  # the listener's

    @cached_property
    def _parts(self) -> list[tuple[str, str]]:
        """Each stretch of the text, after its label."""
        parts = _MARKED.split(self.marked)
        return [_slot(part) if at % 2 else (OUTSIDE, part) for at, part in enumerate(parts)]

    @cached_property
    def text(self) -> str:
        return "".join(text for _, text in self._parts)

    @cached_property
    def words(self) -> list[SpokenWord]:
        return split(self.text, self.outlets)

    @property
    def labels(self) -> list[str]:
        """The CRF's label for each word."""
        of_character = [label for label, text in self._parts for _ in text]
        return [of_character[word.start] for word in self.words]

    @property
    def slots(self) -> dict[str, str]:
        return {label: text for label, text in self._parts if label != OUTSIDE}

    @property
    def focus(self) -> str | None:
        return self.slots.get("subject") or self.slots.get("outlet")


def _slot(marked: str) -> tuple[str, str]:
    if marked[0] == "<":
        name, _, text = marked[1:-1].partition(" ")
        return name, text
    return "subject" if marked[0] == "[" else "outlet", marked[1:-1]


def reworded(marked: str, change: Callable[[str], str]) -> str:
    """The marked line with `change` applied to each stretch outside the slots."""
    return "".join(part if at % 2 else change(part) for at, part in enumerate(_MARKED.split(marked)))


def read_utterances(folder: Path = UTTERANCES) -> list[Utterance]:
    utterances = []
    for file in sorted(folder.glob("*.txt")):
        act, after = "", ""
        for number, line in enumerate(map(str.strip, file.read_text("utf-8-sig").splitlines()), 1):
            if line.startswith("="):
                act, _, after = line[1:].strip().partition(" after ")
            elif line and not line.startswith("#"):
                if act not in SPOKEN:
                    raise BadInput(f"{file}, line {number}: the heading above must be one of = {', '.join(SPOKEN)}.")
                if re.search(r"[][{}<>]", _MARKED.sub("", line)):
                    raise BadInput(f"{file}, line {number}: a bracket has no partner, or names no slot.")
                if not (utterance := Utterance(line, act, tuple(after.split()))).words:
                    raise BadInput(f"{file}, line {number}: there are no words.")
                utterances.append(utterance)
    return utterances


def read_fillers(kind: str) -> list[str]:
    """What training puts in slots, such as `subjects` and `outlets`, or `before` and `after` an utterance."""
    return (UTTERANCES / "fillers" / f"{kind}.txt").read_text("utf-8").splitlines()


def common_words(utterances: Sequence[Utterance]) -> frozenset[str]:
    """The words that requests are made of, as against those that they are about."""
    counts: Counter[str] = Counter()
    for utterance in utterances:
        words = zip(utterance.words, utterance.labels, strict=True)
        weight = 1 if utterance.act in ("question", "room_talk", "command") else 3
        counts.update({word.plain: weight for word, label in words if label not in ("subject", "outlet")})
    return frozenset(word for word, count in counts.items() if count >= 5)
