"""Tunes the reader to choose among a shortlist's sentences, or none of them. It needs PyTorch (the `tune` extra).

The result is a low-rank change (Hu et al., 2021) to the upper layers. There is one pass over the examples, and each is
read before it is learned from. Those first readings are as good as readings of new text, so the last stage of the
ranker and the judge can be fitted on them.
"""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save_file
from transformers import AutoModelForQuestionAnswering

from newsnav.language import reader
from newsnav.language.pretrained import REVISIONS
from newsnav.language.reader import Encoded, Extract
from newsnav.training.answers.examples import Example

RANK, LOWEST_LAYER = 8, 3
MOST_EXAMPLES = 3600  # about six core-minutes
TAUGHT = ("asked", "answer cut", "name changed", "open")  # the other kinds are too easy to learn from
RATE, WARMING, BATCH = 1e-3, 0.04, 8  # the rate rises over the first share of the steps, and then falls to nothing
TEMPERATURE = 3.0  # the stock reader's logits are about this many times too sure, and may stay so
PRIOR = 0.6  # the weight of the earlier stages' scores, so that the reader learns only what they lack
NO_ANSWER = -0.8  # the same for there being no answer


class LowRank:
    """Adds `x @ down @ up` to a linear layer's output."""

    def __init__(self, layer: Any) -> None:
        self.down = (torch.randn(layer.in_features, RANK) / math.sqrt(layer.in_features)).requires_grad_()
        self.up = torch.zeros(RANK, layer.out_features, requires_grad=True)
        layer.register_forward_hook(lambda _, inputs, output: output + inputs[0] @ self.down @ self.up)


def tune(examples: Sequence[Example], file: Path, progress: Callable[[str], object]) -> dict[int, list[Extract]]:
    """Writes the change to `file`. Gives the first reading of each example that it used, by index, in order."""
    torch.manual_seed(0)
    revision = REVISIONS[reader.REPOSITORY]
    model = AutoModelForQuestionAnswering.from_pretrained(reader.REPOSITORY, revision=revision).requires_grad_(False)
    changes = {}
    for name, layer in model.base_model.encoder.layer.named_modules(prefix="encoder.layer"):
        if isinstance(layer, torch.nn.Linear):
            layer.to(torch.bfloat16)
            if int(name.split(".")[2]) >= LOWEST_LAYER:
                changes[name] = LowRank(layer)
    weights = {f"{name}.{part}": getattr(change, part) for name, change in changes.items() for part in ("down", "up")}
    optimiser = torch.optim.Adam(weights.values(), RATE)
    order, first_readings = _shuffled(examples)[:MOST_EXAMPLES], {}
    for done, index in enumerate(order, 1):
        shortlist = examples[index].ranking.shortlist
        encoded = reader.encode(shortlist.query.in_context, shortlist.texts, reader.model(None).tokenizer)
        with torch.autocast("cpu", torch.bfloat16):
            hidden = model.base_model(torch.tensor([encoded.ids])).last_hidden_state[0]
        logits = model.qa_outputs(hidden.float())  # (tokens, 2)
        first_readings[index] = reader.extracts(encoded, logits.detach().numpy())
        if (loss := _loss(examples[index], encoded, logits)) is not None:
            loss.backward()
        if done % BATCH == 0 or done == len(order):
            share = done / (len(order) + 1)
            optimiser.param_groups[0]["lr"] = RATE * min(share / WARMING, 1 - share)
            torch.nn.utils.clip_grad_norm_(weights.values(), 1)
            optimiser.step()
            optimiser.zero_grad()
        if done % 400 == 0:
            progress(f"Tuned the reader on {done} of {len(order)} examples.")
    save_file({name: weight.detach().numpy().astype(np.float16) for name, weight in weights.items()}, file)
    return first_readings


def _shuffled(examples: Sequence[Example]) -> list[int]:
    """A question and its twin without the answer stay together, so that the one does not give the other away."""
    twins = defaultdict(list)
    for index, example in enumerate(examples):
        if example.kind in TAUGHT:
            twins[example.article.id, example.ranking.shortlist.query.text].append(index)
    return [index for group in random.Random(0).sample(list(twins.values()), len(twins)) for index in group]


def _loss(example: Example, encoded: Encoded, logits: Any) -> Any:
    """Cross-entropy over the sentences and "no answer". None if the answer exists but the reader was not shown it."""
    shown = [row for row, tokens in enumerate(encoded.tokens) if len(tokens)]
    wanted = np.append(example.right_in(example.ranking.read)[shown], not example.right)
    if not wanted.any():
        return None
    totals = []
    for row in shown:
        tokens = encoded.tokens[row]
        spans = logits[tokens, :1] + logits[tokens, 1]
        totals.append(spans[torch.from_numpy(reader.possible_spans(len(tokens)))].logsumexp(0))
    priors = np.append(PRIOR * example.ranking.shortlist.features["reranked"][shown], NO_ANSWER)
    scores = torch.stack([*totals, logits[0].sum()]) / TEMPERATURE + torch.from_numpy(priors).float()
    return scores.logsumexp(0) - scores[torch.from_numpy(wanted)].logsumexp(0)
