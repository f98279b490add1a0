"""Turns a checkpoint into an int8 ONNX graph, once, without PyTorch.

The graph takes one unpadded sequence, with its words already looked up in `words.npy`, and gives the head's logits.
"""

import json
import shutil
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from newsnav.language.conversion.bert import Bert
from newsnav.language.conversion.graph import LARGEST_WEIGHT, Graph
from newsnav.language.conversion.t5 import T5
from newsnav.language.pretrained import download

__all__ = ["LARGEST_WEIGHT", "convert"]
_GRAPHS: dict[str, type[Graph]] = {"bert": Bert, "t5": T5}


def convert(repository: str, folder: Path, tuning: Path | None = None) -> None:
    """Fill `folder` with `model.onnx`, `words.npy` and `tokenizer.json`."""
    download(repository, "tokenizer.json", folder)
    source = folder / "checkpoint"
    config = json.loads(download(repository, "config.json", source).read_text())
    with safe_open(download(repository, "model.safetensors", source), "np") as checkpoint:
        graph = _GRAPHS[config["model_type"]](checkpoint, config, load_file(tuning) if tuning else {})
        np.save(folder / "words.npy", graph.weight(graph.WORDS).astype(np.float16))
        (folder / "model.onnx").write_bytes(graph.model().SerializeToString())
    del graph  # Windows deletes no file that is still mapped
    shutil.rmtree(source)
