"""Two agents talk, and the dialogue is assessed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from benchmarks.personachat.corpus import Dialogue, Tokens, Vocabulary, keywords
from newsnav.selection.novelty import expresses
from newsnav.selection.selector import Situation, Weights, unit
from newsnav.training.selection.assessment import Assessment, assess
from newsnav.training.selection.coherence import coherence, fit_coherence, setting
from newsnav.training.selection.evolution import Pick

TURNS = 8  # a person's opening, then seven generated replies
LINES = 5  # of a persona, at most
CUES = 1  # whether the line is covered

Reply = Callable[[list[Tokens], list[Tokens]], list[Tokens]]  # utterances and knowledge to responses
_keywords = cache(keywords)


@dataclass(frozen=True)
class Agents:
    vocabulary: Vocabulary
    reply: Reply
    scorer: Weights

    def talk(self, starts: list[Dialogue], samples: int, pick: Pick) -> tuple[list[tuple[Tokens, ...]], Assessment]:
        """`samples` dialogues from each start's personas and first turn: their generated turns, and the assessment."""
        lines = [[(*persona, *[()] * LINES)[:LINES] for persona in start.personas] for start in starts]
        flat = [line for both in lines for persona in both for line in persona]
        knowledge = self.vocabulary.encode(flat).reshape(len(starts), 1, 2, LINES, -1)  # (starts, 1, 2, LINES, width)
        real = knowledge.any(axis=-1).repeat(samples, axis=1)  # (starts, samples, 2, LINES)
        lines = [both for both in lines for _ in range(samples)]
        shape = (len(starts), samples, -1)

        def activation(utterances: list[Tokens], speaker: int) -> np.ndarray:
            found = np.zeros(real.shape)
            matches = [
                [bool(_keywords(line)) and expresses(said, _keywords(line), fewest=1) for line in both[speaker]]
                for said, both in zip(map(keywords, utterances), lines, strict=True)
            ]
            found[:, :, speaker] = np.reshape(matches, shape)
            return found

        turns = [[start.turns[0] for start in starts for _ in range(samples)]]
        last = self.vocabulary.encode(turns[0]).reshape(shape)
        earlier, activations, coherences = np.zeros_like(last), [activation(turns[0], 0)], []
        for speaker in np.arange(1, TURNS) % 2:
            own, covered = knowledge[:, :, speaker], np.max(activations, axis=0)[:, :, speaker, :, None]
            chosen = pick(Situation(last, unit(earlier), own, 2 * np.float32(covered) - 1, real[:, :, speaker]))
            turns.append(self.reply(turns[-1], [both[speaker][z] for both, z in zip(lines, chosen.flat, strict=True)]))
            said = self.vocabulary.encode(turns[-1]).reshape(shape)
            activations.append(activation(turns[-1], speaker))
            coherences.append(coherence(self.scorer, said, setting(last, earlier, own.sum(axis=-2))))
            earlier, last = earlier + last, said
        assessment = assess(np.reshape(activations, (TURNS, *shape[:2], -1)), real.reshape(shape), np.array(coherences))
        return list(zip(*turns[1:], strict=True)), assessment


def successions(vocabulary: Vocabulary, dialogues: list[Dialogue]) -> Callable[[int], tuple[np.ndarray, ...]]:
    """Draws settings with the real response, and a false one: the speaker's own earlier turn, or a stranger's."""
    settings, responses, repeats = [], [], []
    for dialogue in dialogues:
        turns = vocabulary.encode(list(dialogue.turns))
        backgrounds = [vocabulary.encode(list(persona)).sum(axis=0) for persona in dialogue.personas]
        for turn in range(1, len(turns)):
            settings.append(setting(turns[turn - 1], turns[: turn - 1].sum(axis=0), backgrounds[turn % 2]))
            responses.append(turns[turn])
            repeats.append(turns[max(turn - 2, 0)])
    settings, responses, repeats = map(np.array, (settings, responses, repeats))
    rng = np.random.default_rng(0)

    def draw(count: int) -> tuple[np.ndarray, ...]:
        rows, strangers = rng.integers(len(settings), size=(2, count))
        false = np.where(rng.random((count, 1)) < 0.5, repeats[rows], responses[strangers])
        return settings[rows], responses[rows], false

    return draw


def trained_scorer(vocabulary: Vocabulary, train: list[Dialogue], test: list[Dialogue]) -> Weights:
    scorer = fit_coherence(successions(vocabulary, train), steps=3000)
    settings, real, false = successions(vocabulary, test)(5000)
    right = np.mean(coherence(scorer, real, settings) > coherence(scorer, false, settings))
    print(f"The coherence scorer prefers the real response in {right:.3f} of test pairs.")
    return scorer
