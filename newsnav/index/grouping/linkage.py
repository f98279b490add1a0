"""Sort new articles into stories by average linkage. Stories that exist only ever grow."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from newsnav.index.grouping.likeness import Likeness, Matrix, Rows, Signatures

ALIKE = 0.25  # the mean chance, over all their pairs, at which two groups are one story
FOUNDING = 0.4  # and the chance that at least one of a story's pairs must reach
ESTABLISHED = 3  # articles, from which a group shows how alike its own are
CONTRAST = 0.62  # two such groups are look-alike events if they are less alike than this share of that
FREE_DAYS, PER_DAY = 1.0, 0.6  # the log odds fall for each further day between two articles
SAME_OUTLET = 0.5  # log odds lost by two articles of one outlet, which are worded alike but are seldom on one event
RECENT = 12  # articles that stand for a story that exists
_BLOCK = 2000  # articles compared at a time, which bounds memory
_NEVER = -1e9  # so low that no average with it can lead to a merge


class SignedArticle(NamedTuple):
    story_id: str  # of its own, if it is new
    signature: bytes
    day: float = math.nan  # from any origin, if the publisher gave a date
    outlet: str | None = None


def assign(new: Sequence[SignedArticle], known: Sequence[SignedArticle], likeness: Likeness) -> list[str]:
    """The story of each new article. A new story takes the id of its first article in `new`."""
    every = [*new, *known]
    articles, days = Signatures([article.signature for article in every]), np.array([article.day for article in every])
    _, outlets = np.unique([article.outlet or str(row) for row, article in enumerate(every)], return_inverse=True)

    def chances(a: Rows, b: Rows) -> Matrix:
        odds = likeness.log_odds(articles, a, b)
        odds -= PER_DAY * np.fmax(np.abs(days[a, None] - days[b]) - FREE_DAYS, 0)
        odds[outlets[a, None] == outlets[b]] -= SAME_OUTLET
        chance: Matrix = expit(odds)
        return chance

    fresh = np.arange(len(new))
    stories: dict[str, list[int]] = defaultdict(list)
    for row in sorted(range(len(new), len(every)), key=lambda row: np.nan_to_num(days[row])):
        stories[every[row].story_id].append(row)
    best = np.concatenate([chances(fresh, block).max(axis=0) for block in _blocks(np.arange(len(every)))])
    near = [rows[-RECENT:] for rows in stories.values() if best[rows[-RECENT:]].mean() >= ALIKE]

    rows = np.concatenate([fresh, *near])
    ends = np.cumsum([0, *[1] * len(new), *map(len, near)])
    groups = [list(range(start, end)) for start, end in pairwise(ends)]
    among = np.hstack([chances(rows, block) for block in _blocks(rows)])
    assigned = {}
    for group in link(among, groups, existing=len(near)):
        if len(group) > 1 and _pairs(among, group).max() >= FOUNDING:
            founder = max(group) if max(group) >= len(new) else min(group)
            assigned.update(dict.fromkeys(group, every[rows[founder]].story_id))
    return [assigned.get(row, article.story_id) for row, article in enumerate(new)]


def _blocks(rows: Rows) -> list[Rows]:
    return np.array_split(rows, len(rows) // _BLOCK + 1)


def link(chances: Matrix, groups: list[list[int]], existing: int) -> list[list[int]]:
    """Merge the most alike groups in turn, but no two of the last `existing`.

    `chances` is (articles, articles), and `groups` lists its rows in order.
    """
    sizes = np.array([len(group) for group in groups])
    starts = np.cumsum(sizes) - sizes
    sums = np.add.reduceat(np.add.reduceat(chances, starts, axis=0), starts, axis=1)
    alike = sums / np.outer(sizes, sizes).astype(np.float32)  # (groups, groups)
    alike[len(groups) - existing :, len(groups) - existing :] = _NEVER
    np.fill_diagonal(alike, _NEVER)
    groups = [list(group) for group in groups]
    best = alike.max(axis=1)  # never below a row's true maximum, since merging only averages
    while best[a := best.argmax()] >= ALIKE:
        b = alike[a].argmax()
        one, other = groups[a], groups[b]
        if alike[a, b] < best[a]:
            best[a] = alike[a, b]
        elif _look_alike(chances, one, other, alike[a, b]):
            alike[a, b] = alike[b, a] = _NEVER
        else:
            alike[a] = alike[:, a] = np.average(alike[[a, b]], axis=0, weights=[len(one), len(other)])
            alike[b] = alike[:, b] = best[b] = _NEVER
            groups[a], groups[b] = one + other, []
    return [group for group in groups if group]


def _look_alike(chances: Matrix, one: list[int], other: list[int], between: float) -> bool:
    if min(len(one), len(other)) < ESTABLISHED:
        return False
    return bool(between < CONTRAST * min(_pairs(chances, one).mean(), _pairs(chances, other).mean()))


def _pairs(chances: Matrix, group: list[int]) -> Matrix:
    return chances[np.ix_(group, group)][np.triu_indices(len(group), 1)]
