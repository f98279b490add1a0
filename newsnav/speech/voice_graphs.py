"""A Piper voice cut in two, so that sound can start before a sentence is rendered.

The planner reads a whole phrase and lays its sounds out in time. The renderer (VITS's flow and vocoder) does nine
tenths of the work, and looks only a few frames to either side, so it can run on one slice of the plan at a time.
"""

from pathlib import Path

import onnx
import onnxruntime
from onnx.utils import Extractor


def split(voice: Path, target: Path) -> None:
    model = onnx.load(voice)
    plan, mask = _seam(model.graph)
    for name in (plan, mask):
        model.graph.value_info.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None] * 3))
    inputs = [tensor.name for tensor in model.graph.input]
    speaker = ["sid"] if "sid" in inputs else []
    extractor = Extractor(model)
    _save(extractor.extract_model(inputs, [plan, mask]), target / "planner.onnx")
    _save(extractor.extract_model([plan, mask, *speaker], ["output"]), target / "renderer.onnx")


def _seam(graph: onnx.GraphProto) -> tuple[str, str]:
    """The tensors that VITS calls z_p and y_mask. Their names differ between exports, so go by the graph's shape."""
    node = [node for node in graph.node if node.op_type == "RandomNormalLike"][-1]
    while node.op_type != "Add":  # z_p = mean + noise * deviation * noise_scale
        node = next(later for later in graph.node if node.output[0] in later.input)
    vocoder = next(conv for conv in graph.node if "dec.conv_pre.weight" in conv.input)
    masking = next(earlier for earlier in graph.node if vocoder.input[0] in earlier.output)  # z * y_mask
    return node.output[0], masking.input[1]


def _save(model: onnx.ModelProto, path: Path) -> None:
    """With constants folded, which suits any processor and shortens every load."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
