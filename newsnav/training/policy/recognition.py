"""What is observed of a simulated listener: the taggers' real outputs, through a recogniser that errs."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from newsnav.decision.evidence import Evidence, RoomTalk, silence
from newsnav.decision.states import FULL, SILENT, Configuration
from newsnav.errors import BadInput
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.model import Floats
from newsnav.training.policy.confusions import Confusions
from newsnav.training.policy.solving.grids import covering_grid

HIGHEST_ERROR_RATE = 0.75
CONCENTRATION = 3  # of the recogniser's confidence, a Beta variable: the lower, the more it says about an error
REPEATS = 4  # of each utterance, each with a confidence of its own
BORROWED = 5  # utterances that a state takes from its whole kind, as it may have few of its own


@dataclass(frozen=True)
class Observations:
    """O things that may be observed in a turn. The last is silence."""

    emission: Floats  # (A, S, O) how often each is observed, after an action and in a state
    likelihood: Floats  # (O, S) what the tracker makes of each

    @classmethod
    def simulated(
        cls,
        confusions: Confusions,
        room_talk: RoomTalk | None,
        error_rate: float,
        configuration: Configuration = FULL,
        seed: int = 0,
    ) -> Self:
        """`error_rate` is the share of utterances that the recogniser turns into one of another kind.

        It hears an utterance with a confidence c, and is right with that chance; otherwise the taggers get any
        utterance at all. It never mistakes a silence, nor the short answer to a confirmation.
        """
        check_error_rate(error_rate)
        kinds = np.array([state.kind for state in configuration.states])
        meant = confusions.kinds if "room" in kinds else np.where(confusions.kinds == "room", "II", confusions.kinds)
        of_kind = kinds[:, None] == meant  # (S, N)
        of_state = of_kind & (
            np.array([bool(state.focus) for state in configuration.states])[:, None] == confusions.has_focus
        )
        said = normalised(of_state + BORROWED * normalised(of_kind.astype(float)))
        spoken = [kind for kind in dict.fromkeys(kinds) if kind not in SILENT]
        anything = normalised((np.array(spoken)[:, None] == meant).astype(float)).mean(axis=0)  # (N,)

        garbled = error_rate / (1 - 1 / len(spoken))  # some garbled utterances keep their kind by luck
        confidence = np.ones((1 + REPEATS, len(meant)))  # the first row is for answers to confirmations
        if garbled:
            shape = CONCENTRATION * (1 - garbled), CONCENTRATION * garbled
            confidence[1:] = np.random.default_rng(seed).beta(*shape, size=confidence[1:].shape)
        evidence = Evidence.of(confusions.acts, confusions.focus, room_talk)
        likelihood = evidence.likelihood(configuration, confidence).reshape(-1, len(kinds))

        heard = confidence * said[:, None] + (1 - confidence) * anything  # (S, 1 + REPEATS, N)
        emission = np.tile(heard, (len(configuration.actions), 1, 1, 1))
        confirming = np.array(configuration.actions) == "CO"
        emission[confirming, :, 1:] = emission[~confirming, :, 0] = 0
        emission = normalised(emission.reshape(*emission.shape[:2], -1))
        silent = np.broadcast_to(configuration.of_kind(*SILENT)[:, None], (*emission.shape[:2], 1))
        return cls(
            np.concatenate([emission * ~silent, silent], axis=2), np.vstack([likelihood, silence(configuration)])
        )

    def coarse(self, limit: int = 150) -> Observations:
        """Merges similar observations, until there are few enough for a solver to sum over."""
        possible = self.emission[..., :-1].sum(axis=(0, 1)) > 0
        common = covering_grid(self.likelihood[:-1][possible], step=0.15, limit=limit - 1)
        groups = np.append(common.nearest(self.likelihood[:-1]), len(common.points))
        merged = np.vstack([common.points, self.likelihood[-1]])
        return Observations(self.emission @ np.eye(len(merged))[groups], merged)


def check_error_rate(error_rate: float) -> None:
    if not 0 <= error_rate <= HIGHEST_ERROR_RATE:
        raise BadInput(f"The error rate must be from 0 to {HIGHEST_ERROR_RATE}, where 0.3 means 30%.")
