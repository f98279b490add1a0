"""Whisper's published weights as two ONNX graphs, built with NumPy alone.

The encoder takes a window of any length and gives each decoder layer its keys and values. The decoder takes the next
tokens and gives the logits after the last. Shapes use B hypotheses, and H heads of depth D.

The decoder reads all its weights for each token, so they are kept in 8 bits. The encoder stays in floats: quantised,
its outlying activations cost a point of word error rate, and save only a quarter of its time.
"""

import json
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

FLOAT, INTEGER = TensorProto.FLOAT, TensorProto.INT64
BLOCK = 128  # weights that share a scale


def convert(source: Path, target: Path) -> None:
    shape = json.loads((source / "config.json").read_text())
    heads, layers = shape["decoder_attention_heads"], shape["decoder_layers"]  # the encoder has as many
    with safe_open(source / "model.safetensors", "numpy") as weights:
        for name, build in (("encoder", _encoder), ("decoder", _decoder)):
            graph = _Graph(weights, heads, shape["d_model"] // heads, quantised=name == "decoder")
            build(graph, layers)
            graph.save(target / f"{name}.onnx")


def _encoder(graph: _Graph, layers: int) -> None:
    x = graph.input("features", FLOAT, [1, "mels", "frames"])
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        x = graph.op("Gelu", graph.op("Conv", x, *graph.affine(name), pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", x, perm=[0, 2, 1])  # (1, positions, H * D)
    x = graph.op("Add", x, graph.lookup("encoder.embed_positions", graph.input("positions", INTEGER, ["positions"])))
    for layer in range(layers):
        name = f"encoder.layers.{layer}"
        normed = graph.norm(x, f"{name}.self_attn_layer_norm")
        x = graph.attend(x, normed, *graph.keys_and_values(normed, f"{name}.self_attn"), f"{name}.self_attn")
        x = graph.feed_forward(x, name)
    x = graph.norm(x, "encoder.layer_norm")
    for layer in range(layers):
        keys, values = graph.keys_and_values(x, f"decoder.layers.{layer}.encoder_attn")
        graph.output(keys, f"audio_keys_{layer}")
        graph.output(values, f"audio_values_{layer}")


def _decoder(graph: _Graph, layers: int) -> None:
    heads, depth = graph.heads, graph.depth
    tokens = graph.lookup("decoder.embed_tokens", graph.input("tokens", INTEGER, ["B", "tokens"]))
    x = graph.op("Add", tokens, graph.lookup("decoder.embed_positions", graph.input("positions", INTEGER, ["tokens"])))
    mask = graph.input("mask", FLOAT, ["tokens", "seen"])
    for layer in range(layers):
        name = f"decoder.layers.{layer}"
        normed = graph.norm(x, f"{name}.self_attn_layer_norm")
        keys, values = graph.keys_and_values(normed, f"{name}.self_attn")
        keys = graph.op("Concat", graph.input(f"keys_{layer}", FLOAT, ["B", heads, depth, "past"]), keys, axis=3)
        values = graph.op("Concat", graph.input(f"values_{layer}", FLOAT, ["B", heads, "past", depth]), values, axis=2)
        graph.output(keys, f"next_keys_{layer}")
        graph.output(values, f"next_values_{layer}")
        x = graph.attend(x, normed, keys, values, f"{name}.self_attn", mask)

        keys = graph.input(f"audio_keys_{layer}", FLOAT, [1, heads, depth, "positions"])
        values = graph.input(f"audio_values_{layer}", FLOAT, [1, heads, "positions", depth])
        x = graph.attend(x, graph.norm(x, f"{name}.encoder_attn_layer_norm"), keys, values, f"{name}.encoder_attn")
        x = graph.feed_forward(x, name)
    last = graph.norm(graph.op("Gather", x, np.array([-1]), axis=1), "decoder.layer_norm")
    graph.output(graph.linear(last, "decoder.embed_tokens"), "logits")


class _Graph:
    """An ONNX graph in the making. Tensors are passed around by name."""

    def __init__(self, weights: Any, heads: int, depth: int, *, quantised: bool) -> None:
        self._weights, self.heads, self.depth, self._quantised = weights, heads, depth, quantised
        self._graph = onnx.GraphProto(name="whisper")
        self._names = map("t{}".format, count())

    def input(self, name: str, kind: int, shape: list[int | str]) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, tensor: str, name: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [tensor], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, FLOAT, None))

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [tensor if isinstance(tensor, str) else self._constant(tensor) for tensor in inputs]
        result = next(self._names)
        self._graph.node.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def affine(self, name: str) -> list[NDArray[np.float32]]:
        """A layer's weight, and its bias if it has one."""
        keys = (f"model.{name}.weight", f"model.{name}.bias")
        return [self._weights.get_tensor(key) for key in keys if key in self._weights.keys()]  # noqa: SIM118

    def lookup(self, name: str, rows: str) -> str:
        return self.op("Cast", self.op("Gather", self.affine(name)[0].astype(np.float16), rows), to=FLOAT)

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, *self.affine(name))

    def linear(self, x: str, name: str) -> str:
        weight, *bias = self.affine(name)  # (out, in)
        if self._quantised:
            blocks = weight.reshape(len(weight), -1, BLOCK)
            scales = np.maximum(np.abs(blocks).max(axis=2), 1e-8) / 127
            steps = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
            layout = {"N": weight.shape[0], "K": weight.shape[1], "bits": 8, "block_size": BLOCK}
            # Accuracy level 4 multiplies in 8 bits too.
            product = self.op("MatMulNBits", x, steps, scales, **layout, accuracy_level=4, domain="com.microsoft")
        else:
            product = self.op("MatMul", x, weight.T)
        return self.op("Add", product, *bias) if bias else product

    def keys_and_values(self, x: str, name: str) -> tuple[str, str]:
        """(B, H, D, length) and (B, H, length, D)."""
        return self._split(x, f"{name}.k_proj", [0, 2, 3, 1]), self._split(x, f"{name}.v_proj", [0, 2, 1, 3])

    def attend(self, x: str, normed: str, keys: str, values: str, name: str, mask: str | None = None) -> str:
        queries = self.op("Mul", self._split(normed, f"{name}.q_proj", [0, 2, 1, 3]), np.array(self.depth**-0.5, "f"))
        scores = self.op("MatMul", queries, keys)  # (B, H, queries, keys)
        if mask:
            scores = self.op("Add", scores, mask)
        mixed = self.op("Transpose", self.op("MatMul", self.op("Softmax", scores), values), perm=[0, 2, 1, 3])
        return self.op("Add", x, self.linear(self.op("Reshape", mixed, np.array([0, 0, -1])), f"{name}.out_proj"))

    def feed_forward(self, x: str, name: str) -> str:
        inner = self.op("Gelu", self.linear(self.norm(x, f"{name}.final_layer_norm"), f"{name}.fc1"))
        return self.op("Add", x, self.linear(inner, f"{name}.fc2"))

    def save(self, path: Path) -> None:
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(self._graph, opset_imports=opsets, ir_version=10), path)

    def _split(self, x: str, name: str, order: list[int]) -> str:
        by_head = self.op("Reshape", self.linear(x, name), np.array([0, 0, self.heads, self.depth]))
        return self.op("Transpose", by_head, perm=order)

    def _constant(self, array: NDArray[Any]) -> str:
        name = next(self._names)
        self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name
