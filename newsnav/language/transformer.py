"""A pretrained encoder of text pairs, in int8 on ONNX Runtime."""

import os
from functools import cached_property
from hashlib import blake2b
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from newsnav.language.pretrained import cached, pinned_name

# One question is too little work for more than four.
THREADS = 1 if os.environ.get("OMP_NUM_THREADS") == "1" else min(4, os.cpu_count() or 1)


class Transformer:
    def __init__(self, repository: str, *, longest: int, threads: int, tuning: Path | None = None) -> None:
        """`tuning` is a file of low-rank changes to the checkpoint's weights."""

        def build(folder: Path) -> None:
            from newsnav.language.conversion import convert

            convert(repository, folder, tuning)

        tuned = f"-{blake2b(tuning.read_bytes(), digest_size=4).hexdigest()}" if tuning else ""
        self.name = f"{pinned_name(repository)}-int8{tuned}"
        self._folder, self._threads = cached(self.name, build), threads
        self.words: NDArray[np.float16] = np.asarray(np.load(self._folder / "words.npy", mmap_mode="r"))  # (ids, width)
        self.tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(longest)
        self.tokenizer.encode_special_tokens = True  # "</s>" in a question is text

    @cached_property
    def session(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # speech needs the cores next
        return onnxruntime.InferenceSession(self._folder / "model.onnx", options)

    def logits(self, pair: Encoding) -> NDArray[np.float32]:
        """(tokens, 2) from a reader, (1, 1) from a cross-encoder, and (tokens, width) from a model with no head."""
        inputs = {
            "words": self.words[pair.ids].astype(np.float32)[None],
            "positions": np.arange(len(pair), dtype=np.int64)[None],
            "segments": np.array([pair.type_ids], np.int64),
        }
        return np.asarray(self.session.run(None, inputs)[0][0])
