"""Teaches the reader to choose among a shortlist's sentences, or none of them. It needs PyTorch (the `tune` extra).

The result is a linear head, and a low-rank change (Hu et al., 2021) to the encoder's upper layers. The head is first
fitted alone on a few examples. Then there is one pass over all of them, and each is read before it is learned from.
Those first readings are as good as readings of new text, so the ranker's last stage and the judge are fitted on them.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch

from newsnav.language import reader
from newsnav.language.reader import Encoded, Extract
from newsnav.training.answers.examples import Example
from newsnav.training.answers.learner import Learner

MOST_EXAMPLES = 7000  # about 45 core-minutes
HEAD_EXAMPLES, HEAD_PASSES = 400, 6
RATE, WARMING, BATCH = 1.5e-3, 0.03, 8  # the rate rises over the first share of the steps, and then falls to nothing
PRIOR = 0.4  # the weight of the earlier stages' scores, so that the reader learns most what they lack
SPAN_WEIGHT = 0.5  # of the short answer in the loss, beside the choice of sentence


def tune(examples: Sequence[Example], file: Path, progress: Callable[[str], object]) -> dict[int, list[Extract]]:
    """Writes the head and the change to `file`. Gives the first reading of each example used, by index, in order."""
    learner, order, first_readings, won = Learner(), _shuffled(examples)[:MOST_EXAMPLES], {}, []
    inputs = _through_lower_layers(learner, [examples[index] for index in order])
    first = list(islice(inputs, HEAD_EXAMPLES))
    _fit_head(learner, first)
    optimiser = torch.optim.Adam(learner.weights, RATE)
    for done, (index, (example, encoded, hidden)) in enumerate(zip(order, chain(first, inputs), strict=True), 1):
        logits = learner.upper(hidden) @ learner.head
        first_readings[index] = reading = reader.extracts(encoded, logits.detach().numpy())
        if (loss := _loss(example, encoded, logits)) is not None:
            loss.backward()
            choice = np.argmax([*(extract.total for extract in reading), reading[0].nowhere])
            won.append(_wanted(example)[choice])
        if done % BATCH == 0 or done == len(order):
            share = done / (len(order) + 1)
            optimiser.param_groups[0]["lr"] = RATE * min(share / WARMING, 1 - share)
            torch.nn.utils.clip_grad_norm_(learner.weights, 1)
            optimiser.step()
            optimiser.zero_grad()
        if done % 500 == 0:
            progress(f"Tuned on {done} of {len(order)} examples. The reader got {np.mean(won[-500:]):.0%} of the last.")
    learner.save(file)
    return first_readings


def _through_lower_layers(learner: Learner, examples: Sequence[Example]) -> Iterator[tuple[Example, Encoded, Any]]:
    """Another thread keeps a little ahead of the learning."""

    def lower(example: Example) -> tuple[Example, Encoded, Any]:
        shortlist = example.ranking.shortlist
        encoded = reader.encode(shortlist.question, shortlist.texts, learner.tokenizer)
        return example, encoded, learner.lower(encoded.ids)

    with ThreadPoolExecutor(1) as thread:
        yield from thread.map(lower, examples, buffersize=BATCH * BATCH)


def _fit_head(learner: Learner, inputs: Sequence[tuple[Example, Encoded, Any]]) -> None:
    with torch.no_grad():
        states = [(example, encoded, learner.upper(hidden)) for example, encoded, hidden in inputs]
    optimiser = torch.optim.Adam([learner.head], 2 * RATE)
    for done, (example, encoded, hidden) in enumerate(states * HEAD_PASSES, 1):
        if (loss := _loss(example, encoded, hidden @ learner.head)) is not None:
            loss.backward()
        if done % BATCH == 0:
            optimiser.step()
            optimiser.zero_grad()


def _shuffled(examples: Sequence[Example]) -> list[int]:
    """A question and its twin without the answer stay together, so that the one does not give the other away."""
    twins = defaultdict(list)
    for index, example in enumerate(examples):
        twins[example.article.id, example.ranking.shortlist.query.text].append(index)
    return [index for group in random.Random(0).sample(list(twins.values()), len(twins)) for index in group]


def _wanted(example: Example) -> Any:
    """For each sentence, and then for "no answer", whether it is right."""
    right = example.right_in(example.ranking.read)
    return np.append(right, not right.any() and (not example.right or example.article.is_exhaustive))


def _loss(example: Example, encoded: Encoded, logits: Any) -> Any:
    """Cross-entropy over the sentences and "no answer", and over the spans where the short answer is known.

    None if the marked answer was not shown, since a sentence that was shown may then give the same answer.
    """
    shown = [row for row, tokens in enumerate(encoded.tokens) if len(tokens)]
    wanted = _wanted(example)[[*shown, -1]]
    if not wanted.any():
        return None
    totals = []
    for row in shown:
        tokens = encoded.tokens[row]
        spans = logits[tokens, :1] + logits[tokens, 1]
        totals.append(spans[torch.from_numpy(reader.possible_spans(len(tokens)))].logsumexp(0))
    priors = np.pad(PRIOR * example.ranking.shortlist.features["reranked"][shown], (0, 1))
    scores = torch.stack([*totals, logits[encoded.asking, 2].mean()]) + torch.from_numpy(priors).float()
    loss = scores.logsumexp(0) - scores[torch.from_numpy(wanted)].logsumexp(0)
    for total, row, is_right in zip(totals, shown, wanted, strict=False):
        if is_right and (span := _place(example.span, encoded, row)):
            return loss + SPAN_WEIGHT * (total - logits[span[0], 0] - logits[span[1], 1])
    return loss


def _place(span: str | None, encoded: Encoded, row: int) -> tuple[int, int] | None:
    """The first and the last token of a short answer in one of the sentences."""
    tokens, wanted = encoded.tokens[row], [_letters(word) for word in (span or "").split() if _letters(word)]
    owners = np.array(encoded.word_of)[tokens]
    words = [_letters(word) for word in encoded.words]
    for first in range(owners[0], owners[-1] + 2 - len(wanted)) if wanted else ():
        if words[first : first + len(wanted)] == wanted:
            inside = tokens[(owners >= first) & (owners < first + len(wanted))]
            return (inside[0], inside[-1]) if 0 < len(inside) <= reader.LONGEST_SPAN else None
    return None


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.lower().removesuffix("'s")))
