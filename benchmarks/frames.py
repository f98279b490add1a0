"""Unlabelled argument F1 of the frames on QA-SRL's Wikinews sentences: `python -m benchmarks.frames DATA_FOLDER`.

Each gold predicate is scored, whether or not we take it for one. An argument is right if its head word lies in a gold
argument of that predicate, and no gold argument counts twice. The stricter figure wants the gold argument's own head.
"""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path

from benchmarks import measuring
from newsnav.english.roles import is_predicate, roles
from newsnav.language.syntax import Word, trees

Finder = Callable[[Word], list[Word]]


def ours(verb: Word) -> list[Word]:
    """A phrase is led by its preposition, if it has one; a noun that it joins or renames stands for itself."""
    found = roles(verb) if is_predicate(verb) else []
    return [role.head if role.head.dep in ("conj", "appos") else role.top for role in found]


def dependents(verb: Word) -> list[Word]:
    """The stock alternative: the verb's own dependents in spaCy's tree."""
    grammar = ("aux", "auxpass", "punct", "cc", "conj", "mark", "neg", "prt", "det")
    return [child for child in verb.children if child.dep not in grammar]


def matched(found: Sequence[Word], gold: Sequence[set[Word]]) -> int:
    left = sorted(gold, key=len)
    for word in found:
        if span := next((span for span in left if word in span), None):
            left.remove(span)
    return len(gold) - len(left)


def heads(span: set[Word]) -> set[Word]:
    """The word that the rest hang from, and its preposition, which annotators often leave out."""
    tops = {word for word in span if word.head not in span}
    return tops | {word.head for word in tops if word.head and word.dep in ("pobj", "pcomp")}


def count(row: dict, words: list[Word], find: Finder) -> Counter[str]:
    starts = [0, *accumulate(len(token) + 1 for token in row["tokens"])]
    counts: Counter[str] = Counter()
    for predicate in row["predicates"]:
        bounds = {tuple(argument["span"]) for argument in predicate["arguments"]}
        gold = [{word for word in words if starts[first] <= word.start < starts[end]} for first, end in sorted(bounds)]
        verb = [word for word in words if word.start < starts[predicate["token"] + 1]][-1]
        found = find(verb)
        inside = matched(found, [span | heads(span) for span in gold])
        counts.update(found=len(found), gold=len(gold), inside=inside, head=matched(found, [*map(heads, gold)]))
    return counts


def main(folder: Path) -> None:
    rows = measuring.rows(folder / "news/qasrl-wikinews/sentences.jsonl")
    parsed = list(zip(rows, trees([" ".join(row["tokens"]) for row in rows]), strict=True))
    print(f"{'':36}precision recall     F1  strict F1")
    for half, part in {"even rows, seen while writing": parsed[::2], "odd rows, unseen": parsed[1::2]}.items():
        print(half)
        for name, find in {"newsnav": ours, "the verb's dependents": dependents}.items():
            n = sum((count(row, words, find) for row, words in part), Counter())
            loose, strict = (2 * n[right] / (n["found"] + n["gold"]) for right in ("inside", "head"))
            print(f"  {name:34}{n['inside'] / n['found']:9.3f}{n['inside'] / n['gold']:7.3f}{loose:7.3f}{strict:11.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
