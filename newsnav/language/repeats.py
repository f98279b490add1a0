"""The lines that an outlet prints in one article after another."""

from collections import Counter
from collections.abc import Iterable, Sequence

OTHER_ARTICLES = 2  # that must also hold a line
SAME_ARTICLE = 0.5  # another text that holds this share of an article is a version of it


def repeated_lines(lines: Sequence[str], others: Iterable[str]) -> dict[str, int]:
    """Those of an article's `lines` that the texts of other articles hold too, each with how many do."""
    length = sum(map(len, lines))
    shared = ({line for line in lines if line in other} for other in others)
    times = Counter(line for found in shared if sum(map(len, found)) < SAME_ARTICLE * length for line in found)
    return {line: count for line, count in times.items() if count >= OTHER_ARTICLES}
