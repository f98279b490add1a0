"""Simulated listeners, who hear a headline and then ask for more. The decoder quotes."""

import numpy as np

from newsnav.selection.knowledge import Knowledge
from newsnav.selection.selector import Weights
from newsnav.selection.telling import Telling
from newsnav.training.selection.assessment import Assessment, assess
from newsnav.training.selection.coherence import coherence, setting
from newsnav.training.selection.evolution import SAMPLES, Pick

REPLY = 45  # words
COHERENCE = 0.25  # the most that a whole telling earns for coherence; covering everything earns 1
SKIP = 0.8  # the share of its coherence that a sentence keeps if it passes over others
JUMP = 0.0  # and if it goes back, or into another article


def listen(knowledge: Knowledge, patience: int, scorer: Weights, pick: Pick) -> Assessment:
    """SAMPLES tellings, each cut off after `patience` words. A sentence counts for as much of it as was heard."""
    headline = knowledge.sentences[0]
    telling = Telling(knowledge, [headline], {headline.key}, knowledge.keywords[:1], words=REPLY, samples=SAMPLES)
    background, samples = knowledge.vectors.sum(axis=0), np.arange(SAMPLES)
    left = np.full(SAMPLES, patience)
    activations, coherences = [telling.covered * 1.0], [np.zeros(SAMPLES)]
    while (situation := telling.situation()).allowed[left > 0].any():
        situation.allowed[left == 0] = False
        chosen = pick(situation)
        lengths = np.maximum(telling.lengths[samples, chosen], 1)
        heard = np.minimum(left, lengths) * situation.allowed[samples, chosen]
        suits = coherence(scorer, knowledge.vectors[chosen], setting(telling.last, telling.earlier, background))
        steps = telling.steps[samples, chosen]
        flow = np.select([steps == 1, steps > 1], [1, SKIP], JUMP)
        coherences.append(COHERENCE * heard / patience * suits * flow)
        activations.append(telling.say(chosen) * (heard / lengths)[:, None])
        left = (left - heard) * (heard > 0)
    return assess(np.array(activations), knowledge.importance * knowledge.body, np.array(coherences))
