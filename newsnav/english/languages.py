"""Whether a text is in English, going by its commonest words and its script."""

import re

from newsnav.english.vocabulary import vocabulary

_ENGLISH = vocabulary(
    "the and of to with that for from has have had is are were been this it its by at on as be not but they their "
    "after over about who what how why says said will would new"
)
# The commonest words of other languages in Latin script, less those that English has too.
_FOREIGN = vocabulary(
    "der das und ist nicht ein eine einen einer mit für auf dem den des von zu zum zur im sich wird werden soll auch "
    "nach bei aus über le les une est dans pour sur avec qui que du au aux ont été sont pas ce cette à et la de el los "
    "las una por para con del se más fue en y il di che della delle gli nel sono è não uma com os dos da em ao foi "
    "het een van voor niet zijn op naar och att är för på av til og det ikke er som się nie jest że na bir ve için ile "
    "yang untuk dengan dari"
)
# Feeds also give their country, or a word of their software's, as their language.
_NOT_FOREIGN = vocabulary("en eng und mul zxx us usa gb uk au nz ca ie in za all any xx")
_CODE = re.compile(r"([a-z]{2,3})(?:[-_].*)?")
_SAMPLE = 1000  # characters


def is_foreign_code(code: str) -> bool:
    found = _CODE.fullmatch(code.strip().lower())
    return bool(found and found[1] not in _NOT_FOREIGN and not re.search(r"[-_]en\b", found[0]))


def is_english_code(code: str) -> bool:
    return bool(re.match(r"en(?:g|glish)?(?![a-z])", code.strip().lower()))


def looks_english(text: str) -> bool:
    english, foreign = _counts(text)
    return english >= 2 and english > 2 * foreign


def looks_foreign(text: str) -> bool:
    """Never true of a short English headline, even one full of foreign names."""
    letters = [letter for letter in text[:_SAMPLE] if letter.isalpha()]
    english, foreign = _counts(text)
    other_script = sum("\u0370" <= letter < "\u1e00" or letter > "\u1eff" for letter in letters) > len(letters) / 2
    return other_script or (foreign >= 3 and foreign > 3 * english)


def _counts(text: str) -> tuple[int, int]:
    """Capitalised words are often parts of names, so they count only for English."""
    words = set(re.findall(r"[^\W\d_]+", text[:_SAMPLE]))
    return len({word.lower() for word in words} & _ENGLISH), len(words & _FOREIGN)
