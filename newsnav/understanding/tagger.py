"""From what was heard to a `Request`."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np

from newsnav.conversation.acts import ACTS, UNINFORMATIVE, story_act
from newsnav.conversation.request import Request
from newsnav.english.requests.amounts import minutes_in, number_in, position_in
from newsnav.english.requests.times import daytime_in, period_in, time_in
from newsnav.english.requests.word_classes import ARTICLE
from newsnav.paths import MODELS
from newsnav.understanding import regression
from newsnav.understanding.meaning import meanings
from newsnav.understanding.regression import ActModel, Array, Surroundings, softmax
from newsnav.understanding.slots import SlotModel
from newsnav.understanding.words import SpokenWord, bare, split

REMEMBERED = 4096  # utterances; "next" and "tell me more" come again and again
ALTERNATIVES = 4  # of the recogniser's n-best list that count
DECAY = 0.5  # each hypothesis weighs this much of the one before it
SPOKEN = tuple(act for act in ACTS if act != "silence")
_GROUP = {name: name if act.transport else act.intent for name, act in ACTS.items()}

log = logging.getLogger(__name__)


class Tagger:
    def __init__(self, acts: ActModel, slots: SlotModel) -> None:
        self._acts, self._slots = acts, slots
        self._remembered = lru_cache(REMEMBERED)(self._understand)

    @classmethod
    def load(cls, folder: Path = MODELS) -> Self:
        """The taggers in `folder`, or the shipped ones if those were trained for another release's acts."""
        if not (folder / regression.FILE).exists() or set((acts := ActModel.load(folder)).acts) != set(SPOKEN):
            log.warning("The taggers in %s are of another release. Run `newsnav train taggers` again.", folder)
            folder, acts = MODELS, ActModel.load(MODELS)
        return cls(acts, SlotModel(folder, acts.common))

    def understand(
        self,
        text: str,
        *,
        today: date,
        confidence: float = 1.0,
        alternatives: Sequence[str] = (),
        last_action: str | None = None,
        outlets: frozenset[str] = frozenset(),
        familiarity: float = 0.0,
    ) -> Request:
        """`confidence` and `alternatives` are the recogniser's, the latter best first; `outlets` are the listener's.

        `familiarity` is the share of the utterance's content words that the open story has.
        """
        situation = Surroundings(last_action, familiarity)
        return self._remembered(text, tuple(alternatives[:ALTERNATIVES]), confidence, situation, outlets, today)

    def _understand(
        self,
        text: str,
        alternatives: Sequence[str],
        confidence: float,
        situation: Surroundings,
        outlets: frozenset[str],
        today: date,
    ) -> Request:
        if not (words := split(text, outlets)):
            act = "room_talk" if text.strip() else "silence"
            return Request(act, text, dict.fromkeys(ACTS, 0.0) | {act: 1.0}, confidence)
        others = [other for other in alternatives if bare(other) not in ("", bare(text))]
        scores = [
            self._acts.scores(heard, split(heard, outlets), situation, _embedding(bare(heard)))
            for heard in (text, *others)
        ]
        mixed = np.average(softmax(np.array(scores)), axis=0, weights=DECAY ** np.arange(len(scores)))
        acts = dict.fromkeys(ACTS, 0.0) | dict(zip(self._acts.acts, mixed.tolist(), strict=True))
        return read(text, words, acts, self._slots, today, confidence)


def read(
    text: str,
    words: Sequence[SpokenWord],
    acts: Mapping[str, float],
    slots: SlotModel,
    today: date,
    confidence: float = 1.0,
) -> Request:
    """The request that these probabilities and the CRF make of the words."""
    # Words that seem overheard may be known to be addressed to us, so the slots are those of the best other act.
    # Likewise a question may turn out to ask for a story, whose description is then needed whole.
    meant = likeliest({act: chance for act, chance in acts.items() if ACTS[act].intent != "II"})
    tagging = slots.tag(words, (meant == "question" and story_act(acts)) or meant)
    given = {name: tagging.focus_probability if act.focus is None else act.focus for name, act in ACTS.items()}
    focused = float(np.clip(sum(chance * given[act] for act, chance in acts.items()), 0.01, 0.99))
    request = Request(likeliest(acts), text, acts, confidence, confidence * focused + (1 - confidence) * UNINFORMATIVE)
    return _filled(request, words, tagging.spans, today)


def likeliest(acts: Mapping[str, float]) -> str:
    """The best act of the likeliest intent. A transport act chooses no module, so it competes alone."""
    totals: defaultdict[str, float] = defaultdict(float)
    for act, chance in acts.items():
        totals[_GROUP[act]] += chance
    group = max(totals, key=totals.__getitem__)
    return max((act for act in acts if _GROUP[act] == group), key=acts.__getitem__)


def _filled(request: Request, words: Sequence[SpokenWord], spans: Mapping[str, range], today: date) -> Request:
    said = {slot: request.text[words[span[0]].start : words[span[-1]].end] for slot, span in spans.items()}
    focus = spans.get("subject") or spans.get("outlet") or range(0)
    period, daytime = period_in(said.get("day", ""), today), daytime_in(said.get("daytime", ""))
    return replace(
        request,
        subject=said.get("subject"),
        definite=focus.start > 0 and words[focus.start - 1].plain == ARTICLE,
        outlet=said.get("outlet"),
        number=number_in(said.get("number", "")),
        position=position_in(said.get("position", "")),
        minutes=minutes_in(said.get("duration", "")),
        day=period.day,
        since=period.since,
        at=time_in(said.get("time", ""), daytime),
        daytime=daytime,
    )


@lru_cache(REMEMBERED)
def _embedding(text: str) -> Array:
    return np.asarray(meanings([text])[0])
