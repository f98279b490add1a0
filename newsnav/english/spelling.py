"""Whether a run of letters could be a word, as opposed to a random key."""

import re

from newsnav.english.vocabulary import vocabulary

_ONSETS = {""} | vocabulary(
    "b c d f g h j k l m n p r s t v w z bl br ch chr cl cr dr fl fr gl gr kn ph pl pr ps sc sch scr sh shr sk sl sm "
    "sn sp spl spr st str sw th thr tr tw wh wr"
)
_CODAS = {""} | vocabulary(
    "b c d f g h k l m n p r s t v w x z ch ck ct ff ft gh ght gn lb ld lf lk ll lm lp lt lth mb mn mp nc nch nd ng "
    "nk nt nth ph pt rb rc rch rd rg rk rl rld rm rn rp rt rth sh sk sm sp ss st tch th tt wl wn wth xt zz"
)
# What addresses of feeds often hold, alone or run together with a word.
_SHORT_FORMS = re.compile(r"rss|xml|rdf|html?|php|aspx?|jsp|cfm|cgi|cms|json|https?|www|^(?:tv|bbc|cnn|nyt?|wsj|wp)")
LONGEST_WORD = 24


def could_be_word(letters: str) -> bool:
    """Its consonants stand together only as they do in English. Several words may be run together."""
    parts = _SHORT_FORMS.split(letters.lower().replace("qu", "k"))
    return len(letters) <= LONGEST_WORD and all(map(_is_pronounceable, filter(None, parts)))


def _is_pronounceable(word: str) -> bool:
    first, *rest = re.split("[aeiouy]{1,3}", word)
    if not rest:
        return False
    joins = (any(_ends(run[:cut]) and run[cut:] in _ONSETS for cut in range(len(run) + 1)) for run in rest[:-1])
    return first in _ONSETS and _ends(rest[-1]) and all(joins)


def _ends(consonants: str) -> bool:
    return consonants in _CODAS or consonants.removesuffix("s") in _CODAS
