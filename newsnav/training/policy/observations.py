"""What the system observes of a simulated listener: the taggers' real outputs, through a recogniser that errs."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from newsnav.decision.states import ACTIONS, INTENTS, SILENCE, SPOKEN, STATES, joint, state_of
from newsnav.errors import BadInput
from newsnav.paths import MODELS
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.grid import Grid
from newsnav.pomdp.model import Floats, Indices

HIGHEST_ERROR_RATE = 0.75
CONCENTRATION = 3  # of the recogniser's confidence, a Beta variable: the lower, the more it says about an error
HEARINGS = 4  # of each utterance, each with a confidence of its own
BORROWED = 5  # utterances that a state takes from its whole intent, as it may have few of its own


@dataclass(frozen=True)
class Confusions:
    """What the taggers made of N spoken utterances that they weren't trained on."""

    states: Indices  # (N,) the true ones
    intents: Floats  # (N, 6)
    focus: Floats  # (N,)

    @classmethod
    def load(cls, folder: Path = MODELS) -> "Confusions":
        measured = json.loads((folder / "confusions.json").read_bytes())
        order = [measured["intents"].index(intent) for intent in INTENTS]
        intent, focus, intents, focus_probability = zip(*(s for s in measured["samples"] if s[0] != "NR"), strict=True)
        states = np.array([state_of(*pair) for pair in zip(intent, map(bool, focus), strict=True)])
        return cls(states, normalised(np.array(intents)[:, order]), np.array(focus_probability))


@dataclass(frozen=True)
class Hearing:
    emission: Floats  # (A, S, O)
    likelihood: Floats  # (O, S)

    @classmethod
    def simulated(cls, confusions: Confusions, error_rate: float, seed: int = 0) -> "Hearing":
        """`error_rate` is the share of utterances that the recogniser turns into one of another intent.

        It hears an utterance with a confidence c, and is right with that chance; otherwise the taggers get any
        utterance at all. Their probabilities are flattened by 1 - c. It never mistakes a silence, nor the
        short answer to a confirmation.
        """
        check_error_rate(error_rate)
        size, guess = len(confusions.states), normalised(SPOKEN.astype(float))
        garbled = error_rate / (1 - guess.max())  # some garbled utterances keep their intent by luck
        trust = np.ones((1 + HEARINGS, size))  # the first row is for answers to confirmations
        if garbled:
            dice = np.random.default_rng(seed)
            trust[1:] = dice.beta(CONCENTRATION * (1 - garbled), CONCENTRATION * garbled, size=(HEARINGS, size))
        intents = trust[..., None] * confusions.intents + (1 - trust[..., None]) * guess
        likelihood = joint(intents, trust * confusions.focus + (1 - trust) / 2).reshape(-1, len(STATES))

        states = np.arange(len(STATES))[:, None]
        of_intent = normalised((states // 2 == confusions.states // 2).astype(float))  # (S, N)
        said = normalised((states == confusions.states) + BORROWED * of_intent)
        anything = guess @ of_intent[::2]  # (N,)
        heard = trust * said[:, None] + (1 - trust) * anything  # (S, 1 + HEARINGS, N)
        emission = np.tile(heard, (len(ACTIONS), 1, 1, 1))
        confirming = np.array(ACTIONS) == "CO"
        emission[confirming, :, 1:] = emission[~confirming, :, 0] = 0
        return cls._with_silence(normalised(emission.reshape(len(ACTIONS), len(STATES), -1)), likelihood)

    @classmethod
    def _with_silence(cls, emission: Floats, likelihood: Floats) -> "Hearing":
        """Adds the observation that both silent states always give, and that says nothing of the focus."""
        spoken = SPOKEN.repeat(2)[:, None]  # (S, 1)
        silent = np.broadcast_to(~spoken, (len(ACTIONS), len(STATES), 1))
        silence = joint(np.eye(len(INTENTS))[SILENCE], np.array(0.5))
        return cls(np.concatenate([emission * spoken, silent], axis=2), np.vstack([likelihood, silence]))

    def grouped(self, groups: Indices, likelihood: Floats) -> "Hearing":
        """Merges observations: `groups` (O,) gives each one's row in the new `likelihood`."""
        return Hearing(self.emission @ np.eye(len(likelihood))[groups], likelihood)

    def coarse(self, limit: int = 150) -> "Hearing":
        """Merges similar observations, until there are few enough for a solver to sum over."""
        common = Grid.covering(self.likelihood[:-1], step=0.2, limit=limit - 1)
        grid = Grid(np.vstack([common.points, self.likelihood[-1]]))
        return self.grouped(grid.nearest(self.likelihood), grid.points)


def check_error_rate(error_rate: float) -> None:
    if not 0 <= error_rate <= HIGHEST_ERROR_RATE:
        raise BadInput(f"The error rate must be from 0 to {HIGHEST_ERROR_RATE}, where 0.3 means 30%.")
