"""The graph of a BERT encoder, with its classifier if it has one."""

import numpy as np

from newsnav.language.conversion.graph import RUNTIME, Graph


class Bert(Graph):
    WORDS = "embeddings.word_embeddings.weight"

    def logits(self) -> str:
        positions = self.node("Gather", self.weight("embeddings.position_embeddings.weight"), "positions")
        segments = self.node("Gather", self.weight("embeddings.token_type_embeddings.weight"), "segments")
        hidden = self._add_and_norm(self.node("Add", positions, segments), "words", "embeddings")  # (1, tokens, width)
        for number in range(self.config["num_hidden_layers"]):
            hidden = self._layer(hidden, f"encoder.layer.{number}")
        if "classifier.weight" not in self.names:
            return hidden
        first = self.node("Gather", hidden, np.array([0]), axis=1)
        return self._exact(self.node("Tanh", self._exact(first, "pooler.dense")), "classifier")  # (1, 1, 1)

    def _layer(self, hidden: str, name: str) -> str:
        projections = [self._int8(hidden, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        heads = self.config["num_attention_heads"]
        attended = self.node("MultiHeadAttention", *projections, domain=RUNTIME, num_heads=heads)
        mixed = self._int8(attended, f"{name}.attention.output.dense")
        hidden = self._add_and_norm(hidden, mixed, f"{name}.attention.output")
        wide = self.node("Gelu", self._int8(hidden, f"{name}.intermediate.dense"), domain=RUNTIME)
        return self._add_and_norm(hidden, self._int8(wide, f"{name}.output.dense"), f"{name}.output")

    def _int8(self, hidden: str, name: str) -> str:
        return self.int8_product(hidden, self.matrix(name), self.weight(f"{name}.bias"))

    def _exact(self, hidden: str, name: str) -> str:
        return self.node("Add", self.node("MatMul", hidden, self.matrix(name)), self.weight(f"{name}.bias"))

    def _add_and_norm(self, hidden: str, update: str, name: str) -> str:
        gain, bias = self.weight(f"{name}.LayerNorm.weight"), self.weight(f"{name}.LayerNorm.bias")
        total = self.node("Add", hidden, update)
        return self.node("LayerNormalization", total, gain, bias, epsilon=self.config["layer_norm_eps"])
