"""Sentence embeddings: all-MiniLM-L6-v2 in int8, on ONNX Runtime."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import CompiledTokenizer

from newsnav.language.analysis import DIMENSIONS, Vectors
from newsnav.language.pieces import tokenizer_in
from newsnav.language.pretrained import cached, download, pinned_name

REPOSITORY, WEIGHTS = "Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx"
LONGEST = 96  # tokens of a sentence that count
BATCH, MOST_PADDING = 160, 4  # tokens
FIRST_WORD = 1996  # the id of "the"


def model_folder() -> Path:
    files = WEIGHTS, "tokenizer.json"
    return cached(pinned_name(REPOSITORY), lambda folder: [download(REPOSITORY, file, folder) for file in files])


@cache
def _model() -> tuple[CompiledTokenizer, onnxruntime.InferenceSession]:
    folder = model_folder()
    tokenizer = tokenizer_in(folder, LONGEST)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # turns and refresh workers already run side by side
    return tokenizer, onnxruntime.InferenceSession(folder / WEIGHTS, options)


def embed(texts: Sequence[str]) -> Vectors:
    """(texts, DIMENSIONS), each of unit length.

    Texts of like length run together and are rounded to int8 together, so a vector varies a little with its company.
    """
    tokenizer, session = _model()
    tokens = [tokenizer.encode(text).ids for text in texts]
    waiting = sorted(range(len(texts)), key=lambda row: -len(tokens[row]))
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    while waiting:
        width = len(tokens[waiting[0]])
        rows = [row for row in waiting[: BATCH // width] if len(tokens[row]) >= width - MOST_PADDING]
        del waiting[: len(rows)]
        ids = np.array([tokens[row] + [0] * (width - len(tokens[row])) for row in rows], np.int64)  # (rows, width)
        real = np.arange(width) < np.array([[len(tokens[row])] for row in rows])
        inputs = {"input_ids": ids, "attention_mask": real.astype(np.int64), "token_type_ids": np.zeros_like(ids)}
        vectors[rows] = session.run(None, inputs)[0].sum(axis=1, where=real[..., None])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def word_rank(word: str) -> int:
    """How many words are commoner in English. BERT's vocabulary lists them in that order, from "the" on."""
    tokenizer, _ = _model()
    return max(0, (tokenizer.token_to_id(word) or 2**16 - 1) - FIRST_WORD)
