"""A Piper voice's renderer, rebuilt to render whole lines quickly.

Up to the vocoder's last upsampling, each convolution becomes a product of 8-bit matrices. The last stage stays in
floating point, because 8 bits there add a hiss. It runs in two dimensions on windows of one fixed size, which
fit the processor's cache and let ONNX Runtime use and fuse its best kernels.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from newsnav.language.conversion import LARGEST_WEIGHT
from newsnav.language.pretrained import cached
from newsnav.speech.models import session, voice_folder
from newsnav.speech.sound import Samples
from newsnav.speech.voice import Plan, run

FILES = ("body.onnx", "last_stage.onnx")
WINDOW = 4096  # samples
CONTEXT = 64  # samples on either side of a window: as far as the last stage looks in any Piper voice

Weights = NDArray[np.float32]


def renderer_folder(voice: str) -> Path:
    source = voice_folder(voice)
    return cached(f"{source.name}-episodes-2", lambda folder: _rebuild(source / "renderer.onnx", folder))


class Renderer:
    """It uses one thread, and any number of threads may share it."""

    def __init__(self, voice: str) -> None:
        self._body, self._last_stage = (session(renderer_folder(voice) / name, threads=1) for name in FILES)

    def render(self, plan: Plan) -> Samples:
        (features,) = run(self._body, *plan)  # (1, samples, channels)
        length, pieces = features.shape[1], []
        for start in range(0, length, WINDOW):
            window = features[:, max(start - CONTEXT, 0) : start + WINDOW + CONTEXT]
            before = 0 if start else CONTEXT
            if after := WINDOW + 2 * CONTEXT - window.shape[1]:
                window = np.pad(window, ((0, 0), (before, after - before), (0, 0)))
            pieces.append(run(self._last_stage, window)[0].ravel()[CONTEXT:-CONTEXT])
        return np.concatenate(pieces)[:length]


def _rebuild(source: Path, folder: Path) -> None:
    model = onnx.load(source)
    body, last_stage, nodes = _Graph(model), _Graph(model), list(model.graph.node)
    last_upsampling = [node for node in nodes if node.op_type == "ConvTranspose"][-1]
    channels, late = body.weights(last_upsampling)[0].shape[1], set(last_upsampling.output)
    last_stage.add("Transpose", last_stage.add("Unsqueeze", "features", [1]), perm=[0, 3, 1, 2], to=min(late))
    for node in nodes:
        if late.intersection(node.input):
            late.update(node.output)
            _in_two_dimensions(last_stage, node, channels)
        elif node is last_upsampling:
            body.add("Identity", _in_eight_bits(body, node), to="features")
        elif node.op_type in ("Conv", "ConvTranspose"):  # ONNX Runtime cancels each transposition against the next
            body.add("Transpose", _in_eight_bits(body, node), perm=[0, 2, 1], to=node.output[0])
        else:
            body.nodes.append(node)
    features, window = (
        helper.make_tensor_value_info("features", onnx.TensorProto.FLOAT, [1, length, channels])
        for length in (None, WINDOW + 2 * CONTEXT)
    )
    body.save(folder / FILES[0], model.graph.input, [features])
    last_stage.save(folder / FILES[1], [window], model.graph.output)


def _in_eight_bits(graph: _Graph, node: onnx.NodeProto) -> str:
    """Each moment's neighbours are gathered into a row, and the rows are multiplied by the kernel.

    The result is (1, time, channels).
    """
    (weights, bias), settings = graph.weights(node), _attributes(node)
    channels, dilation = len(bias), settings["dilations"][0]
    if node.op_type == "Conv":
        kernel = weights.transpose(2, 1, 0)  # (taps, inputs, outputs)
    else:  # upsampling is a convolution over three moments that gives `stride` moments at once
        stride, pad = settings["strides"][0], settings["pads"][0]
        padded = np.pad(weights, ((0, 0), (0, 0), (stride - pad, 2 * stride + pad - weights.shape[2])))
        phases = padded.reshape(len(weights), channels, 3, stride)[:, :, ::-1]
        kernel, bias = phases.transpose(2, 0, 3, 1).reshape(3, len(weights), -1), np.tile(bias, stride)
    taps, matrix = len(kernel), kernel.reshape(-1, kernel.shape[2])
    rows, scale, zero = graph.quantised(node.input[0])
    if taps > 1:
        moments = graph.add("Range", 0, graph.add("Gather", graph.add("Shape", rows), 1), 1)
        neighbours = graph.add("Add", graph.add("Unsqueeze", moments, [1]), np.arange(taps) * dilation)
        padded_rows = graph.add("Pad", rows, [0, taps // 2 * dilation, 0] * 2, zero)
        rows = graph.add("Reshape", graph.add("Gather", padded_rows, neighbours, axis=1), [1, -1, len(matrix)])
    steps = np.maximum(abs(matrix).max(axis=0), 1e-9) / np.float32(LARGEST_WEIGHT)  # (outputs,)
    whole = np.round(matrix / steps).astype(np.int8)
    product = graph.add("MatMulIntegerToFloat", rows, whole, scale, steps, zero, "", bias, domain="com.microsoft")
    return product if node.op_type == "Conv" else graph.add("Reshape", product, [1, -1, channels])


def _in_two_dimensions(graph: _Graph, node: onnx.NodeProto, channels: int) -> None:
    """An activation follows a convolution that changes nothing, which keeps it in the fast kernels' memory layout."""
    source, target, settings = node.input[0], node.output[0], _attributes(node)
    if node.op_type == "Conv":
        (weights, bias), pad, dilation = graph.weights(node), settings["pads"][0], settings["dilations"][0]
        graph.add("Conv", source, weights[:, :, None], bias, dilations=[1, dilation], pads=[0, pad] * 2, to=target)
    elif node.op_type == "LeakyRelu":
        same = graph.add("Conv", source, np.ones((channels, 1, 1, 1), np.float32), group=channels)
        graph.add("LeakyRelu", same, to=target, **settings)
    elif node.op_type == "Div":
        factor = np.full((channels, 1, 1, 1), 1 / graph.constants[node.input[1]], np.float32)
        graph.add("Conv", source, factor, group=channels, to=target)
    elif node.op_type == "Unsqueeze":  # the output's fourth dimension is there already
        graph.add("Identity", source, to=target)
    else:
        graph.nodes.append(node)


def _attributes(node: onnx.NodeProto) -> dict[str, Any]:
    return {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}


class _Graph:
    """A new graph, which may use the constants of an old one."""

    def __init__(self, old: onnx.ModelProto) -> None:
        self._old = old
        self.constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in old.graph.initializer}
        self.nodes: list[onnx.NodeProto] = []
        self._quantised: dict[str, list[str]] = {}

    def add(self, operator: str, *inputs: Any, to: str = "", **attributes: Any) -> str:
        """Its output's name. An input that is not a name becomes a constant."""
        output = to or f"step{len(self.nodes)}"
        names = [value if isinstance(value, str) else f"{output}.{place}" for place, value in enumerate(inputs)]
        self.constants |= {n: np.asarray(v) for n, v in zip(names, inputs, strict=True) if not isinstance(v, str)}
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def weights(self, convolution: onnx.NodeProto) -> tuple[Weights, Weights]:
        weights, *bias = (self.constants[name] for name in convolution.input[1:])
        return weights, bias[0] if bias else np.zeros(len(weights), np.float32)

    def quantised(self, tensor: str) -> list[str]:
        """As (1, time, channels) in bytes, with their scale and their zero."""
        if tensor not in self._quantised:
            rows = self.add("Transpose", tensor, perm=[0, 2, 1])
            self._quantised[tensor] = [f"{rows}.{part}" for part in ("bytes", "scale", "zero")]
            self.nodes.append(helper.make_node("DynamicQuantizeLinear", [rows], self._quantised[tensor]))
        return self._quantised[tensor]

    def save(self, file: Path, inputs: Sequence[onnx.ValueInfoProto], outputs: Sequence[onnx.ValueInfoProto]) -> None:
        used = {name for node in self.nodes for name in node.input}
        constants = [numpy_helper.from_array(value, name) for name, value in self.constants.items() if name in used]
        graph = helper.make_graph(self.nodes, file.stem, inputs, outputs, constants)
        onnx.save(helper.make_model(graph, opset_imports=self._old.opset_import, ir_version=self._old.ir_version), file)
