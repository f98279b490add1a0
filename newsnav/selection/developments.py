"""The turns that a story can take. Outlets word one turn in many ways, so each is known by a set of lemmas."""

import re

from newsnav.index.records import Sentence

_TURNS = (
    "die dead death kill fatal toll body murder slay",
    "injure injured injury wound hurt hospital",
    "rescue survive alive",
    "find discover locate recover",
    "evacuate evacuation flee",
    "destroy damage collapse tear wreck",
    "arrest detain custody capture apprehend",
    "charge indict indictment accuse",
    "convict conviction guilty",
    "acquit acquittal exonerate",
    "sentence jail imprison",
    "sue lawsuit",
    "investigate investigation inquiry probe",
    "resign resignation quit",
    "sack dismiss oust",
    "appoint nominate hire name pick choose select",
    "win beat defeat elect victory",
    "concede",
    "approve approval pass adopt ratify vote",
    "agree agreement accept deal settle sign",
    "reject refuse veto block overturn",
    "cancel scrap abandon withdraw drop halt suspend",
    "postpone delay",
    "end lift finish",
    "reopen resume restore restart",
    "close closure shut",
    "ban outlaw",
    "recall",
    "apologise apologize apology sorry",
    "admit confess",
    "contain extinguish",
)
_TURN_OF = {lemma: turn for turn, lemmas in enumerate(_TURNS) for lemma in lemmas.split()}
_FORESEEN = re.compile(r"\b(?:to|will|would|could|may|might|should) (?:not )?(\w+)")


def turns_taken(sentence: Sentence) -> set[int]:
    """The turns that its verbs report. A headline is too clipped to parse well, so there any word counts."""
    if not sentence.position:
        return turns_mentioned(sentence)
    return turns_mentioned(sentence) & {_TURN_OF.get(frame.predicate) for frame in sentence.parsed.frames}


def turns_mentioned(sentence: Sentence) -> set[int]:
    """Those named in any way but as something still to come: "faces calls to quit" is no resignation."""
    words = set(sentence.parsed.words).difference(_FORESEEN.findall(sentence.parsed.text))
    return {_TURN_OF[word] for word in words if word in _TURN_OF}
