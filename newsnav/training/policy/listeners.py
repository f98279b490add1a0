"""Estimates the listener model from labelled dialogues, and adapts it to stored ones."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from newsnav.decision.policy import ListenerModel
from newsnav.decision.rewards import rewards_with
from newsnav.decision.states import AWAY, FULL, SILENT, TO_US, Configuration
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.model import Floats, Indices, Mask
from newsnav.training.policy.dialogues import LabelledTurn

BACK_OFF = 10  # the turns that a row of labelled counts borrows from rows like it
PRIOR_TURNS = 50  # the stored turns that each shipped row is worth

# Whatever the dialogues say, the tracker keeps within these. Room talk is held below its true share, because
# a request that is ignored is worse than a needless reply. Its bounds were chosen with benchmarks.room_talk.
LONGEST_ODDS = 3  # of one spoken kind against another
ROOM_TALK_STARTS = (0.05, 0.1)  # the share of spoken turns that are room talk, after a turn with newsnav
ROOM_TALK_GOES_ON = (0.6, 0.7)  # and after room talk
OTHER_KINDS_AMID_ROOM_TALK = 0.15  # their weight: people turn from a conversation for news, rarely for a yes
INTEREST_OUTLASTS_SILENCE = 0.65  # so that silence always reaches the next story


@dataclass(frozen=True)
class StoredDialogue:
    """T turns whose states are hidden."""

    likelihoods: Floats  # (T, S)
    actions: Indices  # (T,)


def estimate(dialogues: Sequence[Sequence[LabelledTurn]], configuration: Configuration = FULL) -> ListenerModel:
    size, state, action = len(configuration.states), configuration.names.index, configuration.actions.index
    first, counts = np.zeros(size), np.zeros((len(configuration.actions), size, size))
    for turns in dialogues:
        first[state(turns[0].state)] += 1
        for turn, following in pairwise(turns):
            counts[action(turn.action), state(turn.state), state(following.state)] += 1
    return ListenerModel(normalised(first + 0.1), normalised(counts + BACK_OFF * _back_off(counts, configuration)))


def _back_off(counts: Floats, configuration: Configuration) -> Floats:
    """(A, S, S): a listener who isn't served may ask again, and otherwise reacts to the action as anyone would."""
    confirmed = (np.array(configuration.actions) == "CO")[:, None] & ~configuration.of_kind(*SILENT)  # (A, S)
    missed = (rewards_with({}, configuration).table.T < 0) & ~configuration.of_kind("II", "room", *SILENT)  # (A, S)
    same = np.eye(len(configuration.states))
    again = np.zeros(missed.shape)
    for rows in missed, confirmed:
        again[rows] = ((counts * same)[rows].sum() + 1) / (counts[rows].sum() + 2)
    moved_on = np.where((missed | confirmed)[..., None], counts * (1 - same), counts)
    rows_like_it: Floats = again[..., None] * same + (1 - again[..., None]) * _reactions(moved_on, configuration)
    return rows_like_it


def _reactions(counts: Floats, configuration: Configuration) -> Floats:
    """(A, S, S) as three factors that share counts: whether they turn away, their interest, and what they do."""
    away, interested = configuration.of_kind(*AWAY), configuration.interested
    new_story = (np.array(configuration.actions) == "TP")[:, None]
    asked_by_name = np.array(configuration.names) == "TP+focus"
    story = np.where(new_story, asked_by_name, 2 + 2 * interested + configuration.of_kind(*SILENT))  # (A, S)
    attention = _pooled(counts, np.broadcast_to(away, story.shape).astype(np.intp), away.astype(np.intp))
    interest = _pooled(counts, story, interested.astype(np.intp))

    by_action = counts.sum(axis=1) + normalised(counts.sum(axis=(0, 1)) + 1) * (1 + 4 * away.any())  # (A, S)
    together = (away == away[:, None]) & (interested == interested[:, None])  # (S, S)
    return normalised(attention * interest * (by_action / (by_action @ together))[:, None, :])


def _pooled(counts: Floats, contexts: Indices, outcomes: Indices) -> Floats:
    """(A, S, S): the chance of each next state's outcome (S,), counted over all rows with the same context (A, S)."""
    pooled = np.full((contexts.max() + 1, outcomes.max() + 1), 0.5)
    np.add.at(pooled, (contexts[..., None], outcomes), counts)
    return normalised(pooled)[contexts[..., None], outcomes]


def adapted(prior: ListenerModel, stored: Iterable[StoredDialogue]) -> ListenerModel:
    """One step of Baum-Welch with a Dirichlet prior. Later turns count too: a skip shows that interest had gone."""
    tracker = loosened(prior)
    first, counts = PRIOR_TURNS * prior.first, PRIOR_TURNS * prior.transition
    for dialogue in stored:
        steps, seen = tracker.transition, dialogue.likelihoods
        before, after = seen.copy(), seen.copy()  # (T, S): each state given the turns up to it, and those from it on
        before[0] *= tracker.first
        for turn, action in enumerate(dialogue.actions[:-1]):
            before[turn + 1] *= before[turn] @ steps[action] / before[turn].sum()
        for turn, action in reversed(list(enumerate(dialogue.actions[:-1]))):
            after[turn] *= steps[action] @ after[turn + 1] / after[turn + 1].sum()
        first += normalised(tracker.first * after[0])
        for action in np.unique(dialogue.actions[:-1]):
            turns = np.flatnonzero(dialogue.actions[:-1] == action)
            chances = (before[turns] @ steps[action] * after[turns + 1]).sum(axis=1, keepdims=True)
            counts[action] += steps[action] * ((before[turns] / chances).T @ after[turns + 1])
    return ListenerModel(normalised(first), normalised(counts))


def loosened(model: ListenerModel, configuration: Configuration = FULL) -> ListenerModel:
    """The model to track beliefs with: context may settle a doubt, but never outweighs a clear utterance."""
    first, transition = _within_odds(model.first, configuration), _within_odds(model.transition, configuration)
    if configuration is FULL:
        room, spoken, silent = FULL.of_kind("room"), ~FULL.of_kind(*SILENT), FULL.of_kind(*SILENT)
        away, to_us = FULL.of_kind(*AWAY), FULL.of_kind(*TO_US)
        turning = transition[:, away] * to_us * np.where(FULL.of_kind("TP", "ST", "QA"), 1, OTHER_KINDS_AMID_ROOM_TALK)
        turning = normalised(turning) * (transition[:, away] @ to_us)[..., None]
        transition[:, away] = np.where(to_us, turning, transition[:, away])
        least, most = np.where(away[:, None], ROOM_TALK_GOES_ON, ROOM_TALK_STARTS).T
        first = _share_within(first, room, spoken, *ROOM_TALK_STARTS)
        transition = _share_within(transition, room, spoken, least, most)
        transition = _share_within(transition, silent & FULL.interested, silent, 0, _most_interest())
    return ListenerModel(first, transition)


def _most_interest() -> Floats:
    """(A, S): the largest share of silences that may be interested ones."""
    most = np.ones((len(FULL.actions), len(FULL.states)))
    most[:, FULL.of_kind(*SILENT)] = INTEREST_OUTLASTS_SILENCE
    most[:, FULL.of_kind(*SILENT) & ~FULL.interested] = 0.1
    return most


def _within_odds(rows: Floats, configuration: Configuration) -> Floats:
    """Raises the rare spoken kinds of (..., S) to LONGEST_ODDS, and leaves an utterance's focus to its words."""
    kinds = np.array([configuration.of_kind(kind) for kind in TO_US], dtype=float)  # (8, S)
    to_us, interested = kinds.any(axis=0), configuration.interested
    alike = (kinds.T @ kinds) * (interested == interested[:, None])  # (S, S): states that differ in focus alone
    even = rows @ normalised(alike)
    masses = rows @ kinds.T
    raised = even * (np.maximum(1, masses.max(axis=-1, keepdims=True) / LONGEST_ODDS / masses.clip(1e-12)) @ kinds)
    return np.where(to_us, normalised(raised) * (rows @ to_us)[..., None], rows)


def _share_within(rows: Floats, part: Mask, whole: Mask, least: float | Floats, most: float | Floats) -> Floats:
    """Moves mass within the states `whole` (S,) of rows (..., S), until `part` of them has a share within bounds."""
    total = rows @ whole
    share = np.clip(rows @ part / total, least, most)
    moved = share[..., None] * normalised(rows * part) + (1 - share[..., None]) * normalised(rows * (whole & ~part))
    return np.where(whole, total[..., None] * moved, rows)
