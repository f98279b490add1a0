"""The graph of a T5 encoder, with the head that its tuning brings."""

import numpy as np
from numpy.typing import NDArray

from newsnav.language.conversion.graph import RUNTIME, Graph


class T5(Graph):
    WORDS = "shared.weight"

    def logits(self) -> str:
        hidden = self._norm(self.layers(self.config["num_layers"]), "encoder.final_layer_norm")
        return self.node("MatMul", hidden, self.tuning["head"].astype(np.float32))

    def layers(self, count: int) -> str:
        hidden, bias = "words", self._position_bias()
        for number in range(count):
            name = f"encoder.block.{number}.layer"
            hidden = self.node("Add", hidden, self._attention(hidden, bias, f"{name}.0"))
            hidden = self.node("Add", hidden, self._feed_forward(hidden, f"{name}.1"))
        return hidden

    def bias_by_distance(self) -> NDArray[np.float32]:
        """(heads, distances): what each head adds for a token so far after another, from the farthest before it."""
        farthest = self.config["relative_attention_max_distance"]
        table = self.weight("encoder.block.0.layer.0.SelfAttention.relative_attention_bias.weight")  # (buckets, heads)
        return table[_buckets(np.arange(-farthest, farthest + 1), len(table), farthest)].T

    def _position_bias(self) -> str:
        """(1, heads, tokens, tokens)"""
        farthest = np.array([self.config["relative_attention_max_distance"]])
        distances = self.node("Sub", "positions", self.node("Transpose", "positions"))  # (tokens, tokens)
        limited = self.node("Min", self.node("Max", distances, -farthest), farthest)
        return self.node("Gather", self.bias_by_distance()[None], self.node("Add", limited, farthest), axis=2)

    def _attention(self, hidden: str, bias: str, name: str) -> str:
        normed, heads = self._norm(hidden, f"{name}.layer_norm"), self.config["num_heads"]
        parts = self._products(normed, *(f"{name}.SelfAttention.{part}" for part in "qkv"))
        attended = self.node("MultiHeadAttention", *parts, "", "", bias, domain=RUNTIME, num_heads=heads, scale=1.0)
        return self._products(attended, f"{name}.SelfAttention.o")[0]

    def _feed_forward(self, hidden: str, name: str) -> str:
        normed = self._norm(hidden, f"{name}.layer_norm")
        gate, value = self._products(normed, f"{name}.DenseReluDense.wi_0", f"{name}.DenseReluDense.wi_1")
        wide = self.node("Mul", self.node("FastGelu", gate, domain=RUNTIME), value)
        return self._products(wide, f"{name}.DenseReluDense.wo")[0]

    def _products(self, hidden: str, *layers: str) -> list[str]:
        """A few tokens have far larger values than the rest, so each token is rounded on a scale of its own."""
        largest = self.node("ReduceMax", self.node("Abs", hidden), axes=[-1])
        scaled = self.node("Div", hidden, largest)
        return [self.node("Mul", self.int8_product(scaled, self.matrix(layer)), largest) for layer in layers]

    def _norm(self, hidden: str, name: str) -> str:
        epsilon = self.config["layer_norm_epsilon"]
        return self.node("SimplifiedLayerNormalization", hidden, self.weight(f"{name}.weight"), epsilon=epsilon)


def _buckets(distances: NDArray[np.int_], buckets: int, farthest: int) -> NDArray[np.int_]:
    """Half the buckets are for each direction. Near tokens have one each, and far ones share on a log scale."""
    half, near, size = buckets // 2, buckets // 4, np.abs(distances)
    far = near + (np.log(np.maximum(size, near) / near) / np.log(farthest / near) * (half - near) + 1e-6).astype(int)
    return np.asarray(half * (distances > 0) + np.where(size < near, size, np.minimum(far, half - 1)))
