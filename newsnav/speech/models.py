"""The speech models in the user's cache folder, downloaded and converted the first time that they are wanted."""

import os
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import onnxruntime

from newsnav.errors import BadInput
from newsnav.language.pretrained import cached, download, pinned_name
from newsnav.settings import Settings

VOICES = "rhasspy/piper-voices"
MOST_THREADS = 4  # these models are too small to gain from more


def download_models(settings: Settings) -> None:
    """Put the recogniser and the voice in the cache, without loading them."""
    whisper_folder(settings.whisper_model)
    voice_folder(settings.voice)


def whisper_folder(size: str) -> Path:
    repository = f"openai/whisper-{size}"

    def build(folder: Path) -> None:
        from newsnav.speech.whisper_graphs import convert

        with TemporaryDirectory(dir=folder) as source:
            for file in ("config.json", "model.safetensors"):
                download(repository, file, Path(source))
            for file in ("generation_config.json", "tokenizer.json"):
                shutil.move(download(repository, file, Path(source)), folder)
            convert(Path(source), folder)

    return cached(f"{pinned_name(repository)}-onnx", build)


def voice_folder(name: str) -> Path:
    if not (parts := re.fullmatch(r"(en_[A-Z]{2})-(\w+)-(\w+)", name)):
        raise BadInput(f"NEWSNAV_VOICE: {name!r} does not name an English Piper voice, as en_US-ljspeech-medium does")

    def build(folder: Path) -> None:
        from newsnav.speech.voice_graphs import split

        stem = "/".join(("en", *parts.groups(), name))
        with TemporaryDirectory(dir=folder) as source:
            shutil.move(download(VOICES, f"{stem}.onnx.json", Path(source)), folder / "config.json")
            split(download(VOICES, f"{stem}.onnx", Path(source)), folder)

    return cached(f"{pinned_name(VOICES)}-{name}", build)


def session(graph: Path, threads: int | None = None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    options.intra_op_num_threads = threads or min(cores, MOST_THREADS)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # idle threads leave the cores to turns
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
