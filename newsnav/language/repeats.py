"""The lines that an outlet prints in one article after another."""

from collections.abc import Iterable, Sequence

OTHER_ARTICLES = 2  # that must also hold a line
SAME_ARTICLE = 0.5  # another text that holds this share of an article is a version of it


def repeated_lines(lines: Sequence[str], others: Iterable[str]) -> frozenset[str]:
    """Those of an article's `lines` that the texts of other articles hold too."""
    length = sum(map(len, lines))
    shared = ({line for line in lines if line in other} for other in others)
    counted = [found for found in shared if found and sum(map(len, found)) < SAME_ARTICLE * length]
    return frozenset(line for line in lines if sum(line in found for found in counted) >= OTHER_ARTICLES)
