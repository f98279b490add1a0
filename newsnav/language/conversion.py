"""Turns a BERT or RoBERTa checkpoint into an int8 ONNX graph, once, without PyTorch.

The graph takes one unpadded sequence, with its words already looked up in `words.npy`, and gives the head's logits.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper
from safetensors import safe_open
from safetensors.numpy import load_file

from newsnav.language.pretrained import download

RUNTIME = "com.microsoft"  # ONNX Runtime's own fused operators
LARGEST_WEIGHT = 64  # AVX2 adds byte products in pairs into 16 bits, which larger weights can overflow


def convert(repository: str, folder: Path, tuning: Path | None = None) -> None:
    """Fill `folder` with `model.onnx`, `words.npy` and `tokenizer.json`."""
    download(repository, "tokenizer.json", folder)
    source = folder / "checkpoint"
    config = json.loads(download(repository, "config.json", source).read_text())
    with safe_open(download(repository, "model.safetensors", source), "np") as checkpoint:
        graph = _Graph(checkpoint, config, load_file(tuning) if tuning else {})
        np.save(folder / "words.npy", graph.weight("embeddings.word_embeddings.weight").astype(np.float16))
        (folder / "model.onnx").write_bytes(graph.model().SerializeToString())
    del graph  # Windows deletes no file that is still mapped
    shutil.rmtree(source)


class _Graph:
    def __init__(self, checkpoint: Any, config: dict[str, Any], tuning: dict[str, NDArray[Any]]) -> None:
        self._checkpoint, self._config, self._tuning = checkpoint, config, tuning
        names = checkpoint.keys()
        self._names = {name.removeprefix(config["model_type"] + "."): name for name in names}
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._checkpoint.get_tensor(self._names[name]), np.float32)

    def model(self) -> ModelProto:
        hidden = self._embeddings()  # (1, tokens, width)
        for number in range(self._config["num_hidden_layers"]):
            hidden = self._layer(hidden, f"encoder.layer.{number}")
        inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, [1, "tokens", self._config["hidden_size"]]),
            helper.make_tensor_value_info("positions", TensorProto.INT64, [1, "tokens"]),
            helper.make_tensor_value_info("segments", TensorProto.INT64, [1, "tokens"]),
        ]
        logits = helper.make_tensor_value_info(self._head(hidden), TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", inputs, [logits], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=9)

    def _embeddings(self) -> str:
        first = self._config["pad_token_id"] + 1 if self._config["model_type"] == "roberta" else 0
        positions = self._node("Gather", self.weight("embeddings.position_embeddings.weight")[first:], "positions")
        segments = self._node("Gather", self.weight("embeddings.token_type_embeddings.weight"), "segments")
        return self._add_and_norm(self._node("Add", positions, segments), "words", "embeddings")

    def _layer(self, hidden: str, name: str) -> str:
        projections = [self._int8(hidden, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        heads = self._config["num_attention_heads"]
        attended = self._node("MultiHeadAttention", *projections, domain=RUNTIME, num_heads=heads)
        mixed = self._int8(attended, f"{name}.attention.output.dense")
        hidden = self._add_and_norm(hidden, mixed, f"{name}.attention.output")
        wide = self._node("Gelu", self._int8(hidden, f"{name}.intermediate.dense"), domain=RUNTIME)
        return self._add_and_norm(hidden, self._int8(wide, f"{name}.output.dense"), f"{name}.output")

    def _head(self, hidden: str) -> str:
        if "qa_outputs.weight" in self._names:
            return self._exact(hidden, "qa_outputs")  # (1, tokens, 2)
        if "classifier.weight" not in self._names:
            return hidden  # an encoder with no head
        first = self._node("Gather", hidden, np.array([0]), axis=1)
        return self._exact(self._node("Tanh", self._exact(first, "pooler.dense")), "classifier")  # (1, 1, 1)

    def _int8(self, hidden: str, name: str) -> str:
        matrix = self.weight(f"{name}.weight").T  # (in, out)
        if f"{name}.down" in self._tuning:  # (in, rank), and "up" is (rank, out)
            matrix = matrix + np.matmul(self._tuning[f"{name}.down"], self._tuning[f"{name}.up"], dtype=np.float32)
        scales = np.abs(matrix).max(axis=0) / LARGEST_WEIGHT  # (out,)
        rounded = (matrix / scales).round().astype(np.int8)
        bias = self.weight(f"{name}.bias")
        return self._node("DynamicQuantizeMatMul", hidden, rounded, scales, "", bias, domain=RUNTIME)

    def _exact(self, hidden: str, name: str) -> str:
        product = self._node("MatMul", hidden, self.weight(f"{name}.weight").T)
        return self._node("Add", product, self.weight(f"{name}.bias"))

    def _add_and_norm(self, hidden: str, update: str, name: str) -> str:
        gain, bias = self.weight(f"{name}.LayerNorm.weight"), self.weight(f"{name}.LayerNorm.bias")
        total = self._node("Add", hidden, update)
        return self._node("LayerNormalization", total, gain, bias, epsilon=self._config["layer_norm_eps"])

    def _node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """Add an operator over earlier outputs and constant arrays, and return its output's name."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name
