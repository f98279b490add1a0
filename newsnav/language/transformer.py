"""A pretrained encoder of text pairs, in int8 on ONNX Runtime."""

import os
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from newsnav.language.pieces import tokenizer_in
from newsnav.language.pretrained import cached, pinned_name

# One question is too little work for more than four.
THREADS = 1 if os.environ.get("OMP_NUM_THREADS") == "1" else min(4, os.cpu_count() or 1)


class Transformer:
    def __init__(self, repository: str, *, longest: int, threads: int, tuning: Path | None = None) -> None:
        """`tuning` is a file of low-rank changes to the checkpoint's weights, and perhaps a head."""

        def build(folder: Path) -> None:
            from newsnav.language.conversion import convert

            convert(repository, folder, tuning)

        tuned = f"-{blake2b(tuning.read_bytes(), digest_size=4).hexdigest()}" if tuning else ""
        self.name = f"{pinned_name(repository)}-int8{tuned}"
        self._folder, self._threads = cached(self.name, build), threads
        self.words: NDArray[np.float16] = np.asarray(np.load(self._folder / "words.npy", mmap_mode="r"))  # (ids, width)
        self.tokenizer = tokenizer_in(self._folder, longest)

    @cached_property
    def session(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # speech needs the cores next
        return onnxruntime.InferenceSession(self._folder / "model.onnx", options)

    def __call__(self, text: str | tuple[str, str]) -> NDArray[np.float32]:
        encoded = self.tokenizer.encode(text, encode_special_tokens=True)  # "[SEP]" in a question is text
        return self.logits(encoded.ids, encoded.type_ids)

    def logits(self, ids: list[int], segments: Sequence[int] | None = None) -> NDArray[np.float32]:
        """(tokens, 3) from the reader, (1, 1) from a cross-encoder, and (tokens, width) from a model with no head."""
        return run(self.session, self.words[ids], segments)


def run(
    session: onnxruntime.InferenceSession, words: NDArray[np.floating], segments: Sequence[int] | None = None
) -> NDArray[np.float32]:
    """`words` is (tokens, width)."""
    inputs = {
        "words": words.astype(np.float32)[None],
        "positions": np.arange(len(words), dtype=np.int64)[None],
        "segments": np.array([segments or [0] * len(words)], np.int64),
    }
    return np.asarray(session.run(None, inputs)[0][0])
