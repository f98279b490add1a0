"""One spelling for each stop word that changes a fact: a small number, or "not"."""

_COUNTS = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
SPELLINGS = {word: str(number) for number, word in enumerate(_COUNTS.split(), 2)}
SPELLINGS |= dict.fromkeys(("not", "never", "cannot", "'t", "’t"), "not")
