"""Signs and punctuation. Only the marks that shape a sentence are left."""

import re
import unicodedata

from newsnav.english.aloud.rules import Rules, any_of
from newsnav.english.aloud.short_forms import SIGNS

_COMPARISONS = {"<": "less than", ">": "more than", "≤": "at most", "≥": "at least", "~": "about", "≈": "about"}
_SAME = str.maketrans({"’": "'", "ʼ": "'", "`": "'", "‐": "-", "⁄": "/", "º": "°", "™": "", "\u00ad": "", "\u200b": ""})
_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")


def plain(text: str) -> str:
    """One way to write each character: "½" is "1/2", and the digits of every script are ours."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _FRACTION.sub(" ", text.translate(_SAME))).translate(_SAME)
        text = "".join(str(unicodedata.digit(each)) if each.isdigit() else each for each in text)
    return " ".join(text.split())


say_comparisons = Rules(
    f"[{''.join(_COMPARISONS)}]", (rf"([{''.join(_COMPARISONS)}]) ?(?=[$£€]?\d)", lambda m: f" {_COMPARISONS[m[1]]} ")
)
say_signs = Rules(any_of(SIGNS), (any_of(SIGNS), lambda m: f" {SIGNS[m[0]]} "))
say_marks = Rules(
    r"[^A-Za-z ,.'\"“”-]|\s[-,.]|--|,[,.]|^,",
    (r"\band/or\b", "and or"),
    (r"\s*(?:[(—|•]|\s[-–]+\s|--+)\s*|\)(?!'s)", ", "),
    (r"–", "-"),
    # Piper would describe a symbol ("smiling face"), and takes what is in double brackets for phonemes.
    (r"[\[\]]", ""),
    (r"[^\w\s.,;:?!'\"“”‘\u0300-\u036f-]|_", " "),
    (r"(?<=\w) +(?=-\w|'s\b)", ""),
    (r"[ ,]+(?=[.,;:?!])(?!\.\.)|^[ ,]+|, *$", ""),
    (r"([.;:?!][\"”']?),(?= )", r"\1"),
)
