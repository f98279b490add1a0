"""Beam search over Whisper's tokens. The beam is only as wide as the doubt, so clear speech costs one hypothesis."""

import json
import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from newsnav.language.pieces import tokenizer_in
from newsnav.speech.bias import Bias
from newsnav.speech.whisper import Tensors, Whisper

WIDTH = 4
BEHIND = 2.5  # nats: a hypothesis this far behind the best is dropped
# In a short window Whisper is unsure when to stop, and says the utterance again. So once the end has this
# probability, that of saying a word again is counted toward the end.
END_IN_SIGHT = 0.03


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...] = ()
    score: float = 0.0  # its log probability
    chances: tuple[float, ...] = ()  # of each piece of a word, in whichever case
    parent: int = 0  # its row of the decoder's state

    @property
    def confidence(self) -> float:
        return min(float(np.exp(np.log(self.chances).mean())), 1.0) if self.chances else 0.0


class BeamSearch:
    def __init__(self, whisper: Whisper) -> None:
        self._whisper = whisper
        self._tokenizer = tokenizer_in(whisper.folder)
        self._start, *self._task = self.tokens("<|startoftranscript|><|en|><|transcribe|><|notimestamps|>")
        self.end, self._no_speech = self.tokens("<|endoftext|><|nocaptions|>")  # text's tokens come before the end
        suppressed = json.loads((whisper.folder / "generation_config.json").read_bytes())["suppress_tokens"]
        self._suppressed = [token for token in suppressed if token < self.end]
        # (tokens,): tokens that differ only in case and spacing share a number, and punctuation has 0.
        spellings = (self._tokenizer.decode([token]) for token in range(self.end + 1))
        self._words = np.unique([re.sub(r"\W", "", word).lower()[:20] for word in spellings], return_inverse=True)[1]

    def tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, hypothesis: Hypothesis) -> str:
        return str(self._tokenizer.decode(hypothesis.tokens)).strip()

    def begin(self, state: Tensors) -> float:
        """Take the first step, which gives Whisper's own probability that there is no speech."""
        return float(_softmax(self._whisper.decode(state, [0], [[self._start]])[0])[self._no_speech])

    def finish(self, state: Tensors, bias: Bias, limit: int, *, brief: bool) -> list[Hypothesis]:
        """The transcripts of at most `limit` tokens, best first."""
        beam: list[Hypothesis] = [Hypothesis()]
        finished: list[Hypothesis] = []
        for _ in range(limit):
            last = [list(each.tokens[-1:]) or self._task for each in beam]
            logits = self._whisper.decode(state, [each.parent for each in beam], last)[:, : self.end + 1]
            longer = [new for row, old in enumerate(beam) for new in self._extend(old, row, logits[row], bias, brief)]
            longer.sort(key=lambda each: -each.score)
            longer = [each for each in longer[:WIDTH] if each.score > longer[0].score - BEHIND]
            finished += [each for each in longer if each.tokens[-1] == self.end]
            beam = [each for each in longer if each.tokens[-1] != self.end]
            if longer[0].tokens[-1] == self.end:
                return sorted(finished, key=lambda each: -each.score / len(each.tokens))
        return beam

    def _extend(
        self, old: Hypothesis, row: int, logits: NDArray[np.float32], bias: Bias, brief: bool
    ) -> list[Hypothesis]:
        logits[self._suppressed if old.tokens else [*self._suppressed, self.end]] = -np.inf
        bias.apply(logits, old.tokens, brief=brief)
        chances = _softmax(logits)
        if chances[self.end] > END_IN_SIGHT:
            again = np.isin(self._words, self._words[list(old.tokens)]) & (self._words > 0)
            chances[self.end] += chances[again].sum()
            chances[again] = 0

        likely = np.flatnonzero(chances > chances.max() * np.exp(-BEHIND))
        longer: list[Hypothesis] = []
        seen: set[int] = set()
        for token in map(int, likely[np.argsort(-chances[likely])]):
            word = -1 if token == self.end else self._words[token]
            if word not in seen and len(seen) < WIDTH:  # "Stop" and "stop" are one hypothesis, with both their shares
                seen.add(word)
                chance = float(chances[self._words == word].sum() if word > 0 else chances[token])
                tokens = (*old.tokens, token)
                new = Hypothesis(tokens, old.score + np.log(chance) - bias.forfeit(tokens), old.chances, row)
                longer.append(replace(new, chances=(*old.chances, chance)) if word > 0 else new)
        return longer


def _softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    weights: NDArray[np.float32] = np.exp(logits - logits.max())
    weights /= weights.sum()
    return weights
