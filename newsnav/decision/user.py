"""The user model: what a listener wants first, and what next after each action."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from newsnav.decision.dialogues import LabelledTurn, LoggedTurn
from newsnav.decision.rewards import rewards_with
from newsnav.decision.states import ACTIONS, INTENTS, SPOKEN, STATES, likelihood_of
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.model import Floats

BACK_OFF = 10  # the turns that a row of labelled counts borrows from rows like it
PRIOR_TURNS = 50  # the logged turns that each shipped row is worth
LONGEST_ODDS = 3  # of one spoken intent against another, from context alone


@dataclass(frozen=True)
class UserModel:
    opening: Floats  # (S,) the state of a session's first turn
    transition: Floats  # (A, S, S) P(s', f' | s, f, a) of equation 1

    @classmethod
    def estimate(cls, dialogues: Sequence[Sequence[LabelledTurn]]) -> "UserModel":
        opening, counts = np.zeros(len(STATES)), np.zeros((len(ACTIONS), len(STATES), len(STATES)))
        for turns in dialogues:
            opening[turns[0].state] += 1
            for turn, following in pairwise(turns):
                counts[turn.action, turn.state, following.state] += 1
        return cls(normalised(opening + 0.1), normalised(counts + BACK_OFF * _back_off(counts)))

    def adapted(self, logged: Iterable[Sequence[LoggedTurn]]) -> "UserModel":
        """With this model as a Dirichlet prior, adds logged turns. Their states are hidden, so the counts are soft."""
        tracker = self.open_minded()
        opening, counts = PRIOR_TURNS * self.opening, PRIOR_TURNS * self.transition
        for turns in filter(None, logged):
            belief = normalised(tracker.opening * likelihood_of(turns[0].intents, turns[0].focus_probability))
            opening += belief
            for turn, following in pairwise(turns):
                action = ACTIONS.index(turn.action)
                likelihood = likelihood_of(following.intents, following.focus_probability)
                pairs = belief[:, None] * tracker.transition[action] * likelihood  # (S, S): equation 1 before its sum
                pairs /= pairs.sum()
                counts[action] += pairs
                belief = pairs.sum(axis=0)
        return UserModel(normalised(opening), normalised(counts))

    def open_minded(self) -> "UserModel":
        """The model to track beliefs with: context may settle a doubt, but never outweighs a clear utterance."""
        return UserModel(_within_odds(self.opening), _within_odds(self.transition))


def _back_off(counts: Floats) -> Floats:
    """(A, S, S): a listener who isn't served may ask again, and otherwise reacts to the action as anyone would."""
    is_request = np.array([not state.startswith(("NR", "II")) for state in STATES])
    confirmed = (np.array(ACTIONS) == "CO")[:, None] & SPOKEN.repeat(2)  # (A, S)
    missed = (rewards_with({}).table.T < 0) & is_request  # (A, S)
    same = np.eye(len(STATES))
    again = np.zeros(missed.shape)
    for rows in missed, confirmed:
        again[rows] = ((counts * same)[rows].sum() + 1) / (counts[rows].sum() + 2)
    reactions = np.where((missed | confirmed)[..., None], counts * (1 - same), counts).sum(axis=1)  # (A, S)
    reactions = normalised(reactions + normalised(counts.sum(axis=(0, 1)) + 1))
    rows_like_it: Floats = again[..., None] * same + (1 - again[..., None]) * reactions[:, None, :]
    return rows_like_it


def _within_odds(rows: Floats) -> Floats:
    """Raises the rare intents of (..., S) to LONGEST_ODDS.

    The focus of an utterance is left to its words, and that of a silence to the context, which alone can tell it.
    """
    pairs = rows.reshape(*rows.shape[:-1], len(INTENTS), 2)
    intents = pairs.sum(axis=-1)
    intents = np.maximum(intents, intents[..., SPOKEN].max(axis=-1, keepdims=True) / LONGEST_ODDS)
    focus = np.where(SPOKEN[:, None], 0.5, normalised(pairs))
    return normalised((intents[..., None] * focus).reshape(rows.shape))
