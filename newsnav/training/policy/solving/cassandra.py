"""Anthony Cassandra's `.pomdp` text format, which pomdp-solve, SARSOP and others read."""

from collections.abc import Iterator, Sequence

import numpy as np

from newsnav.pomdp.model import Floats, Pomdp

_DIGITS = 6


def to_cassandra(model: Pomdp, states: Sequence[str], actions: Sequence[str], observations: Sequence[str]) -> str:
    """The format has no place for frustration, a last turn or a likelihood of the agent's own: they are left out."""
    lines = [
        f"discount: {model.rewards.discount}",
        "values: reward",
        f"states: {' '.join(states)}",
        f"actions: {' '.join(actions)}",
        f"observations: {' '.join(observations)}",
        f"start: {next(_rows(model.start[None]))}",
    ]
    for letter, matrices in ("T", model.transition), ("O", model.emission):
        for action, matrix in zip(actions, matrices, strict=True):
            lines += ["", f"{letter}: {action}", *_rows(matrix)]
    lines.append("")
    for (s, a), reward in np.ndenumerate(model.rewards.table):
        lines.append(f"R: {actions[a]} : {states[s]} : * : * {reward:.{_DIGITS}f}")
    return "\n".join(lines) + "\n"


def _rows(matrix: Floats) -> Iterator[str]:
    """Solvers check that each row sums to 1, so its largest entry takes up the rounding."""
    for row in matrix.round(_DIGITS):
        row[row.argmax()] += 1 - row.sum()
        yield " ".join(f"{chance:.{_DIGITS}f}" for chance in row)
