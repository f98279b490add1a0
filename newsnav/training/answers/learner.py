"""The reader's encoder in a form that can learn. It needs PyTorch (the `tune` extra).

The lower layers do not change, so they run in int8 as they will in use. Only the upper ones run in PyTorch.
"""

import json
import math
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnxruntime
import torch
from safetensors import safe_open
from safetensors.numpy import save_file
from torch.nn import functional

from newsnav.language import reader, transformer
from newsnav.language.conversion.t5 import T5
from newsnav.language.pieces import tokenizer_in
from newsnav.language.pretrained import download

RANK, LOWEST_LAYER = 16, 10
HEAD_GAIN = 6  # the encoder's outputs are small, so the head's steps are made larger
USUAL_WEIGHT = 0.06  # T5's layers differ widely in size, so each one's change is scaled by its size over this
_LINEAR = (
    *(f"0.SelfAttention.{part}" for part in "qkvo"),
    *(f"1.DenseReluDense.{part}" for part in ("wi_0", "wi_1", "wo")),
)


class _Lower(T5):
    def logits(self) -> str:
        return self.layers(LOWEST_LAYER)


class _LowRank:
    """A linear layer whose weights are `matrix + down @ up`, of which only the last two learn."""

    def __init__(self, matrix: Any) -> None:
        self._matrix, self.gain = torch.tensor(matrix), float(matrix.std()) / USUAL_WEIGHT
        self.down = (torch.randn(len(matrix), RANK) / math.sqrt(len(matrix))).requires_grad_()
        self.up = torch.zeros(RANK, matrix.shape[1], requires_grad=True)

    def __call__(self, hidden: Any) -> Any:
        return hidden @ self._matrix + hidden @ self.down @ (self.gain * self.up)


class Learner:
    def __init__(self) -> None:
        torch.manual_seed(0)
        with TemporaryDirectory() as scratch:
            files = ("config.json", "model.safetensors", "tokenizer.json")
            config, weights, _ = (download(reader.REPOSITORY, file, Path(scratch)) for file in files)
            self._config, self.tokenizer = json.loads(config.read_text()), tokenizer_in(Path(scratch))
            with safe_open(weights, "np") as checkpoint:
                self._take(_Lower(checkpoint, self._config, {}))
        self.head = torch.zeros(self._config["d_model"], 3, requires_grad=True)
        self.weights = [self.head, *(part for layer in self._linear.values() for part in (layer.down, layer.up))]

    def _take(self, graph: _Lower) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = transformer.THREADS
        self._lower = onnxruntime.InferenceSession(graph.model().SerializeToString(), options)
        self._words, self._bias = graph.weight(graph.WORDS).astype(np.float16), torch.tensor(graph.bias_by_distance())
        self._blocks = [f"encoder.block.{number}.layer" for number in range(LOWEST_LAYER, self._config["num_layers"])]
        self._linear = {
            name: _LowRank(graph.matrix(name)) for name in (f"{b}.{n}" for b in self._blocks for n in _LINEAR)
        }
        norms = (name for name in graph.names if name.startswith("encoder.") and "layer_norm" in name)
        self._norms = {name.removesuffix(".weight"): torch.tensor(graph.weight(name)) for name in norms}

    def lower(self, ids: list[int]) -> Any:
        """(tokens, width): the output of the layers that do not change."""
        return torch.from_numpy(transformer.run(self._lower, self._words[ids]))

    def upper(self, hidden: Any) -> Any:
        """(tokens, width): what the head is given."""
        positions, farthest = torch.arange(len(hidden)), self._config["relative_attention_max_distance"]
        bias = self._bias[:, (positions - positions[:, None]).clamp(-farthest, farthest) + farthest]
        for block in self._blocks:
            query, key, value, out, gate, wide, narrow = (self._linear[f"{block}.{name}"] for name in _LINEAR)
            normed = self._norm(hidden, f"{block}.0.layer_norm")
            parts = (layer(normed).unflatten(1, (len(bias), -1)).transpose(0, 1) for layer in (query, key, value))
            attended = functional.scaled_dot_product_attention(*parts, attn_mask=bias, scale=1.0)
            hidden = hidden + out(attended.transpose(0, 1).flatten(1))
            normed = self._norm(hidden, f"{block}.1.layer_norm")
            hidden = hidden + narrow(functional.gelu(gate(normed), approximate="tanh") * wide(normed))
        return HEAD_GAIN * self._norm(hidden, "encoder.final_layer_norm")

    def _norm(self, hidden: Any, name: str) -> Any:
        return functional.rms_norm(hidden, hidden.shape[1:], self._norms[name], self._config["layer_norm_epsilon"])

    def save(self, file: Path) -> None:
        arrays = {"head": HEAD_GAIN * self.head}
        for name, layer in self._linear.items():
            arrays |= {f"{name}.down": layer.down, f"{name}.up": layer.gain * layer.up}
        save_file({name: array.detach().numpy().astype(np.float16) for name, array in arrays.items()}, file)
