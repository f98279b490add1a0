"""Pretrained models: downloaded once into the user's cache folder, and whole or not there at all."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from newsnav.errors import DownloadFailed
from newsnav.paths import CACHE

SPACY_PACKAGE, SPACY_VERSION = "spacy-model-en_core_web_sm", "3.8.0"


def cached(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's folder `name`. If it is missing, `build` fills an empty folder that then takes that name."""
    folder = CACHE / name
    if not folder.is_dir():
        CACHE.mkdir(parents=True, exist_ok=True)
        with FileLock(CACHE / f"{name}.lock"):
            if not folder.is_dir():
                partial = CACHE / f"{name}.partial"
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                build(partial)
                partial.rename(folder)
    return folder


def download(repository: str, file: str, folder: Path) -> Path:
    """One file from the Hugging Face hub into `folder`, with a progress bar on a terminal."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, file, local_dir=folder))
    except Exception as error:  # the hub's client raises its own errors, its HTTP library's and the system's
        raise _failed(f"{file} of {repository}", str(error)) from error


def spacy_model() -> Path:
    """spaCy's small English pipeline, which PyPI does not carry and conda-forge does."""

    def build(folder: Path) -> None:
        # py-rattler aborts the interpreter at exit, so it gets a process of its own.
        command = [sys.executable, "-m", "newsnav.language.conda", SPACY_PACKAGE, SPACY_VERSION, str(folder)]
        from rich.console import Console
        from rich.progress import Progress

        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            progress.add_task("spaCy's English model", total=None)
            done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise _failed(f"{SPACY_PACKAGE} from conda-forge", done.stderr.strip().rpartition("\n")[2])

    return cached(f"spacy-{SPACY_VERSION}", build) / f"site-packages/en_core_web_sm/en_core_web_sm-{SPACY_VERSION}"


def _failed(what: str, cause: str) -> DownloadFailed:
    return DownloadFailed(f"Could not download {what}: {cause}\nThe next start tries again.")
