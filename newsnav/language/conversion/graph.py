"""What the graphs of all encoders share: their inputs, their weights and their int8 products."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

RUNTIME = "com.microsoft"  # ONNX Runtime's own fused operators
LARGEST_WEIGHT = 64  # AVX2 adds byte products in pairs into 16 bits, which larger weights can overflow


class Graph(ABC):
    WORDS: ClassVar[str]  # the name of the table of word embeddings

    def __init__(self, checkpoint: Any, config: dict[str, Any], tuning: dict[str, NDArray[Any]]) -> None:
        self._checkpoint, self.config, self.tuning = checkpoint, config, tuning
        names = checkpoint.keys()
        self.names = {name.removeprefix(config["model_type"] + "."): name for name in names}
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    @abstractmethod
    def logits(self) -> str:
        """Add every operator, and return the name of the last output."""

    def model(self) -> ModelProto:
        inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, [1, "tokens", "width"]),
            helper.make_tensor_value_info("positions", TensorProto.INT64, [1, "tokens"]),
            helper.make_tensor_value_info("segments", TensorProto.INT64, [1, "tokens"]),
        ]
        logits = helper.make_tensor_value_info(self.logits(), TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", inputs, [logits], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=9)

    def weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._checkpoint.get_tensor(self.names[name]), np.float32)

    def matrix(self, name: str) -> NDArray[np.float32]:
        """(in, out): a linear layer's weights, with any low-rank change."""
        matrix = self.weight(f"{name}.weight").T
        if f"{name}.down" in self.tuning:  # (in, rank), and "up" is (rank, out)
            matrix = matrix + np.matmul(self.tuning[f"{name}.down"], self.tuning[f"{name}.up"], dtype=np.float32)
        return matrix

    def int8_product(self, hidden: str, matrix: NDArray[np.float32], bias: NDArray[np.float32] | str = "") -> str:
        scales = np.abs(matrix).max(axis=0) / LARGEST_WEIGHT  # (out,)
        rounded = (matrix / scales).round().astype(np.int8)
        return self.node("DynamicQuantizeMatMul", hidden, rounded, scales, "", bias, domain=RUNTIME)

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """Add an operator over earlier outputs and constant arrays, and return its output's name."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name
