"""Where `newsnav train` writes a model."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

Out = Annotated[Path | None, typer.Option(file_okay=False, help="Write here, and leave the home as it is.")]
Corpus = Annotated[Path, typer.Argument(exists=True, file_okay=False)]


@contextmanager
def model_folder(model: str, out: Path | None) -> Iterator[Path]:
    """Where to write a model. In the home, it takes the old one's place only once it is whole."""
    from newsnav.service.models import folder_of
    from newsnav.settings import Settings

    if out:
        out.mkdir(parents=True, exist_ok=True)
        yield out
        return
    home = Settings.from_environment().home
    target = home / "models" / model
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch) / "new"
        if folder_of(model, home) == target:
            shutil.copytree(target, draft)
        draft.mkdir(exist_ok=True)
        yield draft
        if any(draft.iterdir()):
            if target.exists():
                target.rename(Path(scratch) / "old")
            draft.rename(target)
            typer.echo(f"Wrote {target}. A running server takes it up on restart.")
