"""The labelled utterances in `data/utterances/`, and the variations on them that training adds.

A line `= act` labels the lines below it. `[Square brackets]` mark a focus, and `{braces}` an outlet.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from newsnav.errors import BadInput
from newsnav.paths import DATA
from newsnav.understanding.acts import ACTS, CONTROLS
from newsnav.understanding.focus import OUTLET, OUTSIDE, TOPIC
from newsnav.understanding.words import split

UTTERANCES = DATA / "utterances"
_TOPIC, _OUTLET = re.compile(r"\[[^][{}]+]"), re.compile(r"{[^][{}]+}")
_KINDS = {"[": TOPIC, "{": OUTLET}
_MARKED = re.compile(f"({_TOPIC.pattern}|{_OUTLET.pattern})")

# What people put around an utterance without changing what it asks for.
OPENINGS = ("um", "uh", "er", "so", "well", "oh", "okay", "and", "now", "actually", "hey", "alexa", "computer", "sorry")
LEAD_INS = ("yes", "yeah", "no", "nah", "thanks", "thank you", "wait", "hang on", "hi", "right", "hmm", "wow", "please")
ENDINGS = ("please", "then", "now", "thanks", "uh", "for me")
DAYS = ("today", "tonight", "overnight", "yesterday", "last night", "this week", "on Monday", "from last Friday")
TOPIC_FORMS = ("%s", "%s news", "%s stories", "news about %s", "stories on %s", "anything about %s", "the %s headlines")
_TAKES_LEAD_IN = {
    "news",
    "topic",
    "next",
    "else",
    "more",
    "question",
    "vague",
    "command",
    "repeat",
    "back",
    "source",
    "date",
}
_TAKES_NO_ENDING = {"greeting", "remark", "noise", "question", "vague"}


@dataclass(frozen=True)
class Utterance:
    marked: str
    act: str

    @property
    def text(self) -> str:
        return re.sub(r"[][{}]", "", self.marked)

    @property
    def labels(self) -> list[str]:
        """The CRF's label for each word."""
        parts = _MARKED.split(self.marked)
        of_character = [_KINDS.get(part[:1], OUTSIDE) for part in parts for _ in part.strip("[]{}")]
        return [of_character[word.start] for word in split(self.text)]

    @property
    def focus(self) -> str | None:
        found = _TOPIC.search(self.marked) or _OUTLET.search(self.marked)
        return found[0][1:-1] if found else None


def read_utterances(folder: Path = UTTERANCES) -> list[Utterance]:
    utterances = []
    for file in sorted(folder.glob("*.txt")):
        act = ""
        for number, line in enumerate(map(str.strip, file.read_text("utf-8-sig").splitlines()), 1):
            if line.startswith("="):
                act = line[1:].strip()
            elif line and not line.startswith("#"):
                if act not in ACTS:
                    raise BadInput(f"{file}, line {number}: the heading above must be one of = {', '.join(ACTS)}.")
                if re.search(r"[][{}]", _MARKED.sub("", line)):
                    raise BadInput(f"{file}, line {number}: a bracket has no partner.")
                utterances.append(Utterance(line, act))
    return utterances


def common_words(utterances: Sequence[Utterance]) -> frozenset[str]:
    """The words that requests are made of, as against those that they are about."""
    counts: Counter[str] = Counter()
    for utterance in utterances:
        words = zip(split(utterance.text), utterance.labels, strict=True)
        weight = 1 if utterance.act in ("question", "noise") else 2
        counts.update({word.plain: weight for word, label in words if label == OUTSIDE})
    return frozenset(word for word, count in counts.items() if count >= 3)


def padded(utterance: Utterance, dice: Random) -> Utterance:
    """With a filler, a courtesy or a day, and no question mark."""
    marked = utterance.marked.replace("?", "")
    if utterance.act in ("news", "topic") and dice.random() < 0.25:
        return replace(utterance, marked=f"{marked} {dice.choice(DAYS)}")
    if utterance.act not in _TAKES_NO_ENDING and dice.random() < 0.3:
        return replace(utterance, marked=f"{marked} {dice.choice(ENDINGS)}")
    openings = OPENINGS + LEAD_INS * (utterance.act in _TAKES_LEAD_IN)
    return replace(utterance, marked=f"{dice.choice(openings)} {marked}")


def refocused(utterances: Sequence[Utterance], dice: Random) -> list[Utterance]:
    """Each utterance that names something, about what some request names: the subject must not give the act away."""
    naming = [utterance for utterance in utterances if utterance.focus]
    requests = [utterance for utterance in naming if utterance.act != "question"]
    topics, outlets = (
        [phrase for request in requests for phrase in pattern.findall(request.marked)] for pattern in (_TOPIC, _OUTLET)
    )

    def another(utterance: Utterance) -> Utterance:
        # "Mute stories on [golf]" must not pass for a request for them.
        form = dice.choice(TOPIC_FORMS) if utterance.act in CONTROLS and utterance.marked.endswith("]") else "%s"
        marked = _TOPIC.sub(lambda _: form % dice.choice(topics), utterance.marked)
        return replace(utterance, marked=_OUTLET.sub(lambda _: dice.choice(outlets), marked))

    return [another(utterance) for utterance in naming]
