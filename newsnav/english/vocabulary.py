"""How word lists are written."""


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())
