"""The decision model as a textbook POMDP, for outside solvers."""

from pathlib import Path

import numpy as np

from newsnav.decision.policy import ListenerModel, Policy
from newsnav.decision.rewards import rewards_with
from newsnav.decision.states import FULL, PAPER, SILENT, Configuration
from newsnav.paths import MODELS
from newsnav.pomdp.model import Pomdp, Rewards
from newsnav.training.policy.confusions import Confusions
from newsnav.training.policy.dialogues import read_dialogues
from newsnav.training.policy.fitting import ERROR_RATE, news_model
from newsnav.training.policy.listeners import estimate, loosened
from newsnav.training.policy.recognition import Observations
from newsnav.training.policy.solving.cassandra import to_cassandra

_SIMPLIFIED = "# Simplified: no frustration, no bonus, and an observation is the taggers' best guess.\n"


def simplified(policy: Policy, taggers: Path = MODELS) -> Pomdp:
    origin = policy.origin
    observations = Observations.simulated(
        Confusions.load(taggers), policy.room_talk, origin.error_rate, seed=origin.seed
    )
    return _textbook(policy.listener, observations, policy.plan.rewards, FULL)


def export(policy: Policy, taggers: Path = MODELS) -> str:
    """The policy's model in Cassandra's `.pomdp` format."""
    heading = f"# The newsnav decision model of policy {policy.version}, at error rate {policy.origin.error_rate}.\n"
    return heading + _SIMPLIFIED + _text(simplified(policy, taggers), FULL)


def export_paper(taggers: Path = MODELS) -> str:
    """The paper's model, from the shipped dialogues."""
    listener = loosened(estimate(read_dialogues(PAPER), PAPER), PAPER)
    observations = Observations.simulated(Confusions.load(taggers), None, ERROR_RATE, PAPER)
    model = _textbook(listener, observations, rewards_with({}, PAPER), PAPER)
    return f"# Yoshino and Kawahara's model, at error rate {ERROR_RATE}.\n" + _SIMPLIFIED + _text(model, PAPER)


def _textbook(
    listener: ListenerModel, observations: Observations, rewards: Rewards, configuration: Configuration
) -> Pomdp:
    """No frustration and no last turn, and the taggers give their best guess in place of probabilities."""
    sounds = _sounds(configuration)
    distinct = list(dict.fromkeys(sounds))
    guesses = np.array([distinct.index(sound) for sound in sounds])[observations.likelihood.argmax(axis=1)]
    endless = Rewards(rewards.table, np.zeros(rewards.table.shape, dtype=np.intp), rewards.discount)
    model = news_model(listener, observations, endless, configuration)
    return Pomdp.exact(model.start, model.transition, model.emission @ np.eye(len(distinct))[guesses], endless)


def _sounds(configuration: Configuration) -> list[str]:
    """What each state sounds like. Interest can't be heard, and all silences are alike."""
    return ["NR" if state.kind in SILENT else state.name.removesuffix("+interest") for state in configuration.states]


def _text(model: Pomdp, configuration: Configuration) -> str:
    """The format allows no "+" in a name."""
    states = [name.replace("+", "-") for name in configuration.names]
    observations = [f"heard-{sound}".replace("+", "-") for sound in dict.fromkeys(_sounds(configuration))]
    return to_cassandra(model, states, configuration.actions, observations)
