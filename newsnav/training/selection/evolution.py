"""Strategy evolution: policy gradient with a Monte Carlo baseline (equation 8 of Bao et al.). Needs autograd."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import autograd.numpy as anp
import numpy as np
from autograd import grad
from autograd.misc.optimizers import adam

from newsnav.selection.selector import Array, Situation, Weights, prior
from newsnav.training.selection.assessment import Assessment

HIDDEN = 16
BATCH = 8  # backgrounds a step
SAMPLES = 16  # K: dialogues simulated from each background

Pick = Callable[[Situation], Array]  # the index of the piece to say, (...)
Simulation = Callable[[Pick], Assessment]  # runs dialogues; those along the last axis share a background


@dataclass(frozen=True)
class Evolved:
    selector: Weights
    curve: Array  # (steps, 3): mean reward, informativeness and coherence


def untrained(width: int, cues: int, rng: np.random.Generator) -> Weights:
    """A selector that chooses almost uniformly."""
    shapes = {"W1": (width, HIDDEN), "W2": (width, HIDDEN), "W3": (cues + 1, HIDDEN), "V": (HIDDEN,)}
    return {
        f"{head}.{name}": rng.normal(0, 0.3 if name == "W3" else 0.02, shape).astype(np.float32)
        for head in ("utterance", "context")
        for name, shape in shapes.items()
    }


def sample(chances: Array, rng: np.random.Generator) -> Array:
    """One index along the last axis. The winner of an exponential race is never a piece with no chance."""
    chosen: Array = (chances / rng.exponential(size=chances.shape)).argmax(axis=-1)
    return chosen


def evolve(
    selector: Weights, batch: Callable[[], Sequence[Simulation]], steps: int, rate: float, rng: np.random.Generator
) -> Evolved:
    """Only the selector learns. The decoder, which is inside the simulations, stays fixed."""
    curve = []

    def descent(weights: Weights, _step: int) -> Weights:
        weights = {name: array.astype(np.float32) for name, array in weights.items()}
        rollouts = [_roll_out(weights, simulation, rng) for simulation in batch()]
        curve.append(np.mean([[a.reward.mean(), a.informativeness.mean(), a.coherence.mean()] for _, a in rollouts], 0))
        gradient: Weights = grad(lambda at: -sum(_objective(at, *rollout) for rollout in rollouts))(weights)
        return gradient

    evolved = adam(descent, selector, num_iters=steps, step_size=rate)
    return Evolved({name: array.astype(np.float32) for name, array in evolved.items()}, np.array(curve))


def _roll_out(
    weights: Weights, simulation: Simulation, rng: np.random.Generator
) -> tuple[list[tuple[Situation, Array]], Assessment]:
    turns = []

    def pick(situation: Situation) -> Array:
        chosen = sample(prior(weights, situation), rng)
        turns.append((situation, chosen))
        return chosen

    return turns, simulation(pick)


def _objective(weights: Weights, turns: list[tuple[Situation, Array]], assessment: Assessment) -> Array:
    """Its gradient is equation 8: the sum over turns of grad log p(z_i | c_t) (R - b)."""
    advantage = assessment.reward - assessment.reward.mean(axis=-1, keepdims=True)  # b: the mean of K samples
    likelihood = 0.0
    for situation, chosen in turns:
        taken = np.arange(situation.allowed.shape[-1]) == chosen[..., None]
        likelihood += anp.log(anp.sum(prior(weights, situation, anp) * taken, axis=-1))
    objective: Array = anp.mean(likelihood * advantage.astype(np.float32))
    return objective
