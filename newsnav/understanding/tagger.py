"""From what was heard to an `Understanding`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from newsnav.language.embedder import embed
from newsnav.paths import MODELS
from newsnav.understanding.acts import ACTS, CONTROLS, INTENTS, MEMBERSHIP, NAMES, UNINFORMATIVE, can_name_focus
from newsnav.understanding.focus import FocusModel, Found
from newsnav.understanding.intents import Array, IntentModel, softmax
from newsnav.understanding.minutes import minutes_in
from newsnav.understanding.result import Understanding
from newsnav.understanding.words import bare

REMEMBERED = 4096  # texts; "next" and "tell me more" come again and again
FAMOUS_OUTLET = "NPR"  # one that the taggers know
ALTERNATIVES = 4  # of the recogniser's n-best list that count
DECAY = 0.5  # each hypothesis weighs this much of the one before it
ANSWER_ODDS = 4  # how much likelier a yes or a no is after a confirmation
STORY_ODDS = 100  # how much likelier a question is meant for us when the open story has all its words
LASTING = {"stop", "mute", "unmute", "follow", "unfollow", "save"}  # controls that the next turn does not put right
SURE = 0.45  # the probability that they need

_IS_CONTROL = np.array([name in CONTROLS for name in NAMES])  # (acts,)
_SPOKEN = np.array([intent != "NR" for intent in INTENTS])  # (intents,)
_AFTER_CONFIRMATION = np.array([ANSWER_ODDS if name in ("yes", "no") else 1 for name in NAMES])  # (acts,)
# What questions are taken for:
_ASTRAY = np.isin(NAMES, ["command", "noise", "greeting", "help", "slower", "faster", "unmute", "unfollow"])
_OF_THE_VOICE = np.isin(NAMES, ["slower", "faster"])
_PARTIES = {"i", "me", "my", "we", "you", "your", "voice", "speak", "talk"}
_ELSE, _QUESTION = NAMES.index("else"), NAMES.index("question")


class Reading(NamedTuple):
    """What the two models make of one text."""

    acts: Array  # (acts,) probabilities
    found: Found

    @property
    def focus_probability(self) -> float:
        given = [self.found.probability if act.focus is None else act.focus for act in ACTS.values()]
        return float(np.clip(self.acts @ given, 0.01, 0.99))

    def after(self, action: str | None) -> Self:
        """What the last action changes in the meaning of the words. The belief update does the rest."""
        acts = self.acts * (_AFTER_CONFIRMATION if action == "CO" else 1)
        if action == "QA":
            acts[_QUESTION], acts[_ELSE] = acts[_QUESTION] + acts[_ELSE], 0
        return self._replace(acts=acts / acts.sum())

    def within_story(self, familiarity: float) -> Self:
        """In a story on storms, "What is the forecast for Sunday?" is not meant for another assistant."""
        acts, rivals = self.acts.copy(), _ASTRAY | (np.arange(len(NAMES)) == _QUESTION)
        acts[_QUESTION] *= STORY_ODDS ** (familiarity**2)
        acts[rivals] *= self.acts[rivals].sum() / acts[rivals].sum()
        return self._replace(acts=acts)


def _is_about_others(words: Sequence[str]) -> bool:
    """A whole question that speaks of neither party, as "Is the recovery slow?" does, asks nothing of the voice."""
    return len(words) > 3 and words[0] in ("is", "are", "was", "were", "did", "does") and _PARTIES.isdisjoint(words)


def likeliest(acts: Array) -> str:
    """A control if it is likelier than every intent's requests together, or else the likeliest intent's best act."""
    requests = acts * ~_IS_CONTROL
    intents = requests @ MEMBERSHIP
    if (acts * _IS_CONTROL).max() > intents.max():
        return NAMES[int((acts * _IS_CONTROL).argmax())]
    return NAMES[int((requests * MEMBERSHIP[:, intents.argmax()]).argmax())]


def read(text: str, scores: Array, focus: FocusModel) -> Reading:
    acts = softmax(scores)
    act = likeliest(acts)
    return Reading(acts, focus.find(text, act) if can_name_focus(act) else Found())


class Tagger:
    def __init__(self, intents: IntentModel, focus: FocusModel) -> None:
        self._intents, self._focus = intents, focus
        self._read = lru_cache(REMEMBERED)(self._read_afresh)

    @classmethod
    def load(cls, folder: Path = MODELS) -> Self:
        intents = IntentModel.load(folder)
        return cls(intents, FocusModel(folder, intents.common))

    def understand(
        self,
        text: str,
        *,
        confidence: float = 1.0,
        alternatives: Sequence[str] = (),
        last_action: str | None = None,
        outlets: frozenset[str] = frozenset(),
        familiarity: float = 0.0,
    ) -> Understanding:
        """`confidence` and `alternatives` are the recogniser's, the latter best first; `outlets` are the index's.

        `familiarity` is the share of a question's words that the open story has.
        """
        if not text.strip():
            return Understanding(text, {intent: float(intent == "NR") for intent in INTENTS}, None, UNINFORMATIVE, None)
        others = [other for other in alternatives[:ALTERNATIVES] if bare(other) not in ("", bare(text))]
        readings = [self._read_knowing(hypothesis, outlets).after(last_action) for hypothesis in (text, *others)]
        readings = [reading.within_story(familiarity) for reading in readings] if familiarity else readings
        heard, weights = readings[0], DECAY ** np.arange(len(readings))
        acts = np.average([reading.acts for reading in readings], axis=0, weights=weights)
        focused = np.average([reading.focus_probability for reading in readings], weights=weights)

        # With probability 1 - confidence the words are wrong, and show only that the listener was not silent.
        intents = confidence * (acts @ MEMBERSHIP) + (1 - confidence) * _SPOKEN / _SPOKEN.sum()
        focused = confidence * focused + (1 - confidence) * UNINFORMATIVE

        control = _control(heard.acts, acts, confidence)
        minutes = minutes_in(text) if control == "budget" else None
        return Understanding(
            text,
            dict(zip(INTENTS, intents.tolist(), strict=True)),
            heard.found.topic or heard.found.outlet,
            float(focused),
            None if control == "budget" and minutes is None else control,
            minutes,
            heard.found.outlet,
        )

    def _read_knowing(self, text: str, outlets: frozenset[str]) -> Reading:
        """One of the listener's outlets is read as a famous one, unless it makes sense as a topic ("Science")."""
        plain = self._read(text)
        if not (named := _outlet_pattern(outlets).search(text)):
            return plain
        if plain.found.topic == named[0] and likeliest(plain.acts) != "question":
            return plain
        famous = self._read(text[: named.start()] + FAMOUS_OUTLET + text[named.end() :])
        if FAMOUS_OUTLET not in (famous.found.outlet or "") or likeliest(famous.acts) == "question":
            return plain
        return Reading(famous.acts, famous.found._replace(outlet=named[0]))

    def _read_afresh(self, text: str) -> Reading:
        if not (spoken := bare(text)):
            return Reading(np.eye(len(NAMES))[NAMES.index("noise")], Found())
        scores = self._intents.scores(text, embed([spoken])[0])
        return read(text, np.where(_OF_THE_VOICE & _is_about_others(spoken.split()), -np.inf, scores), self._focus)


@lru_cache(2)
def _outlet_pattern(outlets: frozenset[str]) -> re.Pattern[str]:
    """Matches their names, longest first, and nothing if there are none."""
    names = sorted(filter(None, (outlet.removeprefix("The ").strip() for outlet in outlets)), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)", re.IGNORECASE)


def _control(first: Array, acts: Array, confidence: float) -> str | None:
    """`first` is the reading of the best hypothesis, and `acts` that of the whole n-best list."""
    if first[NAMES.index("stop")] > SURE:  # however badly it was heard
        return "stop"
    act = likeliest(acts)
    if act in LASTING and confidence * acts[NAMES.index(act)] <= SURE:
        return None
    return act if act in CONTROLS else None
