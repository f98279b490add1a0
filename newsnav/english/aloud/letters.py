"""Short forms made of letters: titles, places, initials and capitals.

What comes out keeps one promise: a capital that stands alone is said as a letter, so the article is always "a".
"""

import re

from newsnav.english.aloud import short_forms as short
from newsnav.english.aloud.rules import STOP, Match, Rules, any_of, before, next_word
from newsnav.english.spelling import could_be_word
from newsnav.english.vocabulary import vocabulary
from newsnav.english.words import FUNCTION_WORDS
from newsnav.language.lexicon import is_name

_DAYS = vocabulary("monday tuesday wednesday thursday friday saturday sunday")
_SAINTS = vocabulary(
    "louis paul pauls petersburg john johns george mary marys peter peters james andrews patrick thomas joseph "
    "helens lucia albans ives anne francis vincent luke jude martin michael augustine laurent germain clair cloud"
)
_STREETS = vocabulary("wall main downing high fleet oxford bay baker")
_LETTERED = vocabulary(
    "plan vitamin hepatitis type class grade group series serie category exhibit section model option part an "
    "influenza flu pool schedule list"
)
_STATE = rf"(?:{any_of(short.STATES)})"


def _politician(match: Match) -> str:
    state = match["state"].rstrip(".")
    full = short.STATES.get(state) or short.STATE_CODES.get(state.replace(".", ""))
    if not full and state not in short.STATE_CODES.values():
        return match[0]
    ends = match["state"].endswith(".") and match.string[match.end() : match.end() + 2] in ("", '"', "”")
    return f"{short.PARTIES[match['party']]} of {full or state}{'.' if ends else ''}"


def _street_or_title(match: Match) -> str:
    """The "St" and "Dr" of an address follow a name, and no name follows them."""
    lead = match.string[max(match.start() - 40, 0) : match.start()]
    named = re.search(r"\b([A-Z][a-z]+|\d+(?:st|nd|rd|th)) $", lead)
    following = re.match(r" ([A-Z][\w']*)", match.string[match.end() : match.end() + 30])
    if not named or named[1].lower() in FUNCTION_WORDS:
        is_street = False
    elif not following or following[1].lower() in _DAYS | FUNCTION_WORDS:
        is_street = True
    else:
        is_saint = following[1].lower() in _SAINTS or "'" in following[1] or match[0] == "St"
        is_street = match[1] == "St" and (named[1].lower() in _STREETS or named[1][0].isdigit() or not is_saint)
    return {"St": "Street", "Dr": "Drive"}[match[1]] if is_street else short.TITLES[match[1]]


def _article(match: Match) -> str:
    """The letter follows a word like "vitamin", or has no word after it for an article to go with."""
    is_close = match.string[match.start() - 2 : match.start() - 1].isalpha()
    is_letter = (is_close and "".join(before(match)) in _LETTERED) or next_word(match) in ("and", "or", "to", "is")
    return "A" if is_letter else "a"


def _shouted(match: Match) -> str:
    """In a run of capitals, the ordinary words are words however short they are."""
    words = re.findall(r"[A-Z]+", match[0])
    is_long = [len(word) > 3 or word.lower() in FUNCTION_WORDS - {"us", "who", "it"} for word in words]
    if not any(long and _is_ordinary(word) for word, long in zip(words, is_long, strict=True)):
        return match[0]
    if len(words) == 2 and not all(is_long):  # "WHO WARNS", "PPE LOANS"
        return match[0]
    return re.sub(r"(?<=')[A-Z]+|(?<![.&])\b[A-Z]+\b(?![.&][A-Z])", _unshouted, match[0])


def _unshouted(match: Match) -> str:
    word = match[0]
    if match.string[match.start() - 1 : match.start()] == "'" and match.start() > 1:
        return word.lower()
    if word.title() in short.TITLES and word not in ("FT", "MT", "MS", "FR", "PFC", "SPC"):
        return word.title()
    is_country = word == "US" and before(match) in ([], ["the"], ["in"], ["as"], ["and"])
    if word == "A":
        return "a"
    return word.title() if len(word) > 1 and _is_ordinary(word) and not is_country else word


def _is_ordinary(word: str) -> bool:
    lower = word.lower()
    return lower in FUNCTION_WORDS or (could_be_word(lower) and not is_name(lower) and word not in _ALWAYS_SPELT)


def _capitals(match: Match) -> str:
    letters, ending = match[1], match[2] or ""
    if letters in short.SAID_THEIR_WAY:
        return short.SAID_THEIR_WAY[letters] + ending
    is_sayable = re.search("[AEIOUY]", letters) and "II" not in letters and could_be_word(letters)
    is_word = len(letters) > 6 or (len(letters) > 3 and (is_sayable or not is_name(letters)))
    if letters in short.SAID_AS_WORDS or (is_word and letters not in short.SPELT_OUT):
        return letters.capitalize() + ending.lower()
    return " ".join(letters) + ("'s" if ending else "")


def _initials(match: Match) -> str:
    return " ".join(re.findall("[A-Z]", match[0]))


_ALWAYS_SPELT = short.SPELT_OUT | vocabulary("USA UN EU UK AI TV PM MP LA ID CEO ER")

say_addresses = Rules(
    r"[@#/]|\.[a-z]{2}",
    (r"\b(?:https?://t\.co|pic\.twitter\.com)/\w+", ""),  # the links in a quoted post say nothing
    (r"\b(?:https?://(?:www\.)?|www\.)([^/\s]*\w)(?:/\S*[\w/])?/?|(?<=\.com|\.org|\.gov)/\S*\w", r"\1"),
    (r"(?<=\w)\.(com|org|net|gov|edu|io|co|uk|tv)\b", lambda m: f" dot {m[1].upper() if m[1] in 'io uk' else m[1]}"),
    (r"#(?= ?\d)", "number "),
    (r"(?<!\w)[@#](\w+)", lambda m: re.sub(r"(?<=[a-z])(?=[A-Z])", " ", m[1])),
)
say_articles = Rules(r"\bA ", (r"(?<![\w.&/-])A(?= [\w\"“‘'$£€#(])", _article))
say_shouting = Rules(
    r"[A-Z]{2}\W+(?:\d\S* )?[A-Z]+\b", (r"\b[A-Z][A-Z']*\b(?:[^A-Za-z]{1,12}?\b[A-Z][A-Z']*\b)+", _shouted)
)
say_places = Rules(
    r"\b[DRI] ?[-–—]|(?:, |\()[A-Z][\w.]{1,4}\.|\b(?:St|Dr|Calif|Fla)\b",
    (
        rf"(?<=[(\[ ])(?P<party>[DRI])(?: ?[-–—] ?|(?<=\(.)[,.] )(?P<state>{_STATE}\b\.?|[A-Z]\.?[A-Z]\b\.?"
        rf"|(?:(?:New|North|South|West|Rhode) )?[A-Z][a-z]+(?:\.(?=[,)]))?)",
        _politician,
    ),
    (
        rf"(?:(?<=[A-Za-z], )|(?<=\())({_STATE})(?=\.(?! [A-Z])){STOP}|\b(Calif|Fla)\b{STOP}",
        lambda m: short.STATES[m[1] or m[2]],
    ),
    (rf"\b(St|Dr)\b{STOP}", _street_or_title),
)
say_short_forms = Rules(
    "",
    (rf"\b({any_of(short.TITLES)})(?:\. ?| )(?=[A-Z]|de |v[ao]n |al-)", lambda m: f"{short.TITLES[m[1]]} "),
    (r"\b(Mr|Mrs|Ms|Prof|Sgt|Capt|Lt)\b\.?", lambda m: short.TITLES[m[1]]),
    (rf"\b({any_of(short.WORDS)})\b{STOP}", lambda m: short.WORDS[m[1]]),
    (rf"(?<![\w.])({any_of(short.DOTTED)})(?=\.(?!\w)){STOP}", lambda m: short.DOTTED[m[1]]),
    (rf"\b({any_of(short.BEFORE_NUMBERS)})(?:\. ?|(?<=No) ?)(?=\d)", lambda m: f"{short.BEFORE_NUMBERS[m[1]]} "),
    (r"(?<=\w) v (?=[A-Z])", " versus "),
)
say_capitals = Rules(
    r"[A-Z][A-Z.]|[ap]\.m|\([DR]\)",
    (r"\(([DR])\)", lambda m: f"({short.PARTIES[m[1]]})"),
    (rf"\b[A-Z](?:\.[A-Z])+\b(?:\.(?='s)|{STOP})", _initials),
    (r"(?<![\w'])(?<![A-Z] )([A-HJ-Z])\.(?= [A-Z])(?! (?:The|He|She|It|They|We|But|In)\b)", r"\1"),
    (rf"\b([ap])\.m\b{STOP}", lambda m: f"{m[1].upper()} M"),
    (r"(?<=[a-z]{2})(?=[A-Z]{2})(?<!Mc)|(?<=\b[a-z])(?=[A-Z]{2})|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " "),
    (r"(?<![^\W\d_])([A-Z]{2,})('?s|'S)?(?![^\W\d_])", _capitals),
)
