"""A word's rough class, from its spelling alone. A tagger would guess at a sentence that is only half said."""

_CLOSED = {
    "determiner": "a an the my your their our its every each whose",
    "pointer": "this that these those some any another his her other",
    "preposition": "of in on at to for from by with about into as than over after before during against between under "
    "near since until without regarding",
    "conjunction": "and or but if because so whether while",
    "be": "is are was were be been being am isn't wasn't aren't",
    "do": "do does did don't doesn't didn't will would can could should might may must won't can't",
    "have": "has have had",
    "subject": "i he she we they i'm i'd i've it's that's there's let's",
    "pronoun": "it you me him them us there",
    "asking": "who what when where why how which whom",
    "asking be": "who's what's where's how's when's",
    "amount": "many much more most",
    "hesitation": "um uh er erm hmm",
}
_CLASSES = {word: name for name, words in _CLOSED.items() for word in words.split()}
_ENDINGS = ("'s", "ing", "ed", "ly", "est", "al", "ss", "s")


def word_class(word: str) -> str:
    """`word` is in lower case."""
    if word[0].isdigit():
        return "number"
    return _CLASSES.get(word) or next((f"-{ending}" for ending in _ENDINGS if word.endswith(ending)), "word")
