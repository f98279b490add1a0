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
# The shipped weights were fitted, and the figures measured, on these very commits.
REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    "intfloat/e5-small-v2": "ffb93f3bd4047442299a41ebb6fa998a38507c52",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "rhasspy/piper-voices": "787e2bde51f316fdd6727dbe37b765f37c766413",
}


def pinned_name(repository: str) -> str:
    """A name for the cache that changes with the revision."""
    return f"{repository.partition('/')[2]}-{REVISIONS[repository][:8]}"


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
        return Path(hf_hub_download(repository, file, revision=REVISIONS.get(repository), local_dir=folder))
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
