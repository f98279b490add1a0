"""python -m benchmarks.personachat FOLDER, where FOLDER holds train.jsonl, valid.jsonl and test.jsonl."""

import argparse
import tempfile
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch

from benchmarks.personachat import plots
from benchmarks.personachat.corpus import WIDTH, Dialogue, Tokens, Vocabulary, non_stop, read, triples
from benchmarks.personachat.decoder import pretrained
from benchmarks.personachat.dialogues import CUES, Agents, trained_scorer
from newsnav.selection.selector import Situation, Weights, prior
from newsnav.training.selection.evolution import BATCH, SAMPLES, Evolved, Simulation, evolve, sample, untrained

RATE = 0.01
COLUMNS = ("Distinct-1", "Distinct-2", "Recall", "Precision", "F1", "Informativeness", "Coherence")


def distinct(dialogues: list[tuple[Tokens, ...]]) -> tuple[float, float]:
    """Distinct words and pairs of words, over the number of words."""
    turns = [[token for token in turn if token not in ".,?!"] for dialogue in dialogues for turn in dialogue]
    words = [word for turn in turns for word in turn]
    return len(set(words)) / len(words), len({pair for turn in turns for pair in pairwise(turn)}) / len(words)


def knowledge_scores(turns: tuple[Tokens, ...], start: Dialogue) -> tuple[float, float, float]:
    """Recall, precision and F1 of one dialogue against both personas. Equation 9."""
    generated, known = non_stop(sum(turns, ())), non_stop(sum(sum(start.personas, ()), ()))
    shared = len(generated & known)
    return shared / len(known), shared / max(len(generated), 1), 2 * shared / (len(generated) + len(known))


def evaluate(agents: Agents, selector: Weights, test: list[Dialogue], seed: int) -> tuple[list[float], list]:
    """The row of COLUMNS, and the selection probabilities of the first participant to reply, in 12 dialogues."""
    rng, chances = np.random.default_rng(seed), []
    torch.manual_seed(seed)

    def pick(situation: Situation) -> np.ndarray:
        chances.append(prior(selector, situation))
        return sample(chances[-1], rng)

    dialogues, assessment = agents.talk(test, 1, pick)
    scores = np.mean([knowledge_scores(*pair) for pair in zip(dialogues, test, strict=True)], axis=0)
    row = [*distinct(dialogues), *scores, assessment.informativeness.mean(), assessment.coherence.mean()]
    return row, [np.array(chances)[::2, n, 0, : len(start.personas[1])] for n, start in enumerate(test[:12])]


def evolved(agents: Agents, selector: Weights, train: list[Dialogue], steps: int, rng: np.random.Generator) -> Evolved:
    def batch() -> list[Simulation]:
        talk = partial(agents.talk, [train[n] for n in rng.integers(len(train), size=BATCH)], SAMPLES)
        return [lambda pick: talk(pick)[1]]

    return evolve(selector, batch, steps, RATE, rng)


def main(folder: Path, cache: Path, figures: Path | None, seeds: int, steps: int) -> None:
    torch.set_num_threads(1)
    train, test = read(folder / "train.jsonl") + read(folder / "valid.jsonl"), read(folder / "test.jsonl")
    vocabulary = Vocabulary(train, test, cache)
    decoder = pretrained(vocabulary, triples(train), cache)
    agents = Agents(vocabulary, decoder.reply, trained_scorer(vocabulary, train, test))
    ignorant = replace(agents, reply=lambda utterances, lines: decoder.reply(utterances, [()] * len(lines)))
    echo = replace(agents, reply=lambda _utterances, lines: lines)

    rows, curves, chances = {}, [], {}
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        before = untrained(WIDTH, CUES, rng)
        after = evolved(agents, before, train, steps, rng)
        curves.append(after.curve)
        for name, speakers, selector in (
            ("No knowledge", ignorant, before),
            ("Before evolution", agents, before),
            ("After evolution", agents, after.selector),
            ("Echo of the persona line, after evolution", echo, after.selector),
        ):
            row, first = evaluate(speakers, selector, test, seed)
            rows.setdefault(name, []).append(row)
            chances.setdefault(name, first)

    print("| |", " | ".join(COLUMNS), "|")
    for name, runs in rows.items():
        cells = (f"{mean:.3f} ± {spread:.3f}" for mean, spread in zip(np.mean(runs, 0), np.std(runs, 0), strict=True))
        print(f"| {name} |", " | ".join(cells), "|")
    (example,), _ = agents.talk(test[:1], 1, lambda situation: sample(prior(after.selector, situation), rng))
    print(*(" ".join(turn) for turn in (test[0].turns[0], *example)), sep="\n")
    if figures:
        plots.training_curves(np.array(curves), figures / "personachat-curves.png")
        shown = {name: chances[name] for name in ("After evolution", "Before evolution")}
        plots.knowledge_use(shown, figures / "personachat-knowledge.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cache", type=Path, help="an existing folder that keeps the pretrained decoder between runs")
    parser.add_argument("--figures", type=Path, help="the folder for the plots")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--steps", type=int, default=100)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(**vars(arguments) | {"cache": arguments.cache or Path(scratch)})
