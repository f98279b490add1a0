"""Everything that is learned about what to say next, as one file."""

from dataclasses import dataclass, fields
from pathlib import Path

from safetensors.numpy import load_file, save_file

from newsnav.paths import MODELS
from newsnav.selection.selector import Weights

FILE = "strategy.safetensors"


@dataclass(frozen=True)
class Strategy:
    selector: Weights
    coherence: Weights  # only training reads it
    importance: Weights

    @classmethod
    def load(cls, folder: Path = MODELS) -> Strategy:
        parts: dict[str, Weights] = {field.name: {} for field in fields(cls)}
        for key, array in load_file(folder / FILE).items():
            part, name = key.split("/")
            parts[part][name] = array
        return cls(**parts)

    def save(self, folder: Path) -> None:
        """A server that starts meanwhile finds the old file or the new one, whole."""
        arrays = {f"{part}/{name}": a.copy() for part, weights in vars(self).items() for name, a in weights.items()}
        folder.mkdir(parents=True, exist_ok=True)
        save_file(arrays, partial := folder / f"{FILE}.partial")
        partial.replace(folder / FILE)
