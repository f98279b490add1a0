"""The paper's Figures 5 and 6."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from newsnav.training.selection.evolution import BATCH

SMOOTHING = 10  # steps


def training_curves(curves: np.ndarray, path: Path) -> None:
    """`curves` is (seeds, steps, 3)."""
    smooth = np.lib.stride_tricks.sliding_window_view(curves, SMOOTHING, axis=1).mean(axis=-1)
    trained = (np.arange(smooth.shape[1]) + SMOOTHING) * BATCH
    figure = Figure((10, 2.8), layout="constrained")
    titles = ("Compound reward", "Informativeness", "Coherence")
    for axes, title, seeds in zip(figure.subplots(1, 3), titles, smooth.transpose(2, 0, 1), strict=True):
        axes.plot(trained, seeds.T, color="0.8", linewidth=0.8)
        axes.plot(trained, seeds.mean(axis=0), linewidth=2)
        axes.set(title=title, xlabel="backgrounds trained on")
    figure.savefig(path, dpi=80)


def knowledge_use(chances: dict[str, list[np.ndarray]], path: Path) -> None:
    """For each strategy, one (turns, lines) array a dialogue: the selection probabilities of one participant."""
    figure = Figure((10, 3.2), layout="constrained")
    panels = figure.subplots(len(chances))
    for axes, (title, dialogues) in zip(panels, chances.items(), strict=True):
        image = axes.imshow(np.hstack(dialogues), cmap="Blues", vmin=0, vmax=1, aspect="auto")
        for edge in np.cumsum([dialogue.shape[1] for dialogue in dialogues])[:-1]:
            axes.axvline(edge - 0.5, color="purple")
        axes.set(title=title, xticks=[], ylabel="reply")
        axes.set_yticks(range(4), ["1", "2", "3", "4"])
    panels[-1].set_xlabel("persona lines of the first 12 test dialogues")
    figure.colorbar(image, ax=panels, label="p(z | c)")
    figure.savefig(path, dpi=80)
